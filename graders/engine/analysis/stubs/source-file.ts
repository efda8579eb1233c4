import { ts } from "../compiler.js";
import { declarationsIn, hasModifier, nodesOf } from "../declarations.js";
import { spanOf, type Splice } from "../splice.js";
import { hasTag } from "./comments.js";
import type { Draft } from "./draft.js";
import { isFunction, stubSplices } from "./functions.js";
import { writeImport } from "./imports.js";
import type { Layout } from "./layout.js";
import { writeStub } from "./members.js";
import { isPlainValue } from "./plain-values.js";

export function isExported(declaration: ts.Declaration, draft: Draft): boolean {
  if (hasModifier(declaration, ts.ModifierFlags.Export)) return true;
  const exportedNames = declaration
    .getSourceFile()
    .statements.filter((statement) => ts.isExportDeclaration(statement) || ts.isExportAssignment(statement))
    .flatMap((statement) => (ts.isExportAssignment(statement) ? [statement.expression] : nodesOf(statement)))
    .filter(ts.isIdentifier);
  return exportedNames.some((name) => draft.declarationsBehind(name).includes(declaration));
}

function writeNamespace(
  statement: ts.ModuleDeclaration,
  body: ts.ModuleBlock,
  draft: Draft,
  layout: Layout,
): string {
  const text = layout.block(writeStatements(body.statements, draft, layout.inner));
  return draft.commented(statement, draft.copy(statement, [{ ...spanOf(body), text }]), layout);
}

function writeDefaultExport(statement: ts.ExportAssignment, draft: Draft, layout: Layout): string {
  const code = statement.expression;
  const write = (splices: Splice[]): string =>
    draft.commented(statement, draft.copy(statement, splices), layout);
  if (ts.isIdentifier(code) || isPlainValue(code, draft)) return write([]);
  if (isFunction(code))
    return write(stubSplices({ code, symbol: "default", isDocumented: false }, draft, layout));
  const text = `{} as ${draft.typeText(draft.checker.getTypeAtLocation(code), statement)}`;
  return layout.lines(["// TODO: give the default export its value.", write([{ ...spanOf(code), text }])]);
}

function writeStatement(statement: ts.Statement, draft: Draft, layout: Layout): string | undefined {
  if (ts.isImportDeclaration(statement)) {
    return writeImport(statement, (binding) => draft.needOf(binding) !== undefined, draft, layout);
  }
  if (ts.isExportDeclaration(statement)) return draft.commented(statement, draft.copy(statement), layout);
  if (ts.isExportAssignment(statement)) return writeDefaultExport(statement, draft, layout);

  const declarations = declarationsIn(statement);
  const isAmbient = declarations.some((each) => hasModifier(each, ts.ModifierFlags.Ambient));
  const isShown = declarations.some((each) => isExported(each, draft)) && !hasTag(statement, "internal");
  const need = isShown ? "named" : draft.needOf(...declarations.flatMap(withBindings));
  if (isAmbient || need === "working" || declarations.some((each) => draft.choices.kept.has(each))) {
    return draft.whole(statement, layout);
  }
  if (need && ts.isModuleDeclaration(statement) && statement.body && ts.isModuleBlock(statement.body)) {
    return writeNamespace(statement, statement.body, draft, layout);
  }
  return need && writeStub(statement, declarations, "", draft, layout);
}

/** The declaration, and the names that it destructures. */
export function withBindings(declaration: ts.Declaration): ts.Node[] {
  return [declaration, ...(ts.isVariableDeclaration(declaration) ? nodesOf(declaration.name) : [])];
}

/** Writes the template's version of these statements from the source. */
export function writeStatements(statements: readonly ts.Statement[], draft: Draft, layout: Layout): string {
  return layout.sequence(statements, (statement) => writeStatement(statement, draft, layout));
}
