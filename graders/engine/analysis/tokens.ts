import { ts } from "./compiler.js";
import { nodesOf } from "./declarations.js";
import type { Span } from "./splice.js";

const { SyntaxKind } = ts;

export interface Token extends Span {
  /** Equal for tokens that differ only in how they are written, such as `'a'` and `"a"`. */
  key: string;
}

const CLOSERS = [")", "]", "}", ">"];
/** In the text of a JSX element, `don't` opens no string and `https://` no comment. */
const PROSE =
  /(?!(?:case|return|from|import|in|of|typeof|throw|else|yield|await)')\p{L}+'\p{L}*|https?:\/\//uy;

function keyOf(scanner: ts.Scanner): string {
  switch (scanner.getToken()) {
    case SyntaxKind.StringLiteral:
    case SyntaxKind.NoSubstitutionTemplateLiteral:
      return JSON.stringify(scanner.getTokenValue());
    case SyntaxKind.NumericLiteral:
      return String(Number(scanner.getTokenValue()));
    default:
      return scanner.getTokenText();
  }
}

/** A formatter writes either `(x) =>` or `x =>`, so the first becomes one token. */
function foldArrowParameter(tokens: Token[]): void {
  const [open, name, close] = tokens.slice(-3);
  if (open?.key === "(" && name && close?.key === ")") {
    tokens.splice(-3, 3, { key: name.key, start: open.start, end: close.end });
  }
}

/** A scanner cannot tell a regular expression from a division, so it is told which ones the file has. */
function scan(text: string, regularExpressions: readonly string[]): Token[] {
  const scanner = ts.createScanner(ts.ScriptTarget.Latest, true, ts.LanguageVariant.Standard, text);
  const tokens: Token[] = [];
  const openBraces: ts.SyntaxKind[] = [];
  for (let kind = scanner.scan(); kind !== SyntaxKind.EndOfFileToken; kind = scanner.scan()) {
    const start = scanner.getTokenStart();
    PROSE.lastIndex = start;
    const [prose] = PROSE.exec(text) ?? [];
    if (prose) {
      tokens.push({ key: prose, start, end: start + prose.length });
      scanner.resetTokenState(start + prose.length);
      continue;
    }
    if (regularExpressions.some((literal) => text.startsWith(literal, start))) scanner.reScanSlashToken();
    else if (text.startsWith(">=", start)) scanner.reScanGreaterToken();
    else if (kind === SyntaxKind.EqualsGreaterThanToken) foldArrowParameter(tokens);
    else if (kind === SyntaxKind.OpenBraceToken || kind === SyntaxKind.TemplateHead) openBraces.push(kind);
    else if (kind === SyntaxKind.CloseBraceToken && openBraces.pop() === SyntaxKind.TemplateHead) {
      const goesOn = scanner.reScanTemplateToken(false) === SyntaxKind.TemplateMiddle;
      if (goesOn) openBraces.push(SyntaxKind.TemplateHead);
    }
    tokens.push({ key: keyOf(scanner), start, end: scanner.getTokenEnd() });
  }
  return tokens;
}

function takesSemicolon(node: ts.Node): boolean {
  return (
    ts.isExpressionStatement(node) ||
    ts.isVariableStatement(node) ||
    ts.isReturnStatement(node) ||
    ts.isThrowStatement(node) ||
    ts.isBreakOrContinueStatement(node) ||
    ts.isPropertyDeclaration(node) ||
    ts.isImportDeclaration(node)
  );
}

/** A file's tokens, searched without regard to spacing, comments, quotes, trailing commas and semicolons. */
export class TokenizedFile {
  readonly tokens: readonly Token[];
  readonly #regularExpressions: string[];
  readonly #statementEnds: Set<number>;

  constructor(file: ts.SourceFile) {
    const nodes = nodesOf(file);
    this.#regularExpressions = nodes.filter(ts.isRegularExpressionLiteral).map(({ text }) => text);
    this.#statementEnds = new Set(nodes.filter(takesSemicolon).map(({ end }) => end));
    this.tokens = this.tokenize(file.text).flatMap((token) =>
      this.#statementEnds.has(token.end) && token.key !== ";"
        ? [token, { key: ";", start: token.end, end: token.end }]
        : [token],
    );
  }

  /** The tokens of a fragment of this file. */
  tokenize(fragment: string): Token[] {
    return scan(fragment, this.#regularExpressions);
  }

  /** The code as a string that is the same however the file is formatted. */
  normalised(): string {
    return this.tokens.flatMap(({ key }, index) => (this.#isOptional(index) ? [] : key)).join(" ");
  }

  find(fragment: string): Span[] {
    const wanted = this.tokenize(fragment);
    return this.tokens.flatMap((token, index) =>
      token.key === wanted[0]?.key ? (this.#matchAt(index, wanted) ?? []) : [],
    );
  }

  #matchAt(first: number, wanted: readonly Token[]): Span | undefined {
    let index = first;
    for (const { key } of wanted) {
      if (this.tokens[index]?.key !== key && this.#isOptional(index)) index++;
      if (this.tokens[index]?.key === key) index++;
      else if (key !== "," || !this.#isCloser(index)) return undefined;
    }
    const [start, end] = [this.tokens[first]?.start, this.tokens[index - 1]?.end];
    return start === undefined || end === undefined ? undefined : { start, end };
  }

  #isCloser(index: number): boolean {
    return CLOSERS.includes(this.tokens[index]?.key ?? "");
  }

  #isOptional(index: number): boolean {
    const token = this.tokens[index];
    if (token?.key === ";") return this.#statementEnds.has(token.end);
    return token?.key === "," && this.#isCloser(index + 1);
  }
}
