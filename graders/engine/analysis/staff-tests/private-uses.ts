import { ts } from "../compiler.js";
import { isPublicMember, nameOf, type Declaration } from "../declarations.js";
import { withoutWrappers } from "../rules/flow/syntax.js";
import { hasTag } from "../stubs/comments.js";

export interface PrivateUse {
  node: ts.Node;
  symbol: string;
}

/** A public member of a class in `template.empty` is not private: the handout may ask for it. */
function isPrivate({ node, owner }: Declaration): boolean {
  if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)) return false;
  const statement = ts.isVariableDeclaration(node) ? node.parent.parent : node;
  return hasTag(statement, "internal") || (owner !== undefined && !isPublicMember(node));
}

/** The declarations that this node of a test uses, also where a cast gets it past the compiler. */
function declarationsUsedBy(node: ts.Node, checker: ts.TypeChecker): readonly ts.Node[] {
  const declarationsOf = (symbol: ts.Symbol | undefined): ts.Declaration[] =>
    (symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)
      ?.declarations ?? [];
  const typeOf = (value: ts.Node): ts.Type =>
    checker.getTypeAtLocation(ts.isExpression(value) ? withoutWrappers(value) : value).getNonNullableType();
  const member = (holder: ts.Node | undefined, key: ts.Node | undefined): ts.Declaration[] =>
    holder && key && (ts.isMemberName(key) || ts.isStringLiteralLike(key))
      ? declarationsOf(typeOf(holder).getProperty(key.text))
      : [];
  const quoted = (key: ts.Node | undefined): ts.Node | undefined =>
    key && ts.isStringLiteralLike(key) ? key : undefined;

  if (ts.isPropertyAccessExpression(node)) return member(node.expression, node.name);
  if (ts.isElementAccessExpression(node)) return member(node.expression, quoted(node.argumentExpression));
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
    const { parent } = node.parent;
    return member(
      (ts.isVariableDeclaration(parent) && parent.initializer) || node.parent,
      node.propertyName ?? node.name,
    );
  }
  if (ts.isCallExpression(node) && /\bspyOn$/.test(node.expression.getText()))
    return member(node.arguments[0], quoted(node.arguments[1]));
  if (ts.isNewExpression(node))
    return typeOf(node.expression)
      .getConstructSignatures()
      .flatMap(({ declaration }) => declaration ?? []);
  if (ts.isImportSpecifier(node)) return declarationsOf(checker.getSymbolAtLocation(node.name));
  if (!ts.isClassElement(node) || !ts.isClassLike(node.parent) || ts.isConstructorDeclaration(node))
    return [];
  // A test's own subclass relies on each member that it overrides.
  const bases = node.parent.heritageClauses?.flatMap(({ types }) => types) ?? [];
  return bases.flatMap((base) =>
    declarationsOf(checker.getTypeAtLocation(base).getProperty(nameOf(node) ?? "")),
  );
}

/** The nodes of the tests that use a private declaration among those that the template leaves out. */
export function privateUses(
  nodes: readonly ts.Node[],
  leftOut: readonly Declaration[],
  checker: ts.TypeChecker,
): PrivateUse[] {
  const symbols = new Map<ts.Node, string>(
    leftOut.filter(isPrivate).map(({ node, symbol }) => [node, symbol]),
  );
  if (symbols.size === 0) return [];
  return nodes.flatMap((node) => {
    const [symbol] = declarationsUsedBy(node, checker).flatMap(
      (declaration) => symbols.get(declaration) ?? [],
    );
    return symbol === undefined ? [] : [{ node, symbol }];
  });
}
