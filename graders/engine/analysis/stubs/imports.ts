import { ts } from "../compiler.js";
import type { Draft } from "./draft.js";
import { fits, type Layout } from "./layout.js";

export type Binding = ts.ImportClause | ts.NamespaceImport | ts.ImportSpecifier;

/** The import with only the names that are wanted, or nothing if none is. */
export function writeImport(
  statement: ts.ImportDeclaration,
  isWanted: (binding: Binding) => boolean,
  draft: Draft,
  layout: Layout,
): string | undefined {
  const clause = statement.importClause;
  if (!clause) return undefined;
  const { name, namedBindings: bindings } = clause;
  const specifiers = bindings && ts.isNamedImports(bindings) ? bindings.elements : [];
  const named = specifiers.filter(isWanted).map((specifier) => draft.copy(specifier));
  const unnamed = [
    ...(name && isWanted(clause) ? [draft.copy(name)] : []),
    ...(bindings && ts.isNamespaceImport(bindings) && isWanted(bindings) ? [draft.copy(bindings)] : []),
  ];
  if (named.length + unnamed.length === 0) return undefined;

  const keyword = clause.phaseModifier === ts.SyntaxKind.TypeKeyword ? "import type" : "import";
  const source = [statement.moduleSpecifier, statement.attributes].flatMap((part) =>
    part ? draft.copy(part) : [],
  );
  const write = (list: string): string =>
    `${keyword} ${[...unnamed, ...(named.length > 0 ? [`{${list}}`] : [])].join(", ")} from ${source.join(" ")};`;
  const flat = write(` ${named.join(", ")} `);
  return fits(flat) || named.length + unnamed.length === 1 ? flat : write(layout.broken(named));
}
