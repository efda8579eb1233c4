import { ts } from "ts-morph";
import { nodesOf } from "../declarations.js";
import type { Call, Frame } from "./flow/frame.js";
import type { Names } from "./flow/names.js";
import { isArithmetic } from "./flow/operators.js";
import { bare, isAssignment, isFunction, isLoop, outermost, type FunctionNode } from "./flow/syntax.js";

const PRODUCERS = new Set(["map", "flatMap", "filter", "reduce", "reduceRight", "Array.from"]);
const COLLECTORS = new Set(["add", "push", "unshift", "set"]);

function isLogging(node: ts.Expression): boolean {
  const callee = ts.isCallExpression(node) ? bare(node.expression) : undefined;
  return (
    callee !== undefined && ts.isPropertyAccessExpression(callee) && callee.expression.getText() === "console"
  );
}

/** Whether evaluating it adds to something. Noting a find, as in `found = item`, does not. */
function accumulates(wrapped: ts.Expression, names: Names): boolean {
  const node = bare(wrapped);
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

function isCollector(node: ts.Node): boolean {
  const { parent } = outermost(node);
  return ts.isPropertyAccessExpression(parent) && COLLECTORS.has(parent.name.text);
}

/** Whether it only moves or converts each item, as `(item) => item.copy()` does, and needs nothing else to do so. */
function onlyConverts(work: ts.Node, body: ts.Node, names: Names): boolean {
  return nodesOf(body).every((node) => {
    if (isLoop(node) || ts.isIfStatement(node) || ts.isConditionalExpression(node)) return false;
    if (node.kind === ts.SyntaxKind.ThisKeyword || ts.isBinaryExpression(node)) return false;
    const isMember = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
    const declaration = ts.isIdentifier(node) && !isMember ? names.variableOf(node)?.declaration : undefined;
    if (!declaration || ts.isClassLike(declaration) || isCollector(node)) return true;
    return ts.findAncestor(declaration, (above) => above === work) !== undefined;
  });
}

export function isInlineCallback(node: ts.Node): boolean {
  return isFunction(node) && node.parameters.length > 0 && ts.isCallExpression(outermost(node).parent);
}

function isRepeatedWork({ through }: Call, callback: FunctionNode, names: Names): boolean {
  if (through === undefined && !isInlineCallback(callback)) return false;
  const returnsValue = nodesOf(callback.body).some((node) => ts.isReturnStatement(node) && node.expression);
  const isEach = through === undefined || through === "forEach";
  const builds = isEach
    ? buildsSomething(callback.body, names) || (through === undefined && returnsValue)
    : PRODUCERS.has(through) || (ts.isBlock(callback.body) && buildsSomething(callback.body, names));
  return builds && (through === "filter" || !onlyConverts(callback, callback.body, names));
}

/** The loops and callbacks that compute something. Searching, checking, logging and converting do not. */
export function repeatedWork(frames: readonly Frame[], names: Names): Set<ts.Node> {
  const loops = [...new Set(frames.flatMap((frame) => frame.loops))].filter(
    (loop) => buildsSomething(loop.statement, names) && !onlyConverts(loop, loop.statement, names),
  );
  const calls = new Map(frames.flatMap((frame) => frame.calls).map((call) => [call.callee.code, call]));
  const callbacks = [...calls].flatMap(([code, call]) =>
    code && isFunction(code) && isRepeatedWork(call, code, names) ? [code] : [],
  );
  return new Set([...loops, ...callbacks]);
}

/** What stands for the computation in code that repeats nothing. */
export function formulas(frames: readonly Frame[]): Set<ts.Node> {
  const isFormula = (node: ts.Node): boolean =>
    ts.isTemplateExpression(node) || (ts.isBinaryExpression(node) && isArithmetic(node.operatorToken.kind));
  return new Set(frames.flatMap(({ expressions }) => [...expressions.keys()].filter(isFormula)));
}
