// Tells the types that are the answers of an exercise from the types of a program's data.
import { ts } from "../compiler.js";
import { declarationsIn, nodesOf } from "../declarations.js";

export type TypeDeclaration = ts.TypeAliasDeclaration | ts.InterfaceDeclaration;

export function isTypeDeclaration(node: ts.Node): node is TypeDeclaration {
  return ts.isTypeAliasDeclaration(node) || ts.isInterfaceDeclaration(node);
}

function declarationsNamed(name: ts.Node, checker: ts.TypeChecker): ts.Declaration[] {
  const symbol = checker.getSymbolAtLocation(name);
  const isAlias = symbol && symbol.flags & ts.SymbolFlags.Alias;
  return (isAlias ? checker.getAliasedSymbol(symbol) : symbol)?.declarations ?? [];
}

/** The types that code which runs makes use of, directly or through other types. */
function typesInUse(files: readonly ts.SourceFile[], checker: ts.TypeChecker): Set<ts.Node> {
  const isCode = (statement: ts.Statement): boolean =>
    !isTypeDeclaration(statement) &&
    !ts.isImportDeclaration(statement) &&
    !ts.isExportDeclaration(statement) &&
    !declarationsIn(statement).some((each) => ts.getCombinedModifierFlags(each) & ts.ModifierFlags.Ambient);
  const reached = new Set<ts.Node>(files.flatMap(({ statements }) => statements.filter(isCode)));
  for (const user of reached) {
    for (const name of nodesOf(user).filter(ts.isIdentifier)) {
      for (const used of declarationsNamed(name, checker))
        if (isTypeDeclaration(used) && files.includes(used.getSourceFile())) reached.add(used);
    }
  }
  return reached;
}

function isComputation(node: ts.Node): boolean {
  return ts.isMappedTypeNode(node) || ts.isTemplateLiteralTypeNode(node) || ts.isRestTypeNode(node);
}

/** Whether a type is made by taking another apart, as `T[0]` and `Pick<T, K>` are. */
function isDerived(type: ts.TypeNode, checker: ts.TypeChecker): boolean {
  if (ts.isUnionTypeNode(type) || ts.isIntersectionTypeNode(type))
    return type.types.some((each) => isDerived(each, checker));
  if (ts.isParenthesizedTypeNode(type)) return isDerived(type.type, checker);
  if (ts.isTypeOperatorNode(type)) return type.operator === ts.SyntaxKind.KeyOfKeyword;
  if (!ts.isTypeReferenceNode(type)) return ts.isIndexedAccessTypeNode(type);
  return (
    !/^(Record|Readonly)$/.test(type.typeName.getText()) &&
    declarationsNamed(type.typeName, checker).some(
      (each) =>
        ts.isTypeAliasDeclaration(each) &&
        nodesOf(each).some((node) => ts.isConditionalTypeNode(node) || ts.isMappedTypeNode(node)),
    )
  );
}

function isComputed(node: TypeDeclaration, checker: ts.TypeChecker): boolean {
  const parts = nodesOf(node);
  if (parts.some(ts.isConditionalTypeNode)) return true;
  if (!node.typeParameters) return false;
  return parts.some(isComputation) || (ts.isTypeAliasDeclaration(node) && isDerived(node.type, checker));
}

/** A type is an answer if it computes another type, or if only the tests have a use for it. */
export function typeAnswers(files: readonly ts.SourceFile[], checker: ts.TypeChecker): Set<ts.Node> {
  const inUse = typesInUse(files, checker);
  // A declaration file may describe JavaScript, or names that only tools use.
  const isAnswer = (node: TypeDeclaration): boolean =>
    isComputed(node, checker) || (!inUse.has(node) && !node.getSourceFile().isDeclarationFile);
  return new Set(files.flatMap(nodesOf).filter(isTypeDeclaration).filter(isAnswer));
}

/** The type with nothing but its name and parameters. No test expects its value, as one might `any` or `never`. */
export function typeStub(node: TypeDeclaration): string {
  const parameters = node.typeParameters ?? [];
  const names = parameters.map(({ name }) => name.text);
  const list = parameters.map((each) => each.name.text + (each.default ? " = unknown" : "")).join(", ");
  const head = node.getSourceFile().text.slice(node.getStart(), node.name.end) + (list && `<${list}>`);
  const body = `{ todo: ${names.length > 0 ? `[${names.join(", ")}]` : JSON.stringify(node.name.text)} }`;
  return ts.isTypeAliasDeclaration(node) ? `${head} = ${body};` : `${head} ${body}`;
}
