import { ts } from "ts-morph";
import { nodesOf } from "../declarations.js";
import { literalValue } from "./flow/syntax.js";
import { isFromTemplate, isListed, listOfLiterals, quoted } from "./literals.js";
import { problemAt, type Rule } from "./rule.js";
import { ownCode } from "./scope.js";

function isValue(node: ts.Node): boolean {
  const isInType = (above: ts.Node): boolean =>
    ts.isLiteralTypeNode(above) || ts.isImportDeclaration(above) || ts.isExportDeclaration(above);
  return !ts.findAncestor(node, isInType);
}

export const namedConstants: Rule<"named-constants"> = {
  title: (use) => `${use.in} uses named constants, not ${listOfLiterals(use.literals)}`,
  advice: () =>
    "Use the constant that the template declares for this value, so that it can be changed in one place.",
  check: (use, code) =>
    ownCode(use.in, code)
      .flatMap(nodesOf)
      .filter((node) => isListed(node, use.literals) && isValue(node) && !isFromTemplate(node, code))
      .map((node) =>
        problemAt(node, `${quoted(literalValue(node))} is written out here, in place of its name.`),
      ),
};
