import type { Files } from "../../model/files.js";
import { dieWithParent, serve } from "../../system/serve.js";
import { packPrints } from "./prints.js";
import { winnow } from "./winnow.js";

const handlers = {
  fingerprint: ({ files, template }: { files: Files; template: Files }) =>
    packPrints(winnow(files, template)),
};

export type FingerprinterApi = typeof handlers;

dieWithParent();
serve(handlers);
