import { InputError } from "../../model/errors.js";
import type { UseOf } from "../../model/rule-options.js";
import { didYouMean, listOf } from "../../model/wording.js";
import { ts } from "../compiler.js";
import { outerNameOf, type Codebase } from "./codebase.js";
import { CONSTRUCTS } from "./constructs.js";
import { framesFrom } from "./flow/frame.js";
import { isAccess, withWrappers } from "./flow/syntax.js";
import { AbstractObject } from "./flow/values.js";
import { problemAt, type Rule } from "./rule.js";
import { nodesInScope } from "./scope.js";

function refusal(path: string, why: string): InputError {
  return new InputError(`Correct "${path}" in the "forbidden" rule in rubric.json: ${why}`);
}

function propertyOf(owner: ts.Type, name: string, path: string): ts.Symbol {
  const property = owner.getProperty(name);
  if (property) return property;
  const names = owner.getProperties().map((symbol) => symbol.name);
  throw refusal(path, `there is no "${name}" there.${didYouMean(name, names)}`);
}

function ownDeclarations(path: string, code: Codebase): ts.Node[] {
  const symbols = code.templateDeclarations.map(({ symbol }) => symbol);
  if (!symbols.includes(path))
    throw refusal(path, `the template has no such member.${didYouMean(path, symbols)}`);
  return code.find(path)?.declaration.getSymbol()?.compilerSymbol.declarations ?? [];
}

/** The declarations that a name stands for: the assignment's own, or else the language's. */
function declarationsOf(path: string, code: Codebase): ts.Node[] {
  const { checker } = code;
  if (code.templateDeclarations.some(({ symbol }) => symbol === outerNameOf(path)))
    return ownDeclarations(path, code);
  const [first = "", ...rest] = path.split(".");
  const global = (name: string, meaning: ts.SymbolFlags): ts.Symbol | undefined =>
    checker.resolveName(name, undefined, meaning, false);
  const root = global(first, ts.SymbolFlags.Value);
  if (!root) throw refusal(path, `neither the language nor the template has "${first}".`);
  const symbol = rest.reduce((owner, name) => propertyOf(checker.getTypeOfSymbol(owner), name, path), root);
  const readonly = rest[0] === "prototype" ? global(`Readonly${first}`, ts.SymbolFlags.Type) : undefined;
  const counterpart = readonly && checker.getDeclaredTypeOfSymbol(readonly).getProperty(symbol.name);
  return [...(symbol.declarations ?? []), ...(counterpart?.declarations ?? [])];
}

/** The symbol that a name or a string key stands for, where it is used as a value. */
function usedSymbol(name: ts.Identifier | ts.StringLiteralLike, code: Codebase): ts.Symbol | undefined {
  const { parent } = name;
  if (ts.isBindingElement(parent) && (parent.propertyName ?? parent.name) === name) {
    return code.checker.getTypeAtLocation(parent.parent).getProperty(name.text);
  }
  const isUse =
    isAccess(parent) ||
    ts.isShorthandPropertyAssignment(parent) ||
    !("name" in parent && parent.name === name);
  const isInType = ts.isPartOfTypeNode(name) || ts.isImportSpecifier(parent) || ts.isExportSpecifier(parent);
  return isUse && !isInType ? code.names.symbolOf(name) : undefined;
}

/** The compiler cannot resolve a method on `any`, so it counts unless the receiver is the student's object. */
function isHiddenByAny(name: ts.Node, code: Codebase): boolean {
  const access = withWrappers(name).parent;
  if (!isAccess(access) || access.expression === withWrappers(name)) return false;
  if (!(code.checker.getTypeAtLocation(access.expression).flags & ts.TypeFlags.Any)) return false;
  return !framesFrom(code.flow.modules)
    .flatMap(({ accesses }) => accesses.filter(({ node }) => node === access))
    .some(
      ({ target, key }) =>
        code.names.isMemberName(key) &&
        target.values.some((value) => value instanceof AbstractObject && value.kind === "object"),
    );
}

function usesOf(path: string, nodes: readonly ts.Node[], code: Codebase): ts.Node[] {
  const declarations = declarationsOf(path, code);
  const last = path.split(".").at(-1);
  return nodes.filter((node) => {
    if (!ts.isIdentifier(node) && !ts.isStringLiteralLike(node)) return false;
    // A name that is spelled differently can still be an import alias for it.
    if (node.text !== last && (path !== last || !ts.isIdentifier(node))) return false;
    const symbol = usedSymbol(node, code);
    if (symbol)
      return symbol.declarations?.some((declaration) => declarations.includes(declaration)) ?? false;
    return node.text === last && path.includes(".prototype.") && isHiddenByAny(node, code);
  });
}

function listed({ constructs = [], calls = [] }: UseOf<"forbidden">): string {
  return listOf([...constructs.map((construct) => CONSTRUCTS[construct].words), ...calls], "or");
}

export const forbidden: Rule<"forbidden"> = {
  title: (use) => `${use.in ?? "The code"} does not use ${listed(use)}`,
  advice: (use) => `Find a way that does without ${listed(use)}.`,
  check(use, code) {
    const nodes = nodesInScope(use.in, code);
    const constructs = (use.constructs ?? []).map((name) => CONSTRUCTS[name]);
    return [
      ...constructs.flatMap((construct) =>
        nodes
          .filter((node) => construct.matches(node))
          .map((node) => problemAt(node, `This uses ${construct.words}.`)),
      ),
      ...(use.calls ?? []).flatMap((path) =>
        usesOf(path, nodes, code).map((node) => problemAt(node, `This uses ${path}.`)),
      ),
    ];
  },
};
