import { ts } from "../../compiler.js";

const { SyntaxKind } = ts;

/** The methods that change an array's length. */
export const RESIZERS: ReadonlySet<string> = new Set(["push", "pop", "shift", "unshift", "splice"]);

export type FunctionNode = ts.FunctionLikeDeclaration & { body: ts.ConciseBody };

export function isFunction(node: ts.Node): node is FunctionNode {
  return ts.isFunctionLike(node) && "body" in node && node.body !== undefined;
}

export function isLoop(node: ts.Node): node is ts.IterationStatement {
  return ts.isIterationStatement(node, false);
}

type Wrapper = ts.Expression & { expression: ts.Expression };

const WRAPPERS = new Set([
  SyntaxKind.ParenthesizedExpression,
  SyntaxKind.AsExpression,
  SyntaxKind.SatisfiesExpression,
  SyntaxKind.NonNullExpression,
  SyntaxKind.TypeAssertionExpression,
  SyntaxKind.ExpressionWithTypeArguments,
]);

function isWrapper(node: ts.Node): node is Wrapper {
  return WRAPPERS.has(node.kind);
}

/** The expression inside any parentheses and type-only syntax, such as `as` and `!`. */
export function withoutWrappers(node: ts.Expression): ts.Expression {
  while (isWrapper(node)) node = node.expression;
  return node;
}

/** The expression together with the parentheses and type-only syntax around it. */
export function withWrappers(node: ts.Node): ts.Node {
  while (isWrapper(node.parent)) node = node.parent;
  return node;
}

export function isAccess(node: ts.Node): node is ts.AccessExpression {
  return ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
}

/** The `name` of `this.name`. */
export function ownFieldOf(wrapped: ts.Expression | undefined): string | undefined {
  const node = wrapped && withoutWrappers(wrapped);
  const isOwn =
    node && ts.isPropertyAccessExpression(node) && node.expression.kind === SyntaxKind.ThisKeyword;
  return isOwn ? node.name.text : undefined;
}

export function isAssignment(node: ts.Node): node is ts.AssignmentExpression<ts.AssignmentOperatorToken> {
  if (!ts.isBinaryExpression(node)) return false;
  const { kind } = node.operatorToken;
  return kind >= SyntaxKind.FirstAssignment && kind <= SyntaxKind.LastAssignment;
}

export function isIncrement(node: ts.Node): node is ts.PrefixUnaryExpression | ts.PostfixUnaryExpression {
  if (!ts.isPrefixUnaryExpression(node) && !ts.isPostfixUnaryExpression(node)) return false;
  return node.operator === SyntaxKind.PlusPlusToken || node.operator === SyntaxKind.MinusMinusToken;
}

/** Whether the expression is given a value, also as part of a destructuring. */
export function isAssignedTo(node: ts.Node): boolean {
  const target = withWrappers(node);
  const { parent } = target;
  if (isAssignment(parent)) return parent.left === target;
  if (ts.isForOfStatement(parent) || ts.isForInStatement(parent)) return parent.initializer === target;
  const isPart =
    ts.isArrayLiteralExpression(parent) ||
    ts.isObjectLiteralExpression(parent) ||
    ts.isSpreadElement(parent) ||
    ts.isSpreadAssignment(parent) ||
    ts.isShorthandPropertyAssignment(parent) ||
    (ts.isPropertyAssignment(parent) && parent.initializer === target);
  return isPart ? isAssignedTo(parent) : isIncrement(parent);
}

export function enclosingFunction(node: ts.Node): FunctionNode | undefined {
  return ts.findAncestor(node.parent, isFunction);
}

/** A function's parameters, except a `this` parameter, which takes no argument. */
export function parametersOf(node: FunctionNode): readonly ts.ParameterDeclaration[] {
  const name = node.parameters[0]?.name;
  return name && ts.isIdentifier(name) && name.text === "this" ? node.parameters.slice(1) : node.parameters;
}

/** The number or string that is written out here, with its sign. */
export function literalValue(node: ts.Node): number | string | undefined {
  if (ts.isNumericLiteral(node)) return Number(node.text);
  if (ts.isStringLiteralLike(node)) return node.text;
  if (!ts.isPrefixUnaryExpression(node)) return undefined;
  const operand = literalValue(withoutWrappers(node.operand));
  if (typeof operand !== "number") return undefined;
  if (node.operator === SyntaxKind.MinusToken) return -operand;
  return node.operator === SyntaxKind.PlusToken ? operand : undefined;
}
