import { ts } from "../compiler.js";
import type { Mutator } from "./mutator.js";

function neighbours(node: ts.NumericLiteral): string[] {
  const value = Number(node.text);
  const followsMinus = node.getSourceFile().text[node.getStart() - 1] === "-";
  return [value + 1, value - 1].map((other) => (other < 0 && followsMinus ? `(${other})` : String(other)));
}

export const constants: Mutator = {
  name: "other constant",
  replacements(node) {
    const isName = "name" in node.parent && node.parent.name === node;
    if (isName || ts.isTaggedTemplateExpression(node.parent)) return [];
    if (node.kind === ts.SyntaxKind.TrueKeyword) return ["false"];
    if (node.kind === ts.SyntaxKind.FalseKeyword) return ["true"];
    if (ts.isNumericLiteral(node)) return neighbours(node);
    if (ts.isStringLiteralLike(node)) return [node.text === "" ? '"x"' : '""'];
    return ts.isTemplateExpression(node) ? ['""'] : [];
  },
};
