import type { Problem } from "../../model/item.js";
import { ts } from "../compiler.js";
import { nodesOf } from "../declarations.js";
import { locationOf } from "../symbols.js";
import type { Codebase } from "./codebase.js";
import { problemAt } from "./rule.js";

/** Points out a second class or type with the required name, without which the failure would look wrong. */
export function duplicateNameProblems(name: string, code: Codebase): Problem[] {
  const meant = code.find(name);
  if (!meant) return [];
  const { file } = locationOf(meant.declaration);
  return code.files
    .flatMap(nodesOf)
    .filter(
      (node) =>
        (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)) &&
        node.name?.text === name &&
        node.getSourceFile() !== meant.declaration.compilerNode.getSourceFile(),
    )
    .map((node) =>
      problemAt(node, `This is a second ${name}. Only the one in ${file} counts, so import that one.`),
    );
}
