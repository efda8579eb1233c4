// The types that an imported project's stubs write out. An inferred type can hold the answers, or a name that is not in scope.
import { ts } from "../compiler.js";
import { nodesOf, parse } from "../declarations.js";
import { applySplices, spanOf, type Splice } from "../splice.js";

const PREFIX = "type T = ";
const ANY = "any";
const MOST_CHARACTERS = 200;
const JSX_ELEMENT = /(import\("[^"]*"\)\.|React\.)?JSX\.Element\b/g;

function rootOf(name: ts.EntityName): string {
  return ts.isIdentifier(name) ? name.text : rootOf(name.left);
}

/** Whether the part of a written type means something at `at`. */
function isInScope(node: ts.Node, at: ts.Node, checker: ts.TypeChecker): boolean {
  if (ts.isImportTypeNode(node))
    return /^"(react|\.\.?\/(?!.*\.packages\/).*)"$/.test(node.argument.getText());
  if (ts.isTypeQueryNode(node)) return false;
  if (!ts.isTypeReferenceNode(node)) return true;
  const meaning = ts.SymbolFlags.Type | ts.SymbolFlags.Namespace;
  const symbol = checker.resolveName(rootOf(node.typeName), at, meaning, false);
  // What a body declares is gone with it.
  return (
    symbol !== undefined &&
    !symbol.declarations?.some((each) => ts.findAncestor(each, ts.isBlock) !== undefined)
  );
}

function widened(node: ts.Node): Splice[] {
  if (!ts.isLiteralTypeNode(node) || node.literal.kind === ts.SyntaxKind.NullKeyword) return [];
  // In `Pick<User, "id">`, `User["id"]` and `import("react")` the string is a name.
  const holder = ts.findAncestor(node.parent, (above) => !ts.isUnionTypeNode(above));
  const isKey =
    holder &&
    (ts.isIndexedAccessTypeNode(holder) ||
      ts.isImportTypeNode(holder) ||
      /^(Pick|Omit)</.test(holder.getText()));
  const base = ts.isStringLiteral(node.literal)
    ? "string"
    : /^[tf]/.test(node.getText())
      ? "boolean"
      : "number";
  return isKey ? [] : [{ ...spanOf(node), text: base }];
}

/** The type with `string` and `number` for its literals, or `any` if it cannot be written at `at`. */
export function safeTypeText(type: ts.Type, at: ts.Node, checker: ts.TypeChecker): string {
  const flags = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseFullyQualifiedType;
  const text = checker.typeToString(type, at, flags).replace(JSX_ELEMENT, 'import("react").ReactElement');
  const fallback = text.startsWith("Promise<") ? `Promise<${ANY}>` : ANY;
  const nodes = nodesOf(parse("type.ts", PREFIX + text));
  if (!nodes.every((node) => isInScope(node, at, checker))) return fallback;
  const written = applySplices(PREFIX + text, nodes.flatMap(widened))
    .slice(PREFIX.length)
    .replace(/\b(string|number|boolean)( \| \1\b(?!\[))+/g, "$1")
    .replaceAll("; }", " }");
  return written.length > MOST_CHARACTERS ? fallback : written;
}

/** The keys of a table and the length of a list are part of the answer too. */
export function looseTypeText(type: ts.Type, at: ts.Node, checker: ts.TypeChecker): string {
  const item = checker.isTupleType(type) ? type.getNumberIndexType() : undefined;
  if (item) return `ReadonlyArray<${looseTypeText(item, at, checker)}>`;
  const text = safeTypeText(type, at, checker);
  return /^(Readonly<)?\{/.test(text) ? `Record<string, ${ANY}>` : /\{|\[\w/.test(text) ? ANY : text;
}
