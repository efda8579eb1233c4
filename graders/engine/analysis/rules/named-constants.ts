import { ts } from "../compiler.js";
import { nodesOf } from "../declarations.js";
import { alternativesTo } from "./alternatives.js";
import { literalValue } from "./flow/syntax.js";
import { isFromTemplate, isListed, listOfLiterals, quoted, type Literal } from "./literals.js";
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
  check(use, code) {
    const nodes = ownCode(use.in, code).flatMap(nodesOf);
    const written = (literals: readonly Literal[] = []): ts.Node[] =>
      nodes.filter((node) => isListed(node, literals) && isValue(node) && !isFromTemplate(node, code));
    const faults = new Set([
      ...written(use.literals),
      ...alternativesTo(use.literals, written(use.alternatives), code),
    ]);
    return nodes
      .filter((node) => faults.has(node))
      .map((node) =>
        problemAt(node, `${quoted(literalValue(node))} is written out here, in place of its name.`),
      );
  },
};
