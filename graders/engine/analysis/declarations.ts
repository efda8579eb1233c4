import { ts } from "ts-morph";

/** A top-level declaration or a member of a class. Each overload counts as a declaration. */
export interface Declaration {
  /** `Queue`, `Queue.take`, `Queue.constructor`, `Queue.#items` or `area`. */
  symbol: string;
  name: string;
  node: ts.Declaration;
  /** The class of a member. */
  owner?: Declaration;
}

/** Parses one file without type checking, which is enough to list and edit its declarations. */
export function parse(path: string, text: string): ts.SourceFile {
  return ts.createSourceFile(`/${path}`, text, ts.ScriptTarget.Latest, true);
}

export function nameOf(node: ts.Declaration): string | undefined {
  if (ts.isConstructorDeclaration(node)) return "constructor";
  const name = ts.getNameOfDeclaration(node);
  if (name === undefined || ts.isObjectBindingPattern(name) || ts.isArrayBindingPattern(name))
    return undefined;
  return ts.isStringLiteral(name) ? name.text : name.getText();
}

export function hasModifier(node: ts.Declaration, flags: ts.ModifierFlags): boolean {
  return (ts.getCombinedModifierFlags(node) & flags) !== 0;
}

export function isPublicMember(node: ts.Declaration): boolean {
  return (
    !hasModifier(node, ts.ModifierFlags.NonPublicAccessibilityModifier) && !nameOf(node)?.startsWith("#")
  );
}

/** The expression inside any parentheses, `as` and `satisfies`. */
export function unwrap(value: ts.Expression): ts.Expression {
  const isWrapper =
    ts.isParenthesizedExpression(value) || ts.isAsExpression(value) || ts.isSatisfiesExpression(value);
  return isWrapper ? unwrap(value.expression) : value;
}

export function initialValueOf(node: ts.Node): ts.Expression | undefined {
  return ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node) ? node.initializer : undefined;
}

function declared(node: ts.Declaration, owner?: Declaration): Declaration[] {
  const name = nameOf(node);
  if (name === undefined) return [];
  return [{ symbol: owner ? `${owner.symbol}.${name}` : name, name, node, owner }];
}

function membersOf(owner: Declaration): Declaration[] {
  const value = initialValueOf(owner.node);
  const body = value ? unwrap(value) : owner.node;
  if (!ts.isClassLike(body)) return [];
  return body.members
    .flatMap((member): ts.Declaration[] => [
      member,
      ...(ts.isConstructorDeclaration(member)
        ? member.parameters.filter((parameter) => ts.isParameterPropertyDeclaration(parameter, member))
        : []),
    ])
    .flatMap((member) => declared(member, owner));
}

export function declarationsIn(statement: ts.Statement): readonly ts.Declaration[] {
  if (ts.isVariableStatement(statement)) return statement.declarationList.declarations;
  const isNamed =
    ts.isFunctionDeclaration(statement) ||
    ts.isClassDeclaration(statement) ||
    ts.isEnumDeclaration(statement) ||
    ts.isInterfaceDeclaration(statement) ||
    ts.isTypeAliasDeclaration(statement) ||
    ts.isModuleDeclaration(statement);
  return isNamed ? [statement] : [];
}

/** Lists a file's declarations in source order, with each class before its members. */
export function declarationsOf(file: ts.SourceFile): Declaration[] {
  return file.statements
    .flatMap(declarationsIn)
    .flatMap((node) => declared(node))
    .flatMap((declaration) => [declaration, ...membersOf(declaration)]);
}

/** Every node below and including `root`, parents first. */
export function nodesOf(root: ts.Node): ts.Node[] {
  const nodes: ts.Node[] = [];
  // This does not recurse, because a long chain of `+` is a tree deep enough to overflow the stack.
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    nodes.push(node);
    const children: ts.Node[] = [];
    node.forEachChild((child) => void children.push(child));
    for (const child of children.reverse()) pending.push(child);
  }
  return nodes;
}
