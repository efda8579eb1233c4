// The top-level statements of an imported project's source, as ES modules or CommonJS.
import { isJavaScript, isScript } from "../../model/languages.js";
import { exportingsIn, isPlainAssignment, requiredBy, type Exporting } from "../commonjs.js";
import { ts } from "../compiler.js";
import { declarationsIn, hasModifier, isDirective, nameOf, nodesOf, valueOf } from "../declarations.js";
import { applySplices, spanOf } from "../splice.js";
import { hasTag, headerOf } from "./comments.js";
import type { Draft } from "./draft.js";
import { isFunction } from "./functions.js";
import { writeImport } from "./imports.js";
import { Layout } from "./layout.js";
import {
  annotationOf,
  codeSplices,
  gainsMethods,
  keptValueSplices,
  noValue,
  objectSplice,
  valueSplices,
  writeEdited,
  type Writing,
} from "./project-code.js";
import { isExported, withBindings } from "./source-file.js";
import { isTypeDeclaration, typeStub } from "./type-answers.js";

const TYPE_COMMENT = /^\/\*\*.*@(typedef|callback|import)\b|^\/\/\/ *<reference|@jsx/s;

function isNeeded(declaration: ts.Declaration, draft: Draft): boolean {
  return draft.needOf(...withBindings(declaration)) !== undefined;
}

/** A style sheet or a picture, which is imported only for its effect. */
function isAssetImport({ importClause, moduleSpecifier }: ts.ImportDeclaration): boolean {
  return (
    !importClause &&
    /^["']\..*\.\w+["']$/.test(moduleSpecifier.getText()) &&
    !isScript(moduleSpecifier.getText().slice(1, -1))
  );
}

function writeVariable(node: ts.VariableDeclaration, isShown: boolean, writing: Writing): string[] {
  const { draft } = writing;
  const { name, initializer } = node;
  if (!isShown && !isNeeded(node, draft)) return [];
  if (ts.isObjectBindingPattern(name) && requiredBy(initializer)) {
    const used = name.elements.filter((each) => isShown || draft.needOf(each));
    const text = `{ ${used.map((each) => each.getText()).join(", ")} }`;
    return [draft.copy(node, [{ ...spanOf(name), text }])];
  }
  if (!initializer || requiredBy(initializer)) return [draft.copy(node)];
  const kept = ts.isIdentifier(name) ? keptValueSplices(initializer, name.text, writing) : undefined;
  if (kept) return [draft.copy(node, kept)];
  const bindings = ts.isIdentifier(name) ? [node] : nodesOf(name).filter(ts.isBindingElement);
  return bindings
    .filter((each) => ts.isIdentifier(each.name) && (isShown || draft.needOf(each)))
    .map((each) => {
      writing.blanks.push(each.name.getText());
      return `${each.name.getText()}${annotationOf(each, draft)} = ${noValue(each, draft)}`;
    });
}

function writeVariables(node: ts.VariableStatement, draft: Draft, layout: Layout): string {
  const { declarations } = node.declarationList;
  return writeEdited(node, draft, layout, (writing) => {
    const written = declarations.flatMap((each) => writeVariable(each, isExported(each, draft), writing));
    const start = declarations[0]?.getStart() ?? declarations.pos;
    return [{ start, end: declarations.end, text: written.join(", ") }];
  });
}

/** The stub has no `exports = module.exports`, so once the whole is replaced, `exports` alone is the old object. */
function targetOf({ left }: ts.BinaryExpression): string {
  const isReplaced = exportingsIn(left.getSourceFile()).some(
    ({ node, name }) => name === undefined && ts.isBinaryExpression(node),
  );
  return isReplaced ? left.getText().replace(/^exports/, "module.exports") : left.getText();
}

function writeExporting({ node, name, value }: Exporting, at: ts.Node, draft: Draft, layout: Layout): string {
  return writeEdited(at, draft, layout, (writing) => {
    const splices =
      name === undefined && ts.isObjectLiteralExpression(value)
        ? [objectSplice(value, "", writing)]
        : valueSplices(value, name ?? "default", writing);
    const written = draft.copy(value, splices);
    return ts.isCallExpression(node)
      ? `Object.assign(module.exports, ${written});`
      : `${targetOf(node)} = ${written};`;
  });
}

/** A script that a page loads too exports only where there is a `module`. */
function writeExportings(statement: ts.Statement, draft: Draft, layout: Layout): string {
  const guard = ts.isIfStatement(statement) ? statement.expression.getText() : "";
  const isGuarded = /^typeof (module|exports)\b/.test(guard);
  const inner = isGuarded ? layout.inner : layout;
  const written = exportingsIn(statement).map((each) =>
    writeExporting(each, each.node.parent === statement ? statement : each.node, draft, inner),
  );
  return isGuarded && written.length > 0
    ? `if (${guard}) ${layout.block(inner.lines(written))}`
    : layout.lines(written);
}

/** `Queue.prototype.take = function () {}` or `helpers.add = () => {}`, where that owner is in the template. */
function writeAddedMethod(statement: ts.Statement, draft: Draft, layout: Layout): string | undefined {
  const node = ts.isExpressionStatement(statement) ? statement.expression : statement;
  if (!isPlainAssignment(node) || !isFunction(node.right)) return undefined;
  const [, owner = "", method = ""] =
    /^([\w$]+)\.(?:prototype\.)?([^\W_][\w$]*)$/.exec(node.left.getText()) ?? [];
  const declaration = statement
    .getSourceFile()
    .statements.flatMap(declarationsIn)
    .find((each) => nameOf(each) === owner);
  if (!declaration || !(isExported(declaration, draft) || isNeeded(declaration, draft))) return undefined;
  const value = valueOf(declaration);
  const isKept = isFunction(value) || ts.isClassLike(value) || gainsMethods(value);
  if (!isKept) return undefined;
  return writeEdited(statement, draft, layout, (writing) =>
    codeSplices(node.right, `${owner}.${method}`, writing),
  );
}

/** Without a body, the signature is all that a student could be asked to write. */
function isSignatureAnswer(node: ts.Node): node is ts.FunctionDeclaration {
  return (
    ts.isFunctionDeclaration(node) &&
    hasModifier(node, ts.ModifierFlags.Ambient) &&
    node.typeParameters !== undefined
  );
}

function writeDeclaration(statement: ts.Statement, draft: Draft, layout: Layout): string | undefined {
  const declarations = declarationsIn(statement);
  const file = statement.getSourceFile();
  // In a file with no import or export, a type is a global name.
  const isGlobal = !isJavaScript(file.fileName) && !file.statements.some(isModuleSyntax);
  const isForCompiler =
    isTypeDeclaration(statement) || declarations.some((each) => hasModifier(each, ts.ModifierFlags.Ambient));
  const isForTests = isTypeDeclaration(statement)
    ? draft.choices.imported?.answers.has(statement)
    : isForCompiler;
  const isShown =
    (declarations.some((each) => isExported(each, draft)) ||
      (isForTests && isGlobal && statement.parent === file)) &&
    !hasTag(statement, "internal");
  const need = isShown ? "named" : draft.needOf(...declarations.flatMap(withBindings));
  if (need === "working" || declarations.some((each) => draft.choices.kept.has(each)))
    return draft.whole(statement, layout);
  if (ts.isModuleDeclaration(statement) && isForCompiler)
    return draft.commented(statement, draft.copy(statement), layout);
  if (!need) return undefined;
  if (ts.isVariableStatement(statement)) return writeVariables(statement, draft, layout);
  return writeEdited(statement, draft, layout, (writing) => {
    if (isTypeDeclaration(statement) && draft.choices.imported?.answers.has(statement))
      return layout.lines([`// TODO: write the type ${statement.name.text}.`, typeStub(statement)]);
    if (isSignatureAnswer(statement)) {
      const head = file.text.slice(statement.getStart(), statement.name?.end);
      return layout.lines(["// TODO: write this signature.", `${head}(...values: unknown[]): unknown;`]);
    }
    if (!ts.isModuleDeclaration(statement) || !statement.body || !ts.isModuleBlock(statement.body))
      return codeSplices(statement, (declarations[0] && nameOf(declarations[0])) ?? "default", writing);
    const content = writeStatements(statement.body.statements, draft, layout.inner);
    return [{ ...spanOf(statement.body), text: layout.block(content) }];
  });
}

function isModuleSyntax(statement: ts.Statement): boolean {
  return (
    ts.isImportDeclaration(statement) ||
    ts.isImportEqualsDeclaration(statement) ||
    ts.isExportDeclaration(statement) ||
    ts.isExportAssignment(statement) ||
    declarationsIn(statement).some((each) => hasModifier(each, ts.ModifierFlags.Export))
  );
}

function writeStatement(statement: ts.Statement, draft: Draft, layout: Layout): string | undefined {
  if (isDirective(statement) || (ts.isImportDeclaration(statement) && isAssetImport(statement)))
    return statement.getText();
  if (ts.isImportDeclaration(statement))
    return writeImport(statement, (binding) => draft.needOf(binding) !== undefined, draft, layout);
  if (ts.isImportEqualsDeclaration(statement)) return draft.needOf(statement) && draft.copy(statement);
  if (ts.isExportDeclaration(statement)) return draft.copy(statement);
  if (ts.isExportAssignment(statement))
    return writeEdited(statement, draft, layout, (writing) =>
      valueSplices(statement.expression, "default", writing),
    );
  const written = [
    declarationsIn(statement).length > 0
      ? writeDeclaration(statement, draft, layout)
      : writeAddedMethod(statement, draft, layout),
    writeExportings(statement, draft, layout),
  ];
  return layout.lines(written.flatMap((text) => text || []));
}

function writeStatements(statements: readonly ts.Statement[], draft: Draft, layout: Layout): string {
  return layout.sequence(statements, (statement) => writeStatement(statement, draft, layout));
}

/** Comments that the compiler reads, wherever they stand among the statements. */
function typeComments({ statements, endOfFileToken, text }: ts.SourceFile): string[] {
  return [...statements, endOfFileToken]
    .flatMap(({ pos }) => ts.getLeadingCommentRanges(text, pos) ?? [])
    .map(({ pos, end }) => text.slice(pos, end))
    .filter((comment) => TYPE_COMMENT.test(comment));
}

/** A declaration file stays as it is, but for the types that are answers. */
function writeDeclarationFile(file: ts.SourceFile, draft: Draft): string {
  const answers = nodesOf(file)
    .filter(isTypeDeclaration)
    .filter((node) => draft.choices.imported?.answers.has(node));
  return applySplices(
    file.text,
    answers.map((node) => ({ ...spanOf(node), text: typeStub(node) })),
  );
}

/** The template's version of one source file. One that exports nothing is a script, of which only a TODO is left. */
export function writeProjectFile(file: ts.SourceFile, draft: Draft): string {
  if (file.isDeclarationFile) return writeDeclarationFile(file, draft);
  const code = writeStatements(file.statements, draft, Layout.of(file));
  const header = headerOf(file) || (ts.getShebang(file.text) ?? "");
  const comments = typeComments(file).filter(
    (comment) => !code.includes(comment) && !header.includes(comment),
  );
  const isScript = !/\bexports?\b|TODO/.test(code);
  const staysModule = isScript && !isJavaScript(file.fileName) && file.statements.some(isModuleSyntax);
  const rest = isScript ? ["// TODO: write this program.", ...(staysModule ? ["export {};"] : [])] : [];
  return `${[header, ...comments, code, rest.join("\n")].filter(Boolean).join("\n\n")}\n`;
}
