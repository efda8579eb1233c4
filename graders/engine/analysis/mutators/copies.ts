import { ts } from "../compiler.js";
import type { Mutator } from "./mutator.js";

const COPYING_METHODS = ["copy", "clone", "slice", "concat"];
const COPYING_FUNCTIONS = ["structuredClone", "Array.from"];

function sole<Item>(items: readonly Item[] | undefined): Item | undefined {
  return items?.length === 1 ? items[0] : undefined;
}

/** What `node` would copy, to judge by its form alone. */
function originalOf(node: ts.Node): ts.Expression | undefined {
  if (ts.isNewExpression(node)) return sole(node.arguments);
  if (ts.isArrayLiteralExpression(node) || ts.isObjectLiteralExpression(node)) {
    const part = sole<ts.Node>(ts.isArrayLiteralExpression(node) ? node.elements : node.properties);
    return part && (ts.isSpreadElement(part) || ts.isSpreadAssignment(part)) ? part.expression : undefined;
  }
  if (!ts.isCallExpression(node)) return undefined;
  const { expression: callee, arguments: values } = node;
  if (COPYING_FUNCTIONS.includes(callee.getText())) return sole(values);
  const isCopying = ts.isPropertyAccessExpression(callee) && COPYING_METHODS.includes(callee.name.text);
  return isCopying && values.length === 0 ? callee.expression : undefined;
}

export const copies: Mutator = {
  name: "dropped copy",
  replacements(node, checker) {
    const original = originalOf(node);
    if (!original) return [];
    // `new Set(array)` and `[...set]` are conversions.
    const [from, to] = [original, node].map((each) => checker.getTypeAtLocation(each).getNonNullableType());
    const isCopy =
      from &&
      to &&
      (checker.isTypeAssignableTo(from, to) || (checker.isArrayType(from) && checker.isArrayType(to)));
    return isCopy
      ? [ts.isLeftHandSideExpression(original) ? original.getText() : `(${original.getText()})`]
      : [];
  },
};
