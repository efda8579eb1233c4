import type { SourceLocation } from "./item.js";

/** Where a fault is likely to be. Its excerpt holds the suspect lines. */
export interface Place extends SourceLocation {
  /** The function that holds the line, such as `Queue.take`. Absent for code outside functions. */
  member?: string;
}

/** The fewest statements found that show a fault. It was confirmed on both the reference and the submission. */
export interface Example {
  /** One statement for each entry. The last is an expression, whose value differs. */
  calls: string[];
  /** As code would write the value, or "throws" with the error. Text of several lines stands as it is. */
  expected: string;
  actual: string;
  /** It was made from a hidden test that students may not see, so only staff get it. */
  hidden?: boolean;
}

/**
 * - `cause`: one of the result's causes, such as a syntax error.
 * - `bug`: failing tests, of any criteria, that are likely to share one fault.
 * - `criterion`: the failures of one criterion that nothing else explains.
 * - `not-started`: all the work that is not written yet.
 * - `waiting`: items that earn points only once another criterion does.
 */
export type FindingKind = "cause" | "bug" | "criterion" | "not-started" | "waiting";

/** One thing to fix. All but a hidden example is safe to show. */
export interface Finding {
  /** Unique in its result, and the same in every regrade that finds the same thing. */
  id: string;
  /** Equal for students who have the same thing to fix. */
  key: string;
  kind: FindingKind;
  title: string;
  /** Its share of the points that the criteria lost. It is 0 in a check. */
  cost: number;
  /** The ids of its items. Each item that did not pass is in exactly one finding. */
  items: string[];
  /** The ids of the criteria that it concerns. */
  criteria: string[];
  /** The ids of the causes behind it, which hold the advice. */
  causes?: string[];
  /** Likeliest first. There are at most three, and none without evidence. */
  places: Place[];
  example?: Example;
}

export const MOST_PLACES = 3;
