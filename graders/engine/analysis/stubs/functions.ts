import { isJavaScript } from "../../model/languages.js";
import { ts } from "../compiler.js";
import { isPublicMember, nameOf, nodesOf } from "../declarations.js";
import { contains, type Splice } from "../splice.js";
import type { Draft } from "./draft.js";
import { fits, type Layout } from "./layout.js";
import { isPlainValue } from "./plain-values.js";

const PLACEHOLDERS: Record<string, string> = { string: '""', number: "0", boolean: "false" };
export const KEEPS_USED: string = "// This only keeps the compiler from calling them unused.";

/** A function to turn into a stub, and its name for the stub's messages. */
export interface StubTarget {
  code: ts.FunctionLikeDeclaration;
  /** Such as `Queue.take`. */
  symbol: string;
  isDocumented: boolean;
}

export function isFunction(node: ts.Node): node is ts.FunctionLikeDeclaration {
  return ts.isFunctionLike(node) && "body" in node;
}

export function isInJavaScript(node: ts.Node): boolean {
  return isJavaScript(node.getSourceFile().fileName);
}

function hasComputedDefault(parameter: ts.ParameterDeclaration, draft: Draft): boolean {
  return nodesOf(parameter).some(
    (node) =>
      (ts.isParameter(node) || ts.isBindingElement(node)) &&
      node.initializer &&
      (draft.choices.imported || !isPlainValue(node.initializer, draft)),
  );
}

/** In an imported project, a default value is part of the solution. A pattern keeps its names. */
function withoutDefaults(parameter: ts.ParameterDeclaration, isLast: boolean, draft: Draft): Splice[] {
  const { name, initializer, type, end } = parameter;
  const splices = nodesOf(name)
    .filter(ts.isBindingElement)
    .filter((each) => each.initializer)
    .map((each): Splice => ({ start: each.name.end, end: each.end, text: "" }))
    .filter((each, _, all) => !all.some((other) => other !== each && contains(other, each)));
  if (!initializer || initializer.getText() === "{}") return splices;
  if (isInJavaScript(parameter)) return [...splices, { start: name.end, end, text: "" }];
  const typeText = type
    ? draft.copy(type)
    : draft.typeText(draft.checker.getTypeAtLocation(parameter), parameter);
  const mark = isLast
    ? `?: ${typeText}`
    : `: ${typeText.includes("=>") ? `(${typeText})` : typeText} | undefined`;
  return [{ start: name.getStart(), end, text: (ts.isIdentifier(name) ? name.text : "options") + mark }];
}

function writeParameter(parameter: ts.ParameterDeclaration, draft: Draft): string {
  const { name, initializer, type, parent } = parameter;
  const splices: Splice[] = [];
  if (
    !isPublicMember(parameter) &&
    !draft.choices.kept.has(parameter) &&
    draft.needOf(parameter) !== "working"
  ) {
    splices.push({ start: parameter.getStart(), end: name.getStart(), text: "" });
  }
  if (hasComputedDefault(parameter, draft)) {
    const position = parent.parameters.indexOf(parameter);
    const isLast = parent.parameters
      .slice(position)
      .every((each) => each.initializer ?? each.questionToken ?? each.dotDotDotToken);
    if (draft.choices.imported)
      return draft.copy(parameter, [...splices, ...withoutDefaults(parameter, isLast, draft)]);
    const typeText = type
      ? draft.copy(type)
      : draft.typeText(draft.checker.getTypeAtLocation(parameter), parent);
    const mark = isLast ? `?: ${typeText}` : `: ${typeText}${initializer ? " | undefined" : ""}`;
    const text = `${ts.isIdentifier(name) ? name.text : "options"}${mark}`;
    splices.push({ start: name.getStart(), end: parameter.end, text });
  }
  return draft.copy(parameter, splices);
}

function inferredReturnType(code: ts.FunctionLikeDeclaration, draft: Draft): string {
  const isSettled =
    code.type ??
    (isInJavaScript(code) ||
      ts.isConstructorDeclaration(code) ||
      ts.isSetAccessor(code) ||
      (ts.isExpression(code) && draft.checker.getContextualType(code)));
  const signature = isSettled ? undefined : draft.checker.getSignatureFromDeclaration(code);
  const at = draft.choices.imported ? (code.body ?? code) : code.parent;
  return signature ? `: ${draft.typeText(signature.getReturnType(), at)}` : "";
}

/** The parameter list, written anew if any of the signature has to change. */
function signatureSplices(
  code: ts.FunctionLikeDeclaration,
  body: ts.Node,
  draft: Draft,
  layout: Layout,
): Splice[] {
  const parameters = code.parameters.map((parameter) => writeParameter(parameter, draft));
  const returnType = inferredReturnType(code, draft);
  if (returnType === "" && parameters.every((text, index) => text === code.parameters[index]?.getText()))
    return [];

  const { text } = code.getSourceFile();
  const [open, close] = [ts.SyntaxKind.OpenParenToken, ts.SyntaxKind.CloseParenToken].map((kind) =>
    code.getChildren().find((child) => child.kind === kind),
  );
  const [start, end] = [(open ?? code.parameters[0] ?? code).getStart(), close?.end ?? code.parameters.end];
  const before = text.slice(text.lastIndexOf("\n", start) + 1, start);
  const after = `${text.slice(end, body.pos).split("\n")[0]} {`;
  const flat = `(${parameters.join(", ")})${returnType}`;
  const hasProperties = parameters.some((parameter) =>
    /^(public|protected|private|readonly) /.test(parameter),
  );
  const isFlat =
    parameters.length === 0 ||
    (parameters.length === 1 && flat.includes("\n")) ||
    (fits(before + flat + after) && !(hasProperties && parameters.length > 1));
  return [{ start, end, text: isFlat ? flat : `(${layout.broken(parameters)})${returnType}` }];
}

/** A subclass's constructor needs a `super` call to compile. Computed arguments become placeholders. */
function superCall(code: ts.FunctionLikeDeclaration, body: ts.Node, draft: Draft, layout: Layout): string[] {
  const call = nodesOf(body)
    .filter(ts.isCallExpression)
    .find(({ expression }) => expression.kind === ts.SyntaxKind.SuperKeyword);
  if (!call || !ts.isConstructorDeclaration(code)) return [];
  const values = call.arguments.map((value) => {
    const passed = ts.isSpreadElement(value) ? value.expression : value;
    const isPassedOn = code.parameters.some(
      (each) => each.name.getText() === passed.getText() && !hasComputedDefault(each, draft),
    );
    if (isPassedOn || (ts.isLiteralExpression(value) && !draft.choices.imported)) return value.getText();
    if (isInJavaScript(code)) return "undefined";
    const type = draft.checker.getContextualType(value);
    return (
      PLACEHOLDERS[type ? draft.checker.typeToString(type.getNonNullableType()) : ""] ?? "undefined as never"
    );
  });
  return [layout.call("super", values)];
}

/** A project's build may refuse a name that is never read. */
function refusesUnused(node: ts.Node, draft: Draft): boolean {
  const { noUnusedParameters, noUnusedLocals, checkJs } = draft.choices.imported?.options ?? {};
  return Boolean((noUnusedParameters || noUnusedLocals) && (checkJs || !isInJavaScript(node)));
}

/** The type parameters that the build would refuse, if only `text` is left to use them. */
export function unusedTypeParameters(
  node: ts.FunctionLikeDeclaration | ts.ClassLikeDeclaration,
  text: string,
  draft: Draft,
): string[] {
  const words = new Set(text.replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, "").split(/[^\w$]+/));
  const names = (node.typeParameters ?? []).map(({ name }) => name.text);
  return refusesUnused(node, draft) ? names.filter((name) => !words.has(name)) : [];
}

function parameterUses(code: ts.FunctionLikeDeclaration, draft: Draft): string[] {
  if (!refusesUnused(code, draft)) return [];
  const names = code.parameters.flatMap((parameter) => {
    const { name, initializer } = parameter;
    if (ts.isIdentifier(name)) return name.text === "this" ? [] : [name.text];
    if (initializer && initializer.getText() !== "{}" && !isInJavaScript(code)) return ["options"];
    return nodesOf(name)
      .filter(
        (node) =>
          ts.isBindingElement(node) &&
          ts.findAncestor(node.parent, (above) => ts.isParameter(above)) === parameter,
      )
      .flatMap((node) => nameOf(node as ts.BindingElement) ?? []);
  });
  const signature = [...code.parameters, code.type].map((part) => part?.getText()).join();
  names.push(...unusedTypeParameters(code, signature, draft).map((name) => `[] as ${name}[]`));
  return names.length === 0 ? [] : [`void [${names.join(", ")}]; ${KEEPS_USED}`];
}

/** The edits that turn a function into a stub. An overload's signature needs none. */
export function stubSplices(
  { code, symbol, isDocumented }: StubTarget,
  draft: Draft,
  layout: Layout,
): Splice[] {
  if (!code.body) return [];
  const { inner } = layout;
  const what = ts.isConstructorDeclaration(code)
    ? "the constructor"
    : symbol === "default" && draft.choices.imported
      ? "this function"
      : symbol.replace(/^[^.[]*(\.|(?=\[))/, "");
  const body = inner.lines([
    ...superCall(code, code.body, draft, inner),
    inner.comment([`TODO: write ${what}${isDocumented ? ", as described above" : ""}.`]),
    ...parameterUses(code, draft),
    inner.call("throw new Error", [inner.string(`${symbol} is not implemented`)]),
  ]);
  return [
    ...signatureSplices(code, code.body, draft, layout),
    { start: code.body.pos, end: code.body.end, text: ` ${layout.block(body)}` },
  ];
}
