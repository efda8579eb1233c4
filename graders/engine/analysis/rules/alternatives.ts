// Tells where a literal with several uses, such as " ", stands in for one of a set of named values.
import { ts } from "../compiler.js";
import { nodesOf } from "../declarations.js";
import { areAlternatives } from "./branches.js";
import type { Codebase } from "./codebase.js";
import type { Frame } from "./flow/frame.js";
import type { Names } from "./flow/names.js";
import { isShortCircuit } from "./flow/operators.js";
import { isAssignment, literalValue, withoutWrappers, withWrappers } from "./flow/syntax.js";
import type { ValueSet } from "./flow/value-set.js";
import { isCollection } from "./flow/values.js";
import { isListed, markLiterals, type Literal } from "./literals.js";

/** Names where a statement puts this value: `row` for `row += value`, or `cells.push` for `cells.push(value)`. */
function destinationOf(value: ts.Node): string | undefined {
  const node = withWrappers(value);
  const { parent } = node;
  if (ts.isYieldExpression(parent)) return "yield";
  if (ts.isCallExpression(parent))
    return parent.arguments.length === 1 && parent.arguments[0] === node
      ? parent.expression.getText()
      : undefined;
  if (!ts.isBinaryExpression(parent) || parent.right !== node) return undefined;
  const left = parent.left.getText();
  const isAppended = parent.operatorToken.kind === ts.SyntaxKind.PlusToken && destinationOf(parent) === left;
  return isAssignment(parent) || isAppended ? left : undefined;
}

/** Whether the expression yields one of several values. A callback's parameter does not: it gets every item. */
function selects(node: ts.Node, names: Names): boolean {
  if (ts.isIdentifier(node)) return (names.variableOf(node)?.changes ?? "never") !== "never";
  if (ts.isBinaryExpression(node)) return isShortCircuit(node.operatorToken.kind);
  if (ts.isCallExpression(node)) return !/\.reduce(Right)?$/.test(node.expression.getText());
  return ts.isConditionalExpression(node) || ts.isElementAccessExpression(node);
}

/** What `fill`, `map` or `Array.from` puts in the array that this call gives. */
function fillingsOf(node: ts.Node, frame: Frame): ValueSet[] {
  if (!ts.isCallExpression(node)) return [];
  const [first] = node.arguments;
  if (first && /\.fill$/.test(node.expression.getText()))
    return [frame.expressions.get(withoutWrappers(first)) ?? []].flat();
  return frame.calls.filter((call) => call.node === node && call.through).map(({ callee }) => callee.result);
}

/** In `isCorner ? " " : "-"` the choice is between two unnamed literals, whatever other choices surround it. */
function hasUnnamedAlternative(literal: ts.Node, named: readonly Literal[]): boolean {
  const isUnnamed = (node: ts.Node): boolean => Boolean(literalValue(node)) && !isListed(node, named);
  const { parent } = withWrappers(literal);
  if (ts.isConditionalExpression(parent))
    return [parent.whenTrue, parent.whenFalse].map(withoutWrappers).every(isUnnamed);
  const choice = ts.findAncestor(literal, ts.isIfStatement);
  const destination = destinationOf(literal);
  if (!choice?.elseStatement || destination === undefined) return false;
  const values = nodesOf(choice).filter((node) => destinationOf(node) === destination);
  return values.length > 1 && values.every(isUnnamed);
}

/** The candidates that the code chooses in place of one of the `named` values, by any route that it can be followed. */
export function alternativesTo(
  named: readonly Literal[],
  candidates: readonly ts.Node[],
  code: Codebase,
): ts.Node[] {
  const open = candidates.filter((node) => !hasUnnamedAlternative(node, named));
  if (open.length === 0) return [];
  const frames = code.flow.allFrames();
  const markers = markLiterals(frames, (node) => open.includes(node));
  const types = new Set(open.map((node) => typeof literalValue(node)));
  const namedMarkers = [
    ...markLiterals(frames, (node) => isListed(node, named) && types.has(typeof literalValue(node))),
  ];
  code.flow.worklist.finish();
  const holdsNamed = (set: ValueSet): boolean => namedMarkers.some((marker) => set.has(marker));

  // Each of these sets holds a value that takes the place of a named one.
  const places = frames.flatMap((frame) => {
    const expressions = [...frame.expressions];
    const namedUses = expressions.filter(
      ([node, set]) => holdsNamed(set) && destinationOf(node) !== undefined,
    );
    return expressions.flatMap(([node, set]) => {
      if (holdsNamed(set) && selects(node, code.names)) return [set];
      if (set.values.some((value) => isCollection(value) && holdsNamed(value.contents)))
        return fillingsOf(node, frame);
      const isBranch = namedUses.some(
        ([use]) => destinationOf(use) === destinationOf(node) && areAlternatives(use, node),
      );
      return isBranch ? [set] : [];
    });
  });
  return [...markers].filter((marker) => places.some((set) => set.has(marker))).map(({ node }) => node);
}
