import path from "node:path";
import { fileURLToPath } from "node:url";

// eslint-disable-next-line @typescript-eslint/unbound-method -- it does not use `this`
const { captureStackTrace } = Error;
const Errors = Error;
const DEEPEST = 40;

/** The files of the functions that are running, innermost first, without the agent's own. */
export function callingFiles(): string[] {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- it is only put back
  const { prepareStackTrace, stackTraceLimit } = Errors;
  const holder: { stack?: unknown } = {};
  try {
    Errors.stackTraceLimit = DEEPEST;
    Errors.prepareStackTrace = (_error, sites) => sites.map((site) => site.getFileName() ?? "");
    captureStackTrace(holder);
    return (holder.stack as string[])
      .map((name) => (name.startsWith("file:") ? fileURLToPath(name) : name.replace(/\?.*/, "")))
      .filter((name) => path.dirname(name) !== import.meta.dirname);
  } catch {
    return [];
  } finally {
    Object.assign(Errors, { prepareStackTrace, stackTraceLimit });
  }
}

export function relativeTo(root: string, file: string): string {
  return path.relative(root, file).replaceAll(path.sep, "/");
}

/** The innermost of the project's files that is running. With none, whether a package is, as "node_modules". */
export function callerIn(root: string): string | undefined {
  const files = callingFiles()
    .filter((file) => path.isAbsolute(file))
    .map((file) => relativeTo(root, file));
  const own = files.find((file) => !/^\.\.\/|(^|\/)node_modules\//.test(file) && !path.isAbsolute(file));
  return own ?? (files.length > 0 ? "node_modules" : undefined);
}
