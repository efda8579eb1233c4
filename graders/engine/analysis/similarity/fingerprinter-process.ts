import type { Files } from "../../model/files.js";
import { dieWithParent, serve } from "../../system/serve.js";
import { preloadCompiler } from "../code-cache.js";
import { packRuns } from "./hashed-runs.js";

preloadCompiler();
// It is imported only now, since ts-morph must come from the code cache.
const { winnow } = await import("./winnow.js");

const handlers = {
  reset: (): boolean => true,
  fingerprint: ({ files, template }: { files: Files; template: Files }) => packRuns(winnow(files, template)),
};

export type FingerprinterApi = typeof handlers;

dieWithParent();
serve(handlers);
