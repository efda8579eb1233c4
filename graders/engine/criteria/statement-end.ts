// Finds where a statement ends with a tokenizer, because this runs in the main process on text that may not compile.
import tokenize from "js-tokens";

const NOT_CODE = /Comment|WhiteSpace|LineTerminator/;
/** After these, a brace opens a block. After any other sign or `return`, it opens an object. */
const BEFORE_BLOCK = /^(?!return$)([\w$]+|=>|[)\]>;{}])$/;
/** A line break ends no statement after the first of these, or before the second. */
const WANTS_MORE = /^(?!\+\+|--|!$)[-+*/%&|^<>=!?:.,]+$|^(await|new|typeof|instanceof|in|as|satisfies|else)$/;
const CONTINUES = /^(?!\+\+|--|!$)[-+*/%&|^<>=!?:.,([{]+$|^(instanceof|in|as|satisfies)$/;

/** The line on which the statement at a place ends, with or without a semicolon. Lines and columns count from 1. */
export function lastLineOfStatement(
  code: string,
  place: { line: number; column: number },
  jsx: boolean,
): number {
  /** For each open bracket, whether it is a block. */
  const open: boolean[] = [];
  /** The number of brackets around the statement, once the place has been reached. */
  let depth: number | undefined;
  let previous = { value: ";", line: 1 };
  let [line, column] = [1, 1];
  for (const { type, value } of jsx ? tokenize(code, { jsx }) : tokenize(code)) {
    const startLine = line;
    const parts = value.split("\n");
    line += parts.length - 1;
    column = (parts.length > 1 ? 1 : column) + (parts.at(-1)?.length ?? 0);
    if (NOT_CODE.test(type)) continue;
    const closes = type === "TemplateTail" || (type.endsWith("Punctuator") && ")]}".includes(value));
    if (depth === open.length) {
      const breaks = startLine > previous.line && !WANTS_MORE.test(previous.value) && !CONTINUES.test(value);
      if (previous.value === ";" || closes || breaks) break;
    }
    if (line > place.line || (line === place.line && column > place.column))
      depth ??= open.lastIndexOf(true) + 1;
    if (closes) open.pop();
    else if (type === "TemplateHead" || (type.endsWith("Punctuator") && "([{".includes(value)))
      open.push(value === "{" && type === "Punctuator" && BEFORE_BLOCK.test(previous.value));
    previous = { value, line };
  }
  return previous.line;
}
