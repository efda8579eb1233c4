// The functions, classes and values of an imported project. Nobody chose what its template may show, so no value is kept.
import { assignedValue, exportingsIn, isPlainAssignment, requiredBy } from "../commonjs.js";
import { ts } from "../compiler.js";
import { hasModifier, nameOf, unwrap, valueOf, wrappedComponent } from "../declarations.js";
import { spanOf, type Splice } from "../splice.js";
import { commentsAbove, isDocComment, withoutTags } from "./comments.js";
import type { Draft } from "./draft.js";
import { isFunction, isInJavaScript, KEEPS_USED, stubSplices, unusedTypeParameters } from "./functions.js";
import type { Layout } from "./layout.js";
import { isShown } from "./members.js";
import { looseTypeText } from "./written-types.js";

/** The state of one statement or member while it is written. */
export interface Writing {
  draft: Draft;
  layout: Layout;
  isDocumented: boolean;
  /** What has lost its value. */
  blanks: string[];
}

/** Writes `node` with the splices that `edit` gives, under its doc comments and a TODO for each lost value. */
export function writeEdited(
  node: ts.Node,
  draft: Draft,
  layout: Layout,
  edit: (writing: Writing) => Splice[] | string,
): string {
  const docs = commentsAbove(node).filter(isDocComment).flatMap(withoutTags);
  const writing: Writing = { draft, layout, isDocumented: docs.length > 0, blanks: [] };
  const edited = edit(writing);
  const todos = writing.blanks.map((name) => layout.comment([`TODO: give ${name} its value.`]));
  return layout.lines([...docs, ...todos, typeof edited === "string" ? edited : draft.copy(node, edited)]);
}

/** Whether this value or variable becomes `module.exports`, to which the file adds further names. */
function takesExports(node: ts.Node): boolean {
  const exportings = exportingsIn(node.getSourceFile());
  const name = ts.isVariableDeclaration(node) ? node.name.getText() : undefined;
  const isWhole = exportings.some(
    (each) => each.name === undefined && (each.value === node || each.value.getText() === name),
  );
  return isWhole && exportings.length > 1;
}

export function noValue(at: ts.Node, { choices }: Draft): string {
  const value = takesExports(at) ? "{}" : "undefined";
  if (!isInJavaScript(at)) return `${value} as never`;
  return choices.imported?.options.checkJs ? `/** @type {any} */ (${value})` : value;
}

/** Whether the value only names something else of the source, which has a stub of its own. */
function isReference(value: ts.Expression, draft: Draft): boolean {
  const required = requiredBy(value);
  if (required) return required.text.startsWith(".");
  if (!ts.isIdentifier(value) && !ts.isPropertyAccessExpression(value)) return false;
  const declarations = draft.declarationsBehind(value);
  if (ts.isIdentifier(value)) return declarations.some((each) => draft.isInSource(each));
  // Any other object has lost its value, so reading from it would stop the file from loading.
  return draft
    .declarationsBehind(value.expression)
    .some((each) => ts.isSourceFile(each) && draft.isInSource(each));
}

function holdsCode(value: ts.Node, draft: Draft): boolean {
  const inner = valueOf(value);
  if (isFunction(inner) || ts.isClassLike(inner)) return true;
  if (ts.isObjectLiteralExpression(inner)) return inner.properties.some((each) => holdsCode(each, draft));
  const name = ts.isShorthandPropertyAssignment(inner) ? inner.name : inner;
  const declarations = ts.isIdentifier(name) ? draft.declarationsBehind(name) : [];
  return declarations.some(
    (each) => draft.isInSource(each) && (isFunction(valueOf(each)) || ts.isClassLike(valueOf(each))),
  );
}

/** Whether this is the `{}` of `const api = {}; api.add = () => …`. */
export function gainsMethods(value: ts.Node): boolean {
  const { parent } = value;
  if (!ts.isVariableDeclaration(parent) || value.getText() !== "{}") return false;
  return value
    .getSourceFile()
    .statements.some(
      (statement) =>
        ts.isExpressionStatement(statement) &&
        statement.getText().startsWith(`${parent.name.getText()}.`) &&
        isFunction(valueOf(statement.expression)),
    );
}

function writeProperty(
  node: ts.ObjectLiteralElementLike,
  prefix: string,
  draft: Draft,
  layout: Layout,
): string {
  if (ts.isSpreadAssignment(node)) return isReference(node.expression, draft) ? draft.copy(node) : "";
  const symbol = prefix + (nameOf(node) ?? "");
  return writeEdited(node, draft, layout, (writing) => {
    if (ts.isPropertyAssignment(node)) return valueSplices(node.initializer, symbol, writing);
    if (!ts.isShorthandPropertyAssignment(node)) return codeSplices(node, symbol, writing);
    return isReference(node.name, draft) ? [] : `${node.name.text}: ${noValue(node, draft)}`;
  });
}

/** An object with a stub for each of its functions, and no data. */
export function objectSplice(
  node: ts.ObjectLiteralExpression,
  prefix: string,
  { draft, layout }: Writing,
): Splice {
  const properties = node.properties
    .map((each) => writeProperty(each, prefix, draft, layout.inner))
    .filter(Boolean);
  const isFlat = !node.getText().includes("\n") && !properties.some((each) => each.includes("\n"));
  const content = isFlat ? ` ${properties.join(", ")} ` : layout.broken(properties);
  return { ...spanOf(node), text: properties.length === 0 ? "{}" : `{${content}}` };
}

/** The splices that leave a stub of the value. Undefined if it is only data, or is computed. */
export function keptValueSplices(
  written: ts.Expression,
  symbol: string,
  writing: Writing,
): Splice[] | undefined {
  const value = unwrap(written);
  if (isPlainAssignment(value)) {
    const inner = assignedValue(value);
    const splices = keptValueSplices(inner, symbol, writing);
    return splices && [{ start: value.getStart(), end: inner.getStart(), text: "" }, ...splices];
  }
  if (isFunction(value) || ts.isClassLike(value)) return codeSplices(value, symbol, writing);
  if (isReference(value, writing.draft)) return [];
  if (ts.isObjectLiteralExpression(value) && (gainsMethods(value) || holdsCode(value, writing.draft)))
    return [objectSplice(value, symbol === "default" ? "" : `${symbol}.`, writing)];
  const component = wrappedComponent(value);
  const splices = component && keptValueSplices(component, symbol, writing);
  return splices && [...splices, { start: component.end, end: value.end - 1, text: "" }];
}

export function valueSplices(value: ts.Expression, symbol: string, writing: Writing): Splice[] {
  const kept = keptValueSplices(value, symbol, writing);
  if (kept) return kept;
  writing.blanks.push(symbol === "default" ? "this export" : symbol);
  const { draft } = writing;
  const type = isInJavaScript(value) ? undefined : draft.checker.getTypeAtLocation(value);
  const cast = type ? ` as ${draft.noted(looseTypeText(type, value, draft.checker), value)}` : "";
  return [
    {
      ...spanOf(value),
      text:
        cast === " as any" ? noValue(value, draft).replace(" as never", cast) : noValue(value, draft) + cast,
    },
  ];
}

/** The annotation of a variable or field that has lost its value. */
export function annotationOf(
  node: ts.VariableDeclaration | ts.PropertyDeclaration | ts.BindingElement,
  draft: Draft,
): string {
  if (isInJavaScript(node)) return "";
  if (!ts.isBindingElement(node) && node.type) return `: ${draft.copy(node.type)}`;
  return `: ${draft.noted(looseTypeText(draft.checker.getTypeAtLocation(node), node, draft.checker), node)}`;
}

function fieldSplices(node: ts.PropertyDeclaration, symbol: string, writing: Writing): Splice[] {
  const kept = node.initializer && keptValueSplices(node.initializer, symbol, writing);
  if (kept) return kept;
  if (node.initializer) writing.blanks.push(node.name.getText());
  const { Static, Abstract, Ambient } = ts.ModifierFlags;
  const needsNoMark = isInJavaScript(node) || hasModifier(node, Static | Abstract | Ambient);
  const mark = node.questionToken ? "?" : needsNoMark ? "" : "!";
  return [{ start: node.name.end, end: node.end, text: `${mark}${annotationOf(node, writing.draft)};` }];
}

/** A decorator runs as the file is loaded, and is part of the solution. */
function decoratorSplices(node: ts.Node): Splice[] {
  const { text } = node.getSourceFile();
  return ((ts.canHaveDecorators(node) && ts.getDecorators(node)) || []).map((decorator) => ({
    start: decorator.getStart(),
    end: decorator.end + text.slice(decorator.end).search(/\S/),
    text: "",
  }));
}

function writeMember(node: ts.ClassElement, owner: string, draft: Draft, layout: Layout): string | undefined {
  // JavaScript marks what is private by an underscore or a tag.
  const isHelper = nameOf(node)?.startsWith("_") === true && isInJavaScript(node);
  const need = isShown(node, draft) && !isHelper ? "named" : draft.needOf(node);
  if (need === "working" || draft.choices.kept.has(node)) return draft.whole(node, layout);
  const symbol = `${owner}.${nameOf(node) ?? ""}`.replace(".[", "[");
  return (
    need &&
    writeEdited(node, draft, layout, (writing) =>
      ts.isPropertyDeclaration(node)
        ? [...decoratorSplices(node), ...fieldSplices(node, symbol, writing)]
        : codeSplices(node, symbol, writing),
    )
  );
}

/** A base class that a call makes, as a mixin is, would stop the file from loading. */
function baseSplices({ heritageClauses }: ts.ClassLikeDeclaration, draft: Draft): Splice[] {
  const base = heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.types[0]
    ?.expression;
  if (!base) return [];
  const isMade = (node: ts.Node): boolean => ts.isCallExpression(valueOf(node)) && !requiredBy(valueOf(node));
  const isComputed =
    isMade(base) || draft.declarationsBehind(base).some((each) => draft.isInSource(each) && isMade(each));
  const text = isInJavaScript(base) ? "Object" : "(Object as any)";
  return isComputed ? [{ ...spanOf(base), text }] : [];
}

/** The splices that turn a function or a class into a stub. */
export function codeSplices(code: ts.Node, given: string, writing: Writing): Splice[] {
  const { draft, layout, isDocumented } = writing;
  const ownName = ts.isFunctionLike(code) || ts.isClassLike(code) ? code.name?.getText() : undefined;
  const symbol = given === "default" ? (ownName ?? given) : given;
  if (isFunction(code))
    return [...decoratorSplices(code), ...stubSplices({ code, symbol, isDocumented }, draft, layout)];
  if (!ts.isClassLike(code)) return [];
  const content = ts.findAncestor(code, (node) => draft.choices.emptied.has(node))
    ? "// TODO: design and write this class."
    : layout.inner.sequence(code.members, (member) => writeMember(member, symbol, draft, layout.inner));
  const unused = unusedTypeParameters(
    code,
    [content, ...(code.heritageClauses ?? []).map((each) => each.getText())].join("\n"),
    draft,
  );
  const uses = unused.length > 0 ? [`protected unused?: [${unused.join(", ")}]; ${KEEPS_USED}`] : [];
  const body = {
    start: code.members.pos - 1,
    end: code.end,
    text: layout.block(layout.inner.lines([...uses, content].filter(Boolean))),
  };
  return [...decoratorSplices(code), ...baseSplices(code, draft), body];
}
