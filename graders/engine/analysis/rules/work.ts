import { ts } from "../compiler.js";
import { nodesOf } from "../declarations.js";
import type { Call, Frame } from "./flow/frame.js";
import type { Names } from "./flow/names.js";
import { isArithmetic } from "./flow/operators.js";
import { isAssignment, isFunction, withoutWrappers, withWrappers, type FunctionNode } from "./flow/syntax.js";

const PRODUCERS = new Set(["map", "flatMap", "filter", "reduce", "reduceRight", "Array.from"]);

export type Work = ts.IterationStatement | FunctionNode;

export function isLogging(node: ts.Node): boolean {
  const callee = ts.isCallExpression(node) ? withoutWrappers(node.expression) : undefined;
  return (
    callee !== undefined && ts.isPropertyAccessExpression(callee) && callee.expression.getText() === "console"
  );
}

/** Whether the expression adds to a result. A plain assignment such as `found = item` does not. */
function accumulates(wrapped: ts.Expression, names: Names): boolean {
  const node = withoutWrappers(wrapped);
  if (!isAssignment(node) || !ts.isIdentifier(node.left)) return !isLogging(node);
  const target = names.variableOf(node.left);
  const mentionsTarget = nodesOf(node.right).some(
    (part) => ts.isIdentifier(part) && names.variableOf(part) === target,
  );
  return node.operatorToken.kind !== ts.SyntaxKind.EqualsToken || mentionsTarget;
}

function buildsSomething(body: ts.Node, names: Names): boolean {
  if (ts.isExpression(body)) return accumulates(body, names);
  return nodesOf(body).some((node) => ts.isExpressionStatement(node) && accumulates(node.expression, names));
}

export function isInlineCallback(node: ts.Node): boolean {
  return isFunction(node) && node.parameters.length > 0 && ts.isCallExpression(withWrappers(node).parent);
}

function isBuildingCallback({ through }: Call, callback: FunctionNode, names: Names): boolean {
  const { body } = callback;
  if (through === "forEach") return buildsSomething(body, names);
  if (through !== undefined)
    return PRODUCERS.has(through) || (ts.isBlock(body) && buildsSomething(body, names));
  return (
    isInlineCallback(callback) && (buildsSomething(body, names) || nodesOf(body).some(ts.isReturnStatement))
  );
}

/** The loops and callbacks that build a result. Those that only search, check or log are left out. */
export function repeatedWork(frames: readonly Frame[], names: Names): Work[] {
  const loops = new Set(frames.flatMap((frame) => frame.loops));
  const calls = new Map(frames.flatMap((frame) => frame.calls).map((call) => [call.callee.code, call]));
  return [
    ...[...loops].filter((loop) => buildsSomething(loop.statement, names)),
    ...[...calls].flatMap(([code, call]) =>
      code && isFunction(code) && isBuildingCallback(call, code, names) ? [code] : [],
    ),
  ];
}

export function formulas(frames: readonly Frame[]): ts.Node[] {
  const isFormula = (node: ts.Node): boolean =>
    ts.isTemplateExpression(node) || (ts.isBinaryExpression(node) && isArithmetic(node.operatorToken.kind));
  return frames.flatMap(({ expressions }) => [...expressions.keys()].filter(isFormula));
}
