import { ts } from "../compiler.js";
import type { Mutator } from "./mutator.js";

export const conditions: Mutator = {
  name: "fixed condition",
  replacements(node) {
    const { parent } = node;
    if (ts.isIfStatement(parent) && parent.expression === node) return ["true", "false"];
    if (ts.isConditionalExpression(parent) && parent.condition === node) return ["true", "false"];
    const isWhile = ts.isWhileStatement(parent) || ts.isDoStatement(parent);
    const loopCondition = isWhile ? parent.expression : ts.isForStatement(parent) && parent.condition;
    return loopCondition === node ? ["false"] : [];
  },
};

export const operands: Mutator = {
  name: "dropped operand",
  replacements(node) {
    if (!ts.isBinaryExpression(node)) return [];
    const { left, operatorToken, right } = node;
    if (!["&&", "||", "??"].includes(operatorToken.getText())) return [];
    // Of `a && b && c`, one operand is dropped at a time.
    const isChain = ts.isBinaryExpression(left) && left.operatorToken.kind === operatorToken.kind;
    return isChain ? [left.getText()] : [left.getText(), right.getText()];
  },
};
