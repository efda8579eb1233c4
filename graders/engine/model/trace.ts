// The calls that a test makes into the assignment's code, as data that can be replayed, shrunk and written as code.
import type { Lines } from "./outcome.js";

/** The result of an earlier step, or an export of the assignment. */
export type Handle = { ref: number } | { export: string };

/** A function that a test passes: its code, and what it gave for each list of arguments, which is JSON text. */
export interface Callback {
  callback: string;
  parameters: number;
  results: Record<string, Value>;
}

/** A value as JSON. `code` is one that JSON lacks, such as `undefined`, `NaN` or `12n`. */
export type Value =
  | string
  | number
  | boolean
  | null
  | Value[]
  | Handle
  | { code: string }
  | { object: [string, Value][] }
  | { set: Value[] }
  | { map: [Value, Value][] }
  | { date: number }
  | { regexp: [source: string, flags: string] }
  | Callback
  /** Only in results: an object of this class, whose inside is private. */
  | { instance: string };

/** One way in which a test reads an object: a method with its arguments, or else a property. */
export interface Reading {
  key: string;
  args?: Value[];
}

/** The key that stands for `Symbol.iterator`. */
export const ITERATOR = "@@iterator";

export interface Step {
  id: number;
  /** `pick` takes the element at the index `key` from a set or a map. `call` with no key calls `on` itself. */
  action: "new" | "call" | "get" | "set" | "pick";
  on: Handle;
  key?: string;
  args: Value[];
  /** How many assertions the test had made by then. */
  mark: number;
  awaits?: true;
  /** It throws on the reference, and the test expects that. */
  throws?: true;
  /** How the test reads the objects in the collection that the step gives. They are compared by this alone. */
  readings?: Reading[];
}

/** What the tests did on the reference. */
export interface Recording {
  /** Each test's steps, as JSON text, since only a few are ever read. By the test's file, and then its name. */
  traces: Record<string, Record<string, string>>;
  /** The file and the exported name behind each `export` handle. */
  exports: Record<string, [file: string, name: string]>;
  /** The members of each exported enum. */
  enums: Record<string, Record<string, string | number>>;
}

/** What is asked of an example's last step. */
export type Question =
  | { about: "value"; sorted?: true }
  /** Whether its value is the very object that an earlier step gave. */
  | { about: "identity"; ref: number }
  /** What it leaves in one of its arguments. */
  | { about: "argument"; index: number }
  /** What it prints with `console.log`. */
  | { about: "log" }
  /** Whether it says anything with `console.error`. */
  | { about: "error" };

export type Answer = { value: Value } | { thrown: string };

export interface NamedStep extends Step {
  /** Such as `Queue.take`, as the reference names it. Absent for a step on a plain list or object. */
  member?: string;
  /** The class of its value on the reference. */
  type?: string;
}

/** The fewest steps of one failing test that still tell the submission from the reference. */
export interface Reduction {
  /** The index of the test among those that were searched. */
  test: number;
  steps: NamedStep[];
  question: Question;
  /** The student's lines that the steps run, and those that the last step alone runs. */
  lines: Lines;
  lastLines: Lines;
  /** The files that are not at fault: the difference stays when the reference's copy of one takes its place. */
  cleared: string[];
  /** Present if it was confirmed on freshly loaded code. `actual` is from a run with no reference loaded. */
  answers?: { expected: Answer; actual: Answer };
}

function refsIn(value: Value): number[] {
  if (typeof value !== "object" || value === null) return [];
  if (Array.isArray(value)) return value.flatMap(refsIn);
  if ("ref" in value) return [value.ref];
  return Object.values(value).flatMap((part) => (Array.isArray(part) ? refsIn(part as Value[]) : []));
}

/** The ids of the steps whose results this one uses, in the order in which code evaluates them. */
export function usedBy({ on, args }: Step): number[] {
  return refsIn([on, ...args]);
}
