import { ts } from "../compiler.js";
import type { Mutator } from "./mutator.js";

const OPPOSITES = new Map([
  ["+", "-"],
  ["-", "+"],
  ["*", "/"],
  ["/", "*"],
  ["%", "*"],
  ["**", "*"],
  ["+=", "-="],
  ["-=", "+="],
  ["*=", "/="],
  ["/=", "*="],
  ["%=", "*="],
  ["??=", "="],
  ["||=", "="],
  ["===", "!=="],
  ["!==", "==="],
  ["==", "!="],
  ["!=", "=="],
  ["&", "|"],
  ["|", "&"],
  ["<<", ">>"],
  [">>", "<<"],
]);

const BOUNDARIES = new Map([
  ["<", "<="],
  ["<=", "<"],
  [">", ">="],
  [">=", ">"],
]);

const OPPOSITE_METHODS = new Map(
  [
    ["some", "every"],
    ["min", "max"],
    ["floor", "ceil"],
    ["startsWith", "endsWith"],
    ["shift", "pop"],
    ["toUpperCase", "toLowerCase"],
  ].flatMap(([one, other]) => [
    [one, other],
    [other, one],
  ]),
);

function swapped(node: ts.Node, table: ReadonlyMap<string, string>): string[] {
  const isOperator = ts.isBinaryExpression(node.parent) && node.parent.operatorToken === node;
  const other = isOperator ? table.get(node.getText()) : undefined;
  return other === undefined ? [] : [other];
}

function unaryReplacements(node: ts.PrefixUnaryExpression | ts.PostfixUnaryExpression): string[] {
  const operand = node.operand.getText();
  if (node.operator === ts.SyntaxKind.MinusToken || node.operator === ts.SyntaxKind.ExclamationToken)
    return [operand];
  if (node.operator !== ts.SyntaxKind.PlusPlusToken && node.operator !== ts.SyntaxKind.MinusMinusToken)
    return [];
  const other = node.operator === ts.SyntaxKind.PlusPlusToken ? "--" : "++";
  return [ts.isPrefixUnaryExpression(node) ? other + operand : operand + other];
}

export const operators: Mutator = {
  name: "other operator",
  replacements(node, checker) {
    if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) return unaryReplacements(node);
    const others = swapped(node, OPPOSITES);
    // Nobody subtracts text by mistake.
    const joinsText =
      others.length > 0 && checker.getTypeAtLocation(node.parent).flags & ts.TypeFlags.StringLike;
    return joinsText ? [] : others;
  },
};

export const boundaries: Mutator = {
  name: "moved boundary",
  replacements: (node) => swapped(node, BOUNDARIES),
};

export const methods: Mutator = {
  name: "opposite method",
  replacements(node) {
    const { parent } = node;
    const isCalled =
      ts.isPropertyAccessExpression(parent) &&
      parent.name === node &&
      ts.isCallExpression(parent.parent) &&
      parent.parent.expression === parent;
    const other = isCalled ? OPPOSITE_METHODS.get(node.getText()) : undefined;
    return other === undefined ? [] : [other];
  },
};
