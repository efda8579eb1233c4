import { ts } from "../compiler.js";
import type { Mutator } from "./mutator.js";

function isDroppable(node: ts.Node): boolean {
  if (ts.isExpressionStatement(node)) return node.getFirstToken()?.kind !== ts.SyntaxKind.SuperKeyword;
  return (
    ts.isBreakOrContinueStatement(node) ||
    ts.isThrowStatement(node) ||
    (ts.isReturnStatement(node) && !node.expression)
  );
}

export const statements: Mutator = {
  name: "dropped statement",
  replacements(node) {
    if (!isDroppable(node)) return [];
    // As the body of an `if` or a loop, it must leave something in its place.
    return ["statements" in node.parent ? "" : "{}"];
  },
};
