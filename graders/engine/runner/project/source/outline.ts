// What the project runner needs to know of a file's syntax. Offsets count UTF-16 units.
export interface Insertion {
  at: number;
  text: string;
}

/** A call that declares a test or a suite. */
export interface Declaration {
  isSuite: boolean;
  /** The name as it is written, and whether that is also the name in a run. */
  name: string;
  isLiteral: boolean;
  nameStart: number;
  nameEnd: number;
  line: number;
  lastLine: number;
  /** The index of the suite that it lies in. */
  parent?: number;
  mode: "run" | "skip" | "todo";
  /** Whether it has a call of `expect` with a matcher, and whether it has any other kind of check. */
  expects: boolean;
  checksOtherwise: boolean;
}

/** Where a probe can go: before a statement, or inside an expression's brackets. */
export interface Site {
  line: number;
  start: number;
  end: number;
  wrap?: "braces" | "brackets";
}

export interface Outline {
  syntaxError?: { message: string; line: number };
  declarations: Declaration[];
  /** The offset of the first statement. */
  head: number;
  statements: Site[];
  loops: { before: Site; body: Site }[];
  functionBodies: Site[];
}

export const NO_OUTLINE: Outline = {
  declarations: [],
  head: 0,
  statements: [],
  loops: [],
  functionBodies: [],
};

/** Insertions at one offset keep their order. */
export function withInsertions(text: string, insertions: readonly Insertion[]): string {
  let [result, done] = ["", 0];
  for (const { at, text: inserted } of insertions.toSorted((a, b) => a.at - b.at)) {
    result += text.slice(done, at) + inserted;
    done = at;
  }
  return result + text.slice(done);
}
