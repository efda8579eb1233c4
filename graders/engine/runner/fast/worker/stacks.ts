// Code that runs here never sees a stack trace: one would show paths, and which version of the reference is on.
// A stack holds only a number. It survives Vitest's copying of errors, and the real frames are looked up by it.
import type { SourceLocation } from "../../../model/item.js";
import type { Violation } from "../../../model/outcome.js";
import { refusalOf } from "../refusal.js";

interface Trace {
  frames: SourceLocation[];
  violation?: Violation;
}

const TRACES_KEPT = 256;
const TICKET = /\n {4}at <trace (\d+)>/g;

let traces: Trace[] = [];
let issued = 0;

function headline(error: Error): string {
  try {
    return Error.prototype.toString.call(error);
  } catch {
    return "Error";
  }
}

/** `vi.mock` reads a real stack to learn which file called it. */
function isVitestAsking([top]: NodeJS.CallSite[]): boolean {
  return (
    top?.getFunctionName() === "createSimpleStackTrace" && top.getFileName()?.startsWith("file:") === true
  );
}

export function formatStack(error: Error, sites: NodeJS.CallSite[]): string {
  if (isVitestAsking(sites)) return [headline(error), ...sites.map(String)].join("\n    at ");
  const frames = sites.flatMap((site): SourceLocation[] => {
    const file = site.getFileName();
    const isCompiled = typeof file === "string" && !/^(file|node):/.test(file);
    return isCompiled ? [{ file, line: site.getLineNumber() ?? 1, column: site.getColumnNumber() ?? 1 }] : [];
  });
  const ticket = issued++ % TRACES_KEPT;
  traces[ticket] = { frames };
  return `${headline(error)}\n    at <trace ${ticket}>`;
}

export function traceOf(stack: unknown): Trace {
  const ticket = typeof stack === "string" ? [...stack.slice(-200).matchAll(TICKET)].at(-1)?.[1] : undefined;
  return traces[Number(ticket)] ?? { frames: [] };
}

export function withViolation(error: Error, violation: Violation): Error {
  traceOf(error.stack).violation = violation;
  return error;
}

export function refuse(what: string): never {
  const violation = refusalOf(what);
  throw withViolation(new Error(violation.message), violation);
}

/** Text from Node's `inspect`, without tickets and without its name for the hardened `Object`. */
export function tidied(text: string): string {
  return text.replace(/\n +at <trace \d+>|Object <\[Object: null prototype\] \{\}> /g, "");
}

export function forgetTraces(): void {
  traces = [];
  issued = 0;
}
