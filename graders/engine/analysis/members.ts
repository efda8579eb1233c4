import type { Project } from "ts-morph";
import type { MemberState } from "../model/inspection.js";
import { closestWord } from "../model/wording.js";
import { commonJsExports, mayGainExports } from "./commonjs.js";
import { Node, ts } from "./compiler.js";
import {
  declarationsOf,
  hasModifier,
  initialValueOf,
  isPublicMember,
  nameOf,
  type Declaration,
} from "./declarations.js";
import type { TemplateDeclaration } from "./parsed-template.js";
import { sourceFilesOf } from "./source-files.js";
import {
  findSymbol,
  inheritanceChain,
  isClassNode,
  isStub,
  locationAt,
  locationOf,
  type ClassNode,
  type FoundSymbol,
} from "./symbols.js";
import { wrongExportOf } from "./wrong-exports.js";

type Status = Omit<MemberState, "symbol" | "file">;

const { ModifierFlags } = ts;

function extentOf(node: ts.Node): Pick<MemberState, "location" | "lastLine"> {
  return {
    location: locationOf(node),
    lastLine: node.getSourceFile().getLineAndCharacterOfPosition(node.end).line + 1,
  };
}

function present({ declaration, definition }: FoundSymbol, expected: Declaration): Status {
  // A class that the template leaves empty may stay so.
  const mayBeEmpty = ts.isClassLike(expected.node) && expected.node.members.length === 0;
  const isUnwritten =
    isStub(definition) && !(mayBeEmpty && isClassNode(definition) && definition.getMembers().length === 0);
  return { state: isUnwritten ? "stub" : "written", ...extentOf(declaration.compilerNode) };
}

function isStatic(node: ts.Declaration): boolean {
  return hasModifier(node, ModifierFlags.Static);
}

function isSameMember(node: ts.Declaration, expected: Declaration): boolean {
  return nameOf(node) === expected.name && isStatic(node) === isStatic(expected.node);
}

/** Methods are compared only with methods, so that a field `items` is not taken for a misspelt `item()`. */
function isCode(member: ts.Node): boolean {
  return ts.isFunctionLike(initialValueOf(member) ?? member);
}

function missing(expected: Declaration, candidates: readonly ts.Declaration[], fallback: Status): Status {
  const closest = closestWord(
    expected.name,
    candidates.flatMap((node) => nameOf(node) ?? []),
  );
  const node = candidates.find((candidate) => closest !== undefined && nameOf(candidate) === closest);
  if (!node) return fallback;
  const lookAlike = isStatic(node) && !isStatic(expected.node) ? `static ${closest}` : closest;
  return { state: "missing", lookAlike, ...extentOf(node) };
}

/** Members that are added while the code runs, or come from a base of unknown type, cannot be seen here. */
function mayGainMembers(owner: ClassNode): boolean {
  return inheritanceChain(owner).some(
    (node) =>
      node.getExtends()?.getExpression().getType().isAny() ||
      new RegExp(`\\b${node.getName()}\\.prototype\\b|\\bObject\\.(assign|definePropert\\w+)\\(this\\b`).test(
        node.getSourceFile().getFullText(),
      ),
  );
}

/** Rules out the compiler's false matches: members of `Object`, `#name` for `name`, and a wrong `static`. */
function isTheMember({ declaration }: FoundSymbol, expected: Declaration): boolean {
  const [node, holder] = [declaration.compilerNode as ts.Declaration, declaration.getParent()];
  if (Node.isInterfaceDeclaration(holder) && /^(Object|\w*Function)$/.test(holder.getName())) return false;
  return (
    !ts.isClassElement(node) ||
    (nameOf(node) !== `#${expected.name}` && isStatic(node) === isStatic(expected.node))
  );
}

class Comparison {
  constructor(
    private readonly project: Project,
    private readonly api: readonly TemplateDeclaration[],
  ) {}

  topLevel(expected: TemplateDeclaration): Status {
    const file = this.project.getSourceFile(`/${expected.file}`);
    const found = findSymbol(this.project, expected.symbol, expected.file, expected.isDefault);
    const wrong = file && !expected.isDefault ? wrongExportOf(file.compilerNode, expected) : undefined;
    if (file && found?.isExported && wrong?.kind !== "type-only") return present(found, expected);
    if (wrong) return { state: "not-exported", wrongExport: wrong.kind, ...extentOf(wrong.node) };
    if (found && expected.isDefault)
      return {
        state: "not-exported",
        wrongExport: "not-default",
        ...extentOf(found.declaration.compilerNode),
      };
    if (file && mayGainExports(file.compilerNode)) return { state: "written" };
    const unexported = found ?? findSymbol(this.project, expected.symbol);
    if (file && unexported)
      return { state: "not-exported", ...extentOf(unexported.declaration.compilerNode) };
    const candidates = (file ? [file] : sourceFilesOf(this.project))
      .flatMap(({ compilerNode }) => declarationsOf(compilerNode))
      .filter(({ owner, symbol }) => !owner && !this.#isOther(symbol, expected));
    const location = file && locationAt(file.compilerNode, 0);
    return missing(
      expected,
      candidates.map(({ node }) => node),
      { state: "missing", location },
    );
  }

  member(expected: TemplateDeclaration, className: string): Status {
    const owner = findSymbol(this.project, className, expected.file, expected.isDefault)?.definition;
    const found = findSymbol(this.project, expected.symbol, expected.file, expected.isDefault);
    if (found && isTheMember(found, expected)) return present(found, expected);
    if (!owner || !isClassNode(owner) || expected.name === "constructor" || mayGainMembers(owner))
      return { state: "written" };
    const candidates = inheritanceChain(owner)
      .flatMap(({ compilerNode }) => [...compilerNode.members])
      .filter((node) => !this.#isOther(`${className}.${nameOf(node)}`, expected))
      .filter((node) => isCode(node) === isCode(expected.node));
    const same = candidates.find((node) => isSameMember(node, expected));
    if (same) return { state: "written", ...extentOf(same) };
    return missing(expected, candidates, { state: "missing", location: locationOf(owner) });
  }

  /** A name that the template also requires is never suggested as a misspelling of another. */
  #isOther(symbol: string, expected: Declaration): boolean {
    return symbol !== expected.symbol && this.api.some((each) => each.symbol === symbol);
  }
}

function isInExportList(node: ts.Node, name: string): boolean {
  if (commonJsExports(node.getSourceFile()).some((each) => each.name === name)) return true;
  return node
    .getSourceFile()
    .statements.filter(ts.isExportDeclaration)
    .some(
      ({ exportClause }) =>
        exportClause &&
        ts.isNamedExports(exportClause) &&
        exportClause.elements.some((each) => each.name.text === name),
    );
}

/** Whether a test can use it: it is exported, is public, and exists at run time. */
function isPublic({ node, owner, name, isDefault }: Declaration & { isDefault: boolean }): boolean {
  if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)) return false;
  if (hasModifier(node, ModifierFlags.Ambient) || ts.isModuleDeclaration(node)) return false;
  if (!owner) return isDefault || hasModifier(node, ModifierFlags.Export) || isInExportList(node, name);
  const isOptional = "questionToken" in node && node.questionToken !== undefined;
  const isPlainlyNamed = /^[\p{ID_Continue}$]+$/u.test(name);
  return (
    isPublic({ ...owner, isDefault }) &&
    isPublicMember(node) &&
    isPlainlyNamed &&
    !isOptional &&
    !hasModifier(node, ModifierFlags.Abstract)
  );
}

/**
 * Says for each part of the template's public API whether it is written, a stub or missing. It does not report the
 * members of a missing class, or anything that seems missing from a file that does not parse.
 */
export function memberStates(
  project: Project,
  template: readonly TemplateDeclaration[],
  brokenFiles: readonly string[],
): MemberState[] {
  const api = template
    .filter(isPublic)
    .filter(
      ({ symbol, file }, index, all) =>
        all.findIndex((each) => each.symbol === symbol && each.file === file) === index,
    );
  const comparison = new Comparison(project, api);
  const absent = new Set<ts.Node>();
  return api.flatMap((expected) => {
    const { symbol, file, owner, node } = expected;
    if (owner && absent.has(owner.node)) return [];
    const status = owner ? comparison.member(expected, owner.name) : comparison.topLevel(expected);
    const isThere = status.state === "written" || status.state === "stub";
    if (!isThere) absent.add(node);
    if (status.state === "not-exported" && commonJsExports(node.getSourceFile()).length > 0)
      status.isCommonJs = true;
    return isThere || !brokenFiles.includes(file) ? [{ symbol, file, ...status }] : [];
  });
}
