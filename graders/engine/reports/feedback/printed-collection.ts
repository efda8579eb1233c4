// Reads a list, set or map back from the text that a runner printed for it. Only that text is stored.

export interface Collection {
  kind: "list" | "set" | "map";
  /** Each on one line, and spaced alike whichever runner printed it. */
  items: string[];
}

/** The ways in which Node, the test frameworks and code itself write each kind. */
const FORMS: readonly (readonly [Collection["kind"], RegExp])[] = [
  ["list", /^(?:\w*Array(?:\(\d+\))? )?\[(.*)\]$/s],
  ["set", /^Set(?:\(\d+\))? \{(.*)\}$/s],
  ["set", /^new Set\((?:\[(.*)\])?\)$/s],
  ["map", /^Map(?:\(\d+\))? \{(.*)\}$/s],
];
const TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`|\s+|=>|[^]/gs;
/** What a printer writes where it has left something out, so that equal text no longer means equal values. */
const LEFT_OUT = /\.\.\. \d+ more|…|\[[A-Z]\w*\]|<\d+ empty items?>/;
const CLOSING: Record<string, string> = { "[": "]", "{": "}", "(": ")" };

/** The tokens between the separators that lie outside all brackets. Undefined if the brackets or quotes do not match. */
function split(text: string, separator: string): string[][] | undefined {
  const parts: string[][] = [[]];
  const open: string[] = [];
  for (const token of text.match(TOKEN) ?? []) {
    const closing = CLOSING[token];
    if (/^["'`]$/.test(token) || (/^[\]})]$/.test(token) && open.pop() !== token)) return undefined;
    if (closing) open.push(closing);
    if (token === separator && open.length === 0) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return open.length === 0 ? parts : undefined;
}

/** Drops the line breaks, padding and trailing commas that depend on how long the whole value was. */
function onOneLine(tokens: readonly string[]): string {
  const isSpace = (token: string | undefined): boolean => token?.trim() === "";
  return tokens
    .map((token, index) => {
      const next = tokens[index + (isSpace(tokens[index + 1]) ? 2 : 1)];
      if (token === "," && (next === "]" || next === "}")) return "";
      if (!isSpace(token)) return token;
      return tokens[index - 1] === "[" || next === "]" ? "" : " ";
    })
    .join("")
    .trim();
}

/** Undefined for any other value, and for one that was not printed whole. */
export function readCollection(text: string): Collection | undefined {
  const [kind, form] = FORMS.find(([, each]) => each.test(text)) ?? [];
  const parts = form && split(form.exec(text)?.[1] ?? "", ",");
  if (!kind || !parts) return undefined;
  // A printer indents what it wraps, so this is a text of several lines that happens to be in brackets.
  if (/\n[^\s\]}]/.test(text)) return undefined;
  const unquoted = parts.flat().filter((token) => !/^["'`]/.test(token));
  if (LEFT_OUT.test(unquoted.join(""))) return undefined;
  return { kind, items: parts.map(onOneLine).filter((item) => item !== "") };
}

/** The key and the value of one item of a map. */
export function readEntry(item: string): [key: string, value: string] {
  const [key = [], value = []] = split(item, "=>") ?? [];
  return [onOneLine(key), onOneLine(value)];
}
