// Lets a test see what your code prints. You do not need to read or change this file.
import { formatLikeConsole } from "./format.js";

export interface Printed {
  /** "log" for console.log, "error" for console.error, and so on. */
  method: string;
  text: string;
}

const METHODS =
  "log info debug warn error table dir dirxml trace count assert group groupCollapsed timeLog timeEnd";

let heard: Printed[] | undefined;

function showsNothing(method: string, args: unknown[]): boolean {
  return method === "assert" ? Boolean(args[0]) : method.startsWith("group") && args.length === 0;
}

// Tests import this file before src/, so it also hears code that keeps `const log = console.log`.
const methods = console as unknown as Record<string, (...args: unknown[]) => void>;
for (const method of METHODS.split(" ")) {
  const original = methods[method];
  methods[method] = (...args) => {
    const listener = heard;
    if (!showsNothing(method, args)) listener?.push({ method, text: formatLikeConsole(args) });
    // A console may do the work of one method by calling another.
    heard = undefined;
    try {
      original.apply(console, args);
    } finally {
      heard = listener;
    }
  };
}

/** Every call that prints something, even an empty line, while the action runs. */
export function printedBy(action: () => unknown): Printed[] {
  const calls: Printed[] = [];
  heard = calls;
  try {
    action();
  } finally {
    heard = undefined;
  }
  return calls;
}

/** The text of each console.error call. */
export function errorsFrom(action: () => unknown): string[] {
  return printedBy(action).flatMap(({ method, text }) => (method === "error" ? [text] : []));
}

export function reportsError(action: () => unknown): boolean {
  return errorsFrom(action).some((text) => text.trim() !== "");
}

/** The lines that are not blank, with single spaces between their words. */
export function linesOf(calls: Printed[]): string[] {
  return calls
    .flatMap(({ text }) => text.split("\n"))
    .map((line) => line.trim().replace(/\s+/g, " "))
    .filter((line) => line !== "");
}

export function linesLoggedBy(action: () => unknown): string[] {
  return linesOf(printedBy(action).filter(({ method }) => method === "log"));
}

/** What printBoard logs, without its spaces and blank lines. */
export function printedBoard(board: { printBoard(): void }): string {
  return linesLoggedBy(() => board.printBoard())
    .join("\n")
    .replaceAll(" ", "");
}

/** What printShips logs, with "a 1" read as "a1". */
export function printedShips(board: { printShips(): void }): string[] {
  return linesLoggedBy(() => board.printShips()).map((line) => line.replace(/( [a-j]) (\d+ \S+)$/, "$1$2"));
}
