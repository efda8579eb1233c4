import { ts } from "../compiler.js";
import type { Flow } from "./flow/flow.js";
import { framesFrom, type Access } from "./flow/frame.js";
import { RESIZERS, withoutWrappers } from "./flow/syntax.js";
import type { AbstractObject } from "./flow/values.js";

const KEEPS_LENGTH = new Set(["fill", "map", "keys"]);

type NumberAt = (node: ts.Expression | undefined) => number | undefined;

function lengthOf(wrapped: ts.Expression, numberAt: NumberAt): number | undefined {
  const node = withoutWrappers(wrapped);
  if (ts.isArrayLiteralExpression(node)) {
    const [first, ...rest] = node.elements;
    if (first && ts.isSpreadElement(first) && rest.length === 0) return lengthOf(first.expression, numberAt);
    return node.elements.some(ts.isSpreadElement) ? undefined : node.elements.length;
  }
  if (ts.isObjectLiteralExpression(node)) {
    const length = node.properties
      .filter(ts.isPropertyAssignment)
      .find(({ name }) => name.getText() === "length");
    return numberAt(length?.initializer);
  }
  if (!ts.isCallExpression(node) && !ts.isNewExpression(node)) return undefined;
  const callee = withoutWrappers(node.expression);
  const [first, ...rest] = node.arguments ?? [];
  if (callee.getText() === "Array") return rest.length === 0 ? numberAt(first) : undefined;
  if (callee.getText() === "Array.from") return first && lengthOf(first, numberAt);
  return ts.isPropertyAccessExpression(callee) && KEEPS_LENGTH.has(callee.name.text)
    ? lengthOf(callee.expression, numberAt)
    : undefined;
}

function isResized(array: AbstractObject, flow: Flow): boolean {
  const resizes = ({ kind, node, target }: Access): boolean => {
    const callee =
      kind === "write" && ts.isCallExpression(node) ? withoutWrappers(node.expression) : undefined;
    return (
      callee !== undefined &&
      ts.isPropertyAccessExpression(callee) &&
      RESIZERS.has(callee.name.text) &&
      target.has(array)
    );
  };
  return framesFrom(flow.modules).some(({ accesses }) => accesses.some(resizes));
}

/** The length that an array is created with, unless it is resized later. An empty array has none yet. */
export function statedLength(array: AbstractObject, flow: Flow): number | undefined {
  const { origin } = array;
  if (!origin || !ts.isExpression(origin.node)) return undefined;
  const length = lengthOf(origin.node, (node) => {
    const known = node && flow.constants.valueOf(node, origin.scope);
    return known?.kind === "primitive" && typeof known.value === "number" ? known.value : undefined;
  });
  return length && !isResized(array, flow) ? length : undefined;
}
