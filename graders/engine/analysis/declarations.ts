import { commonJsExports, DEFAULT_EXPORT, isPlainAssignment, requiredBy } from "./commonjs.js";
import { ts } from "./compiler.js";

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

/** `"use strict"` and the like. */
export function isDirective(node: ts.Node): boolean {
  return (
    ts.isExpressionStatement(node) &&
    ts.isStringLiteral(node.expression) &&
    node.expression.text.startsWith("use ")
  );
}

export function initialValueOf(node: ts.Node): ts.Expression | undefined {
  return ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node) ? node.initializer : undefined;
}

/** The `Component` of React's `memo(Component)` or `forwardRef(Component)`, which is still the same component. */
export function wrappedComponent(node: ts.Node): ts.Expression | undefined {
  const isWrapper =
    ts.isCallExpression(node) && /^(React\.)?(memo|forwardRef)$/.test(node.expression.getText());
  return isWrapper ? node.arguments[0] : undefined;
}

/** What an export or a variable stands for, without parentheses, casts and React's wrappers. */
export function valueOf(node: ts.Node): ts.Node {
  const inner =
    initialValueOf(node) ??
    wrappedComponent(node) ??
    (ts.isExportAssignment(node) ? node.expression : undefined) ??
    (ts.isPropertyAssignment(node) ? node.initializer : undefined) ??
    (isPlainAssignment(node) ? node.right : undefined);
  return inner ? valueOf(unwrap(inner)) : node;
}

/** What the file's default export, or all of its `module.exports`, stands for. */
export function defaultValueOf(file: ts.SourceFile): ts.Node | undefined {
  const node =
    commonJsExports(file).findLast(({ name }) => name === DEFAULT_EXPORT)?.node ??
    file.statements.find(
      (each) =>
        ts.isExportAssignment(each) ||
        declarationsIn(each).some((inner) => hasModifier(inner, ts.ModifierFlags.Default)),
    );
  return node && valueOf(node);
}

/** Exports whose code is written in place, such as `exports.area = () => …` and `export default () => …`. */
function exportedInPlace(file: ts.SourceFile): Declaration[] {
  const defaults = file.statements
    .filter(
      (each) => ts.isExportAssignment(each) || ts.isFunctionDeclaration(each) || ts.isClassDeclaration(each),
    )
    .filter((node) => ts.isExportAssignment(node) || !node.name)
    .map((node) => ({ name: DEFAULT_EXPORT, node }));
  return [...commonJsExports(file), ...defaults].flatMap(({ name: key, node }) => {
    const value = valueOf(node);
    const isCode = ts.isFunctionLike(value) || ts.isClassLike(value);
    if (ts.isIdentifier(value) || ts.isShorthandPropertyAssignment(value) || requiredBy(value)) return [];
    if (key === DEFAULT_EXPORT && !isCode) return [];
    const name = key === DEFAULT_EXPORT && isCode ? (value.name?.getText() ?? key) : key;
    return [{ symbol: name, name, node }];
  });
}

function declared(node: ts.Declaration, owner?: Declaration): Declaration[] {
  const name = nameOf(node);
  if (name === undefined) return [];
  return [{ symbol: owner ? `${owner.symbol}.${name}` : name, name, node, owner }];
}

function membersOf(owner: Declaration): Declaration[] {
  const body = valueOf(owner.node);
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
    .filter((node) => !requiredBy(initialValueOf(node)))
    .flatMap((node) => declared(node))
    .concat(exportedInPlace(file))
    .sort((a, b) => a.node.pos - b.node.pos)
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
