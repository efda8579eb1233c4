import type { Construct } from "../../model/rule-options.js";
import { ts } from "../compiler.js";
import { isLoop } from "./flow/syntax.js";

const { SyntaxKind } = ts;

interface Description {
  words: string;
  matches(node: ts.Node): boolean;
}

function declaresWith(node: ts.Node, flags: ts.NodeFlags): boolean {
  return ts.isVariableDeclarationList(node) && (node.flags & ts.NodeFlags.BlockScoped) === Number(flags);
}

function isLooseEquality({ kind }: ts.Node): boolean {
  return kind === SyntaxKind.EqualsEqualsToken || kind === SyntaxKind.ExclamationEqualsToken;
}

export const CONSTRUCTS: Record<Construct, Description> = {
  any: { words: "the type any", matches: ({ kind }) => kind === SyntaxKind.AnyKeyword },
  "type-assertion": {
    words: "a type assertion",
    matches: (node) => ts.isAssertionExpression(node) && !ts.isConstTypeReference(node.type),
  },
  "non-null-assertion": { words: "a non-null assertion (!)", matches: ts.isNonNullExpression },
  var: { words: "var", matches: (node) => declaresWith(node, ts.NodeFlags.None) },
  let: { words: "let", matches: (node) => declaresWith(node, ts.NodeFlags.Let) },
  loop: { words: "a loop", matches: isLoop },
  for: { words: "a counting for loop", matches: ts.isForStatement },
  "for-of": { words: "a for…of loop", matches: ts.isForOfStatement },
  "for-in": { words: "a for…in loop", matches: ts.isForInStatement },
  while: {
    words: "a while or do loop",
    matches: (node) => ts.isWhileStatement(node) || ts.isDoStatement(node),
  },
  break: {
    words: "break in a loop",
    matches: (node) => {
      if (!ts.isBreakStatement(node)) return false;
      const left = ts.findAncestor(node, (above) => isLoop(above) || ts.isSwitchStatement(above));
      return node.label !== undefined || (left !== undefined && isLoop(left));
    },
  },
  continue: { words: "continue", matches: ts.isContinueStatement },
  switch: { words: "switch", matches: ts.isSwitchStatement },
  ternary: { words: "the ?: operator", matches: ts.isConditionalExpression },
  try: { words: "try", matches: ts.isTryStatement },
  regex: { words: "a regular expression literal", matches: ts.isRegularExpressionLiteral },
  "loose-equality": { words: "== or !=", matches: isLooseEquality },
};
