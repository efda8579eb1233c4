import type { ts } from "ts-morph";

/** One kind of small mistake that the audit introduces into the reference. */
export interface Mutator {
  /** Shown in the audit's report. */
  name: string;
  /** The code that could stand in place of this node. */
  replacements(node: ts.Node, checker: ts.TypeChecker): string[];
}
