// What the tests show of a submission's lines. Pure.
import type { Files } from "../../model/files.js";
import { groupBy } from "../../model/group-by.js";
import type { FunctionSpan } from "../../model/inspection.js";
import type { Lines } from "../../model/outcome.js";
import type { Reduction } from "../../model/trace.js";

/** What one failing test says of where the fault is. */
export interface TestFailure {
  lines: Lines;
  criterion?: string;
  /** The member that the test's name mentions. */
  subject?: string;
  message?: string;
  reduction?: Reduction;
}

/** The rest of what is known of a submission. */
export interface Background {
  /** The lines of each test that passed. */
  passing: readonly Lines[];
  /** Those that the student wrote. */
  functions: readonly FunctionSpan[];
  source: Files;
}

/** A line of one of the student's functions that a failing test ran. A statement's later lines count with its first. */
export interface Statement {
  function: FunctionSpan;
  line: number;
  /** How many of the tests that ran it passed, and how many failed. */
  passes: number;
  failures: number;
  /** Its operators and constants, each of which could be wrong. */
  choices: number;
  isCondition: boolean;
  prints: boolean;
}

const LONGEST_LINE = 200;
const COMMENT = /\s\/\/.*/;
const STRING = /"[^"]*"|'[^']*'/g;
const CHOICE = /=>|[<>=!]=+|&&|\|\||\?\?|\+\+|--|[-+*/%<>!?]|\b(?:\d+|true|false|if|null)\b/g;

function countsIn(tests: readonly Lines[], file: string): Map<number, number> {
  const counts = new Map<number, number>();
  for (const lines of tests)
    for (const line of lines[file] ?? []) counts.set(line, (counts.get(line) ?? 0) + 1);
  return counts;
}

/** The statement that begins at `line`, without comments or the contents of strings. */
function codeAt(texts: readonly string[], line: number, mayHold: (line: number) => boolean): string {
  let last = line;
  while (mayHold(last + 1) && !/[;{}]\s*$/.test(texts[last - 1]?.slice(-LONGEST_LINE) ?? ";")) last++;
  return texts
    .slice(line - 1, last)
    .map((text) => text.slice(0, LONGEST_LINE).replace(COMMENT, "").replace(STRING, "0"))
    .join(" ");
}

export class Statements {
  readonly #byFile: Map<string, Map<number, Statement>> = new Map();

  constructor(failing: readonly TestFailure[], { passing, functions, source }: Background) {
    const ofTests = failing.map(({ lines }) => lines);
    const ofExamples = failing.flatMap(({ reduction }) => (reduction ? [reduction.lines] : []));
    for (const [file, spans] of groupBy(functions, (span) => span.file)) {
      const [passes, failures] = [countsIn(passing, file), countsIn(ofTests, file)];
      const suspect = new Set([...failures.keys(), ...countsIn(ofExamples, file).keys()]);
      const texts = source[file]?.split("\n") ?? [];
      const statements = new Map<number, Statement>();
      for (const line of suspect) {
        const span = spans.find(({ firstLine, lastLine }) => firstLine <= line && line <= lastLine);
        if (!span) continue;
        const code = codeAt(
          texts,
          line,
          (next) => next <= span.lastLine && !suspect.has(next) && !passes.has(next),
        );
        statements.set(line, {
          function: span,
          line,
          passes: passes.get(line) ?? 0,
          failures: failures.get(line) ?? 0,
          choices: code.match(CHOICE)?.filter((token) => token !== "=>").length ?? 0,
          isCondition: /\bif\b/.test(code),
          prints: /\bconsole\b|\b(?:log|error)\(/.test(code),
        });
      }
      this.#byFile.set(file, statements);
    }
  }

  /** The fault must be among these. A reduction runs far fewer than its test. */
  behind({ reduction, lines }: TestFailure): Statement[] {
    return Object.entries(reduction?.lines ?? lines).flatMap(([file, all]) =>
      all.flatMap((line) => this.#byFile.get(file)?.get(line) ?? []),
    );
  }
}
