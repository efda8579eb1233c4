import type { ClassDeclaration, ClassExpression, Project, SourceFile } from "ts-morph";
import type { SourceLocation } from "../model/item.js";
import { shorten } from "../model/wording.js";
import { commonJsExports, DEFAULT_EXPORT, isPlainAssignment } from "./commonjs.js";
import { Node, ts } from "./compiler.js";
import { wrappedComponent } from "./declarations.js";
import { sourceFilesOf } from "./source-files.js";

export type ClassNode = ClassDeclaration | ClassExpression;

/** A file, class, function, constant or member of the project. */
export interface FoundSymbol {
  /** Where its name is declared. For an overloaded function, this is the declaration with the body. */
  declaration: Node;
  /** The class, function or initial value that the name stands for, else the declaration again. */
  definition: Node;
  /** A member counts as exported if its class is. */
  isExported: boolean;
}

const EXCERPT_MARGIN = 2;
const EXCERPT_WIDTH = 200;

/** The path in the submission, such as `src/Queue.ts`. The project's root is `/`. */
export function pathOf(file: ts.SourceFile): string {
  return file.fileName.replace(/^\//, "");
}

export function locationAt(file: ts.SourceFile, position: number): SourceLocation {
  const { line, character } = file.getLineAndCharacterOfPosition(position);
  const starts = file.getLineStarts();
  const first = Math.max(0, line - EXCERPT_MARGIN);
  const lines = starts
    .slice(first, line + EXCERPT_MARGIN + 1)
    .map((start, index) => file.text.slice(start, starts[first + index + 1]).replace(/\r?\n$/, ""))
    .map((text) => shorten(text, EXCERPT_WIDTH));
  return {
    file: pathOf(file),
    line: line + 1,
    column: character + 1,
    excerpt: { firstLine: first + 1, lines },
  };
}

export function locationOf(node: Node | ts.Node): SourceLocation {
  const inner = node instanceof Node ? node.compilerNode : node;
  return locationAt(inner.getSourceFile(), inner.getStart());
}

export function isClassNode(node: Node): node is ClassNode {
  return Node.isClassDeclaration(node) || Node.isClassExpression(node);
}

function bodyOf(node: ts.Node): ts.Node | undefined {
  return ts.isFunctionLike(node) && "body" in node ? node.body : undefined;
}

function implementationAmong(declarations: readonly Node[]): Node | undefined {
  return (
    declarations.find((node) => isClassNode(node) || bodyOf(node.compilerNode)) ??
    declarations.find((node) => Node.isVariableDeclaration(node)) ??
    declarations[0]
  );
}

function declarationBehind(symbol: ReturnType<Node["getSymbol"]>): Node | undefined {
  return implementationAmong((symbol?.getAliasedSymbol() ?? symbol)?.getDeclarations() ?? []);
}

/** The right side of `this.name = …` in the constructor of the field's class. */
function valueFromConstructor(field: Node & { getName(): string }): Node | undefined {
  const owner = field.getParent();
  const constructor = owner && isClassNode(owner) ? owner.getConstructors()[0] : undefined;
  for (const statement of constructor?.getStatements() ?? []) {
    const assignment = Node.isExpressionStatement(statement) ? statement.getExpression() : undefined;
    if (!Node.isBinaryExpression(assignment)) continue;
    const target = assignment.getLeft();
    const isOwn = Node.isPropertyAccessExpression(target) && Node.isThisExpression(target.getExpression());
    if (isOwn && target.getName() === field.getName()) return assignment.getRight();
  }
  return undefined;
}

/** Follows a name, a wrapper or a `bind` call one step towards the value that it refers to. */
function stepInward(node: Node): Node | undefined {
  if (Node.isPropertyDeclaration(node)) return node.getInitializer() ?? valueFromConstructor(node);
  if (Node.isVariableDeclaration(node) || Node.isPropertyAssignment(node)) return node.getInitializer();
  if (Node.isShorthandPropertyAssignment(node)) return declarationBehind(node.getValueSymbol());
  if (Node.isExportAssignment(node)) return node.getExpression();
  if (Node.isBinaryExpression(node))
    return isPlainAssignment(node.compilerNode) ? node.getRight() : undefined;
  const parent = node.getParent();
  // In JavaScript, the `a.b` of `a.b = value` declares `b`.
  if (Node.isBinaryExpression(parent) && parent.getLeft() === node) return parent;
  if (Node.isIdentifier(node) || Node.isPropertyAccessExpression(node))
    return declarationBehind(node.getSymbol());
  if (Node.isCallExpression(node)) {
    if (wrappedComponent(node.compilerNode)) return node.getArguments()[0];
    const callee = node.getExpression();
    const isBind = Node.isPropertyAccessExpression(callee) && callee.getName() === "bind";
    return isBind ? callee.getExpression() : undefined;
  }
  const isWrapper =
    Node.isParenthesizedExpression(node) || Node.isAsExpression(node) || Node.isSatisfiesExpression(node);
  return isWrapper ? node.getExpression() : undefined;
}

function definitionOf(declaration: Node): Node {
  const steps = new Set([declaration]);
  for (const step of steps) {
    if (isClassNode(step) || bodyOf(step.compilerNode)) return step;
    const next = stepInward(step);
    if (next) steps.add(next);
  }
  return [...steps][1] ?? declaration;
}

/** The class, then each class of the project that it inherits from. */
export function inheritanceChain(start: ClassNode): ClassNode[] {
  const chain = new Set([start]);
  for (const current of chain) {
    const parent = current.getExtends()?.getExpression();
    // Using the type also finds mixins, of which one `extends` can apply several.
    const type = parent?.getType();
    for (const part of type?.isIntersection() ? type.getIntersectionTypes() : [type]) {
      const base = declarationBehind(part?.getSymbol());
      if (base && isClassNode(base)) chain.add(base);
    }
  }
  return [...chain];
}

function findMember(owner: ClassNode, name: string): Node | undefined {
  if (name === "constructor") return inheritanceChain(owner).flatMap((node) => node.getConstructors())[0];
  const symbol = owner.getSymbol() ?? owner.getType().getSymbol();
  const sides = [symbol?.getDeclaredType(), symbol?.getTypeAtLocation(owner)];
  const member = sides.map((side) => side?.getProperty(name)).find((found) => found !== undefined);
  return declarationBehind(member) ?? owner.getMember(`#${name}`);
}

/** The declaration behind `exports.name`, or the export itself where its value is written in place. */
function commonJsExport(file: SourceFile, name: string): Node | undefined {
  const found = commonJsExports(file.compilerNode).findLast((each) => each.name === name);
  const node = found && file.getFirstDescendant(({ compilerNode }) => compilerNode === found.node);
  if (!node || !ts.isIdentifier(found.value)) return node;
  const inner = stepInward(node);
  return (Node.isIdentifier(inner) ? stepInward(inner) : inner) ?? node;
}

function findTopLevel(files: readonly SourceFile[], name: string): FoundSymbol | undefined {
  const checker = files[0]?.getProject().getTypeChecker();
  const exportOf = (file: SourceFile, key: string): Node | undefined => {
    const module = file.getSymbol();
    const whole = file.getExportAssignment((each) => each.isExportEquals());
    if (whole && key === DEFAULT_EXPORT) return whole;
    const symbols = module && checker?.getExportsOfModule(module);
    return (
      commonJsExport(file, key) ?? declarationBehind(symbols?.find((symbol) => symbol.getName() === key))
    );
  };
  const exported = (file: SourceFile): Node | undefined => exportOf(file, name);
  // A name that stands only in `module.exports = class Name {}` is not a variable.
  const inDefault = (file: SourceFile): Node | undefined => {
    const declaration = exportOf(file, DEFAULT_EXPORT);
    const definition = declaration && definitionOf(declaration);
    return definition && Node.hasName(definition) && definition.getName() === name ? declaration : undefined;
  };
  const local = (file: SourceFile): Node | undefined =>
    file.getClass(name) ?? file.getFunction(name) ?? file.getVariableDeclaration(name);
  for (const find of [exported, local, inDefault]) {
    for (const file of files) {
      const declaration = find(file);
      if (declaration)
        return { declaration, definition: definitionOf(declaration), isExported: find === exported };
    }
  }
  return undefined;
}

/**
 * Finds `Queue`, `Queue.take`, `Queue.constructor`, `area` or `src/Queue.ts`, in whatever style it is written.
 * With `home`, a path, only what that file exports or declares is found. Where `isDefault` says that the template
 * has it as its default export, the student may have given it any name.
 */
export function findSymbol(
  project: Project,
  symbol: string,
  home?: string,
  isDefault: boolean = false,
): FoundSymbol | undefined {
  const files = sourceFilesOf(project);
  const at = (path: string): SourceFile[] => files.filter((file) => pathOf(file.compilerNode) === path);
  const [file] = at(symbol);
  if (file || symbol.includes("/")) return file && { declaration: file, definition: file, isExported: true };
  const [name = "", member, ...rest] = symbol.split(".");
  const sameName = files.filter((file) => file.getBaseNameWithoutExtension() === name);
  const searched = home === undefined ? [...sameName, ...files] : at(home);
  const asDefault = isDefault ? findTopLevel(searched, DEFAULT_EXPORT) : undefined;
  const named = asDefault ? undefined : findTopLevel(searched, name);
  const outer = asDefault ?? (named && isDefault ? { ...named, isExported: false } : named);
  if (!outer || member === undefined) return outer;
  const declaration =
    rest.length === 0 && isClassNode(outer.definition) && findMember(outer.definition, member);
  return declaration ? { ...outer, declaration, definition: definitionOf(declaration) } : undefined;
}

export function isStubBody(body: ts.Node): boolean {
  if (!ts.isBlock(body)) return false;
  const first = body.statements.find((statement) => {
    const call = ts.isExpressionStatement(statement) ? statement.expression : undefined;
    // A stub may mark its parameters as used, with `void`.
    if (call && ts.isVoidExpression(call) && !ts.isCallExpression(call.expression)) return false;
    return !(call && ts.isCallExpression(call) && call.expression.kind === ts.SyntaxKind.SuperKeyword);
  });
  return first !== undefined && ts.isThrowStatement(first);
}

/** A function whose body only throws, a class with no members, or a class or file whose functions are all stubs. */
export function isStub(definition: Node): boolean {
  const roots = (isClassNode(definition) ? inheritanceChain(definition) : [definition]).map(
    (node) => node.compilerNode,
  );
  if (roots.every((node) => ts.isClassLike(node) && node.members.length === 0)) return true;
  const bodies: ts.Node[] = [];
  const pending: ts.Node[] = [...roots];
  for (const node of pending) {
    const body = bodyOf(node);
    if (body) bodies.push(body);
    else node.forEachChild((child) => void pending.push(child));
  }
  return bodies.length > 0 && bodies.every(isStubBody);
}
