import { ts } from "../compiler.js";
import { hasModifier, isPublicMember } from "../declarations.js";
import { hasTag } from "./comments.js";

function isExported(declaration: ts.Declaration, checker: ts.TypeChecker): boolean {
  if (hasModifier(declaration, ts.ModifierFlags.Export | ts.ModifierFlags.Ambient)) return true;
  const module = checker.getSymbolAtLocation(declaration.getSourceFile());
  return (module ? checker.getExportsOfModule(module) : [])
    .map((symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol))
    .some(({ declarations }) => declarations?.includes(declaration));
}

/** Whether this is a constant, field or enum of the reference that students are not meant to see. */
export function isPrivateValue(declaration: ts.Declaration, checker: ts.TypeChecker): boolean {
  if (ts.isPropertyDeclaration(declaration))
    return !isPublicMember(declaration) || hasTag(declaration, "internal");
  if (!ts.isVariableDeclaration(declaration) && !ts.isEnumDeclaration(declaration)) return false;
  const statement = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
  return hasTag(statement, "internal") || !isExported(declaration, checker);
}

function derivesFrom(outer: ts.Node, inner: ts.Node): boolean {
  if (ts.isIndexedAccessTypeNode(outer)) return outer.objectType === inner;
  return (
    ts.isParenthesizedTypeNode(outer) ||
    (ts.isTypeOperatorNode(outer) && outer.operator === ts.SyntaxKind.KeyOfKeyword)
  );
}

/** The type that is worked out from the value of this name, such as the whole of `keyof typeof TABLE`. */
export function typeDerivedFrom(name: ts.Node): ts.TypeNode | undefined {
  const around = ts.findAncestor(
    name.parent,
    (node) => !ts.isQualifiedName(node) && !ts.isLiteralTypeNode(node),
  );
  if (!around || !(ts.isTypeQueryNode(around) || ts.isIndexedAccessTypeNode(around))) return undefined;
  let type: ts.TypeNode = around;
  while (ts.isTypeNode(type.parent) && derivesFrom(type.parent, type)) type = type.parent;
  return type;
}
