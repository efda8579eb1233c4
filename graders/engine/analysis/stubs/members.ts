import { ts } from "../compiler.js";
import { hasModifier, initialValueOf, isPublicMember, nameOf, unwrap } from "../declarations.js";
import { spanOf, type Splice } from "../splice.js";
import { commentsAbove, hasTag, isDocComment, withoutTags } from "./comments.js";
import type { Draft } from "./draft.js";
import { isFunction, stubSplices } from "./functions.js";
import type { Layout } from "./layout.js";
import { isPlainValue } from "./plain-values.js";

const { ModifierFlags } = ts;

type Valued = ts.VariableDeclaration | ts.PropertyDeclaration;

/** Whether subclasses need this member in order to compile. */
function isNeededBySubclasses(member: ts.ClassElement, { checker }: Draft): boolean {
  if (ts.isConstructorDeclaration(member)) return hasModifier(member, ModifierFlags.Protected);
  const inherited = (checker.getTypeAtLocation(member.parent).getBaseTypes() ?? []).flatMap(
    (base) => base.getProperty(nameOf(member) ?? "")?.declarations ?? [],
  );
  return [member, ...inherited].some((declaration) => hasModifier(declaration, ModifierFlags.Abstract));
}

export function isShown(member: ts.ClassElement, draft: Draft): boolean {
  if (ts.isClassStaticBlockDeclaration(member) || ts.isSemicolonClassElement(member)) return false;
  return (isPublicMember(member) && !hasTag(member, "internal")) || isNeededBySubclasses(member, draft);
}

function classSplice(
  body: ts.ClassLikeDeclaration,
  name: string,
  isEmptied: boolean,
  draft: Draft,
  layout: Layout,
): Splice {
  const content = isEmptied
    ? "// TODO: design and write this class."
    : layout.inner.sequence(body.members, (member) => {
        const need = isShown(member, draft) ? "named" : draft.needOf(member);
        if (need === "working" || draft.choices.kept.has(member)) return draft.whole(member, layout.inner);
        return need && writeStub(member, [member], `${name}.`, draft, layout.inner);
      });
  return { start: body.members.pos - 1, end: body.end, text: layout.block(content) };
}

/** A field with no value needs a `!` to compile, unless a stub constructor, which throws, is meant to set it. */
function markOf(field: ts.PropertyDeclaration, draft: Draft): string {
  const written = field.questionToken ?? field.exclamationToken;
  if (written) return written.getText();
  if (hasModifier(field, ModifierFlags.Static | ModifierFlags.Abstract | ModifierFlags.Ambient)) return "";
  const hasConstructor = field.parent.members.some(
    (member) => ts.isConstructorDeclaration(member) && isShown(member, draft),
  );
  return hasConstructor && !field.initializer ? "" : "!";
}

/** A field or constant whose value is the student's to work out keeps only its name and type. */
function valueSplice(node: Valued, draft: Draft): Splice {
  const mark = ts.isPropertyDeclaration(node) ? markOf(node, draft) : "";
  const type = node.type
    ? draft.copy(node.type)
    : draft.typeText(draft.checker.getTypeAtLocation(node), node.parent);
  return {
    start: node.name.end,
    end: node.end - (node.getText().endsWith(";") ? 1 : 0),
    text: `${mark}: ${type}`,
  };
}

/** A `const` must have a value, so one whose value is left out becomes a `let`. */
function letSplices(node: ts.Node): Splice[] {
  const keyword = ts.isVariableStatement(node) && node.declarationList.getFirstToken();
  return keyword ? [{ ...spanOf(keyword), text: "let" }] : [];
}

/**
 * A statement or a class member with its code left to the student. `declarations` are those that it makes,
 * and `prefix` goes before their names.
 */
export function writeStub(
  node: ts.Node,
  declarations: readonly ts.Declaration[],
  prefix: string,
  draft: Draft,
  layout: Layout,
): string {
  const docs = commentsAbove(node).filter(isDocComment).flatMap(withoutTags);
  const todos: string[] = [];
  const splices = declarations.flatMap((declaration): Splice[] => {
    const symbol = (prefix + (nameOf(declaration) ?? "default")).replace(".[", "[");
    const value = initialValueOf(declaration);
    const code = value ? unwrap(value) : declaration;
    if (ts.isClassLike(code))
      return [classSplice(code, symbol, draft.choices.emptied.has(declaration), draft, layout)];
    if (isFunction(code)) return stubSplices({ code, symbol, isDocumented: docs.length > 0 }, draft, layout);
    if (!ts.isVariableDeclaration(declaration) && !ts.isPropertyDeclaration(declaration)) return [];
    if (value && isPlainValue(value, draft)) return [];
    if (value) todos.push(layout.comment([`TODO: give ${declaration.name.getText()} its value.`]));
    return [valueSplice(declaration, draft)];
  });
  const text = draft.copy(node, todos.length > 0 ? [...letSplices(node), ...splices] : splices);
  return text === node.getText() && !ts.isFunctionLike(node)
    ? draft.commented(node, text, layout)
    : layout.lines([...docs, ...todos, text]);
}
