import type { Files } from "../../model/files.js";
import { dieWithParent, serve } from "../../system/serve.js";
import { packRuns } from "./hashed-runs.js";
import { winnow } from "./winnow.js";

const handlers = {
  fingerprint: ({ files, template }: { files: Files; template: Files }) => packRuns(winnow(files, template)),
};

export type FingerprinterApi = typeof handlers;

dieWithParent();
serve(handlers);
