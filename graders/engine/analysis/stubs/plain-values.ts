import { ts } from "../compiler.js";
import { initialValueOf, nodesOf } from "../declarations.js";
import { pathOf } from "../symbols.js";
import type { Draft } from "./draft.js";

function isStudentsWork(declaration: ts.Node, { choices }: Draft): boolean {
  const path = pathOf(declaration.getSourceFile());
  const isKept = ts.findAncestor(declaration, (node) => choices.kept.has(node)) !== undefined;
  return choices.source.has(path) && !choices.wholeFiles.has(path) && !isKept;
}

/** `TABLE.x` and `Object.keys(TABLE)` use a part of a private table, but would put all of it in the template. */
function isPartOfPrivateTable(name: ts.MemberName, draft: Draft): boolean {
  const use = ts.isPropertyAccessExpression(name.parent) && name.parent.name === name ? name.parent : name;
  const { parent } = use;
  const isPartial =
    ts.isPropertyAccessExpression(parent) ||
    ts.isElementAccessExpression(parent) ||
    ts.isCallExpression(parent);
  const isTable = (): boolean => (draft.checker.getTypeAtLocation(use).flags & ts.TypeFlags.Object) !== 0;
  return (
    isPartial &&
    draft.isPrivate(name) &&
    !draft.declarationsBehind(name).some(ts.isEnumDeclaration) &&
    isTable()
  );
}

function isPlainName(name: ts.MemberName, draft: Draft, seen: readonly ts.Node[]): boolean {
  if (isPartOfPrivateTable(name, draft)) return false;
  return draft.declarationsBehind(name).every((declaration) => {
    if (!isStudentsWork(declaration, draft) || seen.includes(declaration)) return true;
    if (ts.isClassLike(declaration)) return !ts.isNewExpression(name.parent);
    if (ts.isVariableDeclaration(declaration) || ts.isPropertyDeclaration(declaration)) {
      const value = initialValueOf(declaration);
      return value !== undefined && isPlainValue(value, draft, [...seen, declaration]);
    }
    return !ts.isFunctionLike(declaration);
  });
}

/** Whether a value is only data, so that it reveals no solution code and calls no stub when it is loaded. */
export function isPlainValue(value: ts.Expression, draft: Draft, seen: readonly ts.Node[] = []): boolean {
  return nodesOf(value).every((node) => {
    if (ts.isMemberName(node)) return isPlainName(node, draft, seen);
    const isCode = "body" in node || ts.isClassExpression(node);
    return !isCode && node.kind !== ts.SyntaxKind.ThisKeyword;
  });
}
