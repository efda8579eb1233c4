import jsTokens, { type JSXToken, type Token } from "js-tokens";
import { allowsJsx, classify } from "../../model/languages.js";
import { visibleText } from "../../model/safe-text.js";

export type Colour = "keyword" | "string" | "number" | "comment" | "type" | "call";

/** A part of one line that has one colour, or none. */
export interface Piece {
  text: string;
  colour?: Colour;
}

/** A longer file is data rather than code that a person wrote, and is shown in one colour. */
const MOST_CHARACTERS = 200_000;

const KEYWORDS = new Set(
  `abstract as async await break case catch class const continue debugger declare default delete do else enum export
  extends finally for from function if implements import in instanceof interface keyof let namespace new of override
  private protected public readonly return satisfies static super switch this throw try type typeof var while yield`.split(
    /\s+/,
  ),
);
const VALUES = new Set(["true", "false", "null", "undefined", "NaN", "Infinity"]);
const TYPES = new Set([
  "any",
  "bigint",
  "boolean",
  "never",
  "number",
  "object",
  "string",
  "symbol",
  "unknown",
  "void",
]);

function colourOfName(
  name: string,
  before: string | undefined,
  after: string | undefined,
): Colour | undefined {
  const isMember = before === "." || before === "?.";
  if (!isMember && KEYWORDS.has(name)) return "keyword";
  if (!isMember && VALUES.has(name)) return "number";
  if (!isMember && (TYPES.has(name) || /^[A-Z].*[a-z]/.test(name))) return "type";
  return after === "(" ? "call" : undefined;
}

function colourOf({ type, value }: Token | JSXToken, before?: string, after?: string): Colour | undefined {
  if (type === "IdentifierName" || type === "PrivateIdentifier") return colourOfName(value, before, after);
  if (type === "NumericLiteral") return "number";
  if (type === "JSXIdentifier") return "type";
  if (type.endsWith("Comment")) return "comment";
  return /String|Template|RegularExpression/.test(type) ? "string" : undefined;
}

function piecesOf(path: string, text: string): Piece[] {
  if (!classify(path) || text.length > MOST_CHARACTERS) return [{ text }];
  const tokens = [...(allowsJsx(path) ? jsTokens(text, { jsx: true }) : jsTokens(text))];
  return tokens.map((token, index) => ({
    text: token.value,
    colour: colourOf(token, tokens[index - 1]?.value, tokens[index + 1]?.value),
  }));
}

/** The lines of a file, in colours. It reads tokens and does not parse, so code with errors is coloured too. */
export function highlight(path: string, text: string): Piece[][] {
  let line: Piece[] = [];
  const lines = [line];
  for (const piece of piecesOf(path, visibleText(text.replace(/\n$/, "")))) {
    piece.text.split("\n").forEach((part, index) => {
      if (index > 0) lines.push((line = []));
      const last = line.at(-1);
      if (last && last.colour === piece.colour) last.text += part;
      else if (part) line.push({ text: part, colour: piece.colour });
    });
  }
  return lines;
}
