import { requiredBy } from "../commonjs.js";
import { ts } from "../compiler.js";

export interface Token {
  kind: string;
  line: number;
}

const { SyntaxKind } = ts;

/** Spellings that a copier can swap without understanding the code. */
const SAME_AS = new Map([
  [SyntaxKind.PrivateIdentifier, SyntaxKind.Identifier],
  [SyntaxKind.NoSubstitutionTemplateLiteral, SyntaxKind.StringLiteral],
  [SyntaxKind.EqualsEqualsEqualsToken, SyntaxKind.EqualsEqualsToken],
  [SyntaxKind.ExclamationEqualsEqualsToken, SyntaxKind.ExclamationEqualsToken],
]);
/** These nodes give no token themselves, but their children do. */
const WRAPPERS = new Set([
  SyntaxKind.SourceFile,
  SyntaxKind.Block,
  SyntaxKind.ParenthesizedExpression,
  SyntaxKind.NonNullExpression,
  SyntaxKind.AsExpression,
  SyntaxKind.EmptyStatement,
  SyntaxKind.SemicolonClassElement,
  SyntaxKind.EndOfFileToken,
]);

function isLeftOut(node: ts.Node): boolean {
  if (ts.isJsxText(node)) return node.containsOnlyTriviaWhiteSpaces;
  if (ts.isVariableStatement(node))
    return node.declarationList.declarations.every(({ initializer }) => requiredBy(initializer));
  return ts.isImportDeclaration(node) || ts.isTypeNode(node) || ts.isModifier(node);
}

/**
 * The kinds of a file's syntax nodes, in order. Names, values, comments, layout and types are left out,
 * since changing those is how a copy is disguised.
 */
export function tokensOf(path: string, text: string, most: number): Token[] {
  const source = ts.createSourceFile(path, text, ts.ScriptTarget.Latest);
  const tokens: Token[] = [];
  // This does not recurse, because a long chain of operators would overflow the call stack.
  const waiting: ts.Node[] = [source];
  for (let node = waiting.pop(); node && tokens.length < most; node = waiting.pop()) {
    if (isLeftOut(node)) continue;
    if (!WRAPPERS.has(node.kind)) {
      const { line } = source.getLineAndCharacterOfPosition(node.getStart(source));
      tokens.push({ kind: SyntaxKind[SAME_AS.get(node.kind) ?? node.kind], line: line + 1 });
    }
    const children: ts.Node[] = [];
    ts.forEachChild(node, (child) => void children.push(child));
    for (const child of children.reverse()) waiting.push(child);
  }
  return tokens;
}
