import type { ts } from "ts-morph";
import type { Problem } from "../../model/item.js";
import type { RuleName, UseOf } from "../../model/rule-options.js";
import { nameOf } from "../declarations.js";
import { locationOf } from "../symbols.js";
import type { Codebase } from "./codebase.js";

export interface Rule<Name extends RuleName> {
  /** States the rule. It is the same for every student. */
  title(use: UseOf<Name>): string;
  /** What to do when it fails. */
  advice(use: UseOf<Name>): string;
  /** The places that break the rule, with the most useful one first. */
  check(use: UseOf<Name>, code: Codebase): Problem[];
}

export function problemAt(node: ts.Node, message: string): Problem {
  return { message, location: locationOf(node) };
}

/** What a student would call a function: its own name, or that of the variable or field that holds it. */
export function functionName(node: ts.Node): string | undefined {
  // For an unnamed function, the compiler already returns the name of its variable or field.
  return nameOf(node as ts.Declaration);
}

export function inSourceOrder<Node extends ts.Node>(nodes: Iterable<Node>): Node[] {
  const pathOf = (node: ts.Node): string => node.getSourceFile().fileName;
  return [...new Set(nodes)].sort((a, b) =>
    pathOf(a) === pathOf(b) ? a.pos - b.pos : pathOf(a) < pathOf(b) ? -1 : 1,
  );
}
