import { isSourcePath, type Files } from "../model/files.js";
import type { Evidence, SourceLocation } from "../model/item.js";
import { allowsJsx } from "../model/languages.js";
import type { Failure, Outcome } from "../model/outcome.js";
import { lastLineOfStatement } from "./statement-end.js";

const MOST_CALL_LINES = 14;
const TEST_START = /^\s*(it|test|(before|after|around)(Each|All))\b/;

/** The test's statements, up to and including the one at the place. */
function codeUpTo(text: string, { file, line, column = 1 }: SourceLocation): string {
  const lines = text.split("\n");
  const header = lines.slice(0, line).findLastIndex((each) => TEST_START.test(each));
  const first = Math.max(Math.min(header + 1, line - 1), header < 0 ? line - 1 : line - MOST_CALL_LINES);
  const start = Math.max(0, header);
  const code = lines.slice(start, line + MOST_CALL_LINES).join("\n");
  const last = start + lastLineOfStatement(code, { line: line - start, column }, allowsJsx(file));
  const shown = lines.slice(first, Math.max(line, last)).filter((each) => each.trim() !== "");
  const indent = Math.min(...shown.map((each) => each.search(/\S/)));
  return shown.map((each) => each.slice(indent, indent + 200)).join("\n");
}

export function isStackOverflow(failure: Failure | undefined): boolean {
  return failure?.message.includes("Maximum call stack size exceeded") === true;
}

/** The student's line that threw. For an overflow, whose last frame is chance, the first line that repeats. */
export function thrownAt(failure: Failure | undefined): SourceLocation | undefined {
  const frames = (failure?.frames ?? []).filter(({ file }) => isSourcePath(file));
  if (!isStackOverflow(failure)) return frames[0];
  const repeating = frames
    .filter(
      ({ file, line }) => frames.filter((other) => other.file === file && other.line === line).length > 3,
    )
    .map(({ file, line }) => ({ file, line }));
  return repeating.sort((a, b) => a.line - b.line || (a.file < b.file ? -1 : 1))[0];
}

export function evidenceOf(
  { failure, runaway, logs, droppedCharacters, pictures }: Outcome,
  testFile: string,
  files: Files,
): Evidence {
  const inTest = failure?.frames.findLast(({ file }) => file === testFile);
  const call = inTest && codeUpTo(files[testFile] ?? "", inTest);
  // Where and when a runaway was stopped says nothing of the fault.
  if (runaway) return { call, logs };
  if (isStackOverflow(failure)) return { message: failure?.message, logs };
  const { message, expected, actual } = failure ?? {};
  return { message, call, expected, actual, thrownAt: thrownAt(failure), logs, droppedCharacters, pictures };
}
