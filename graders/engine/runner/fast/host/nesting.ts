// Vite's native parser crashes its whole process on very deep code, so the depth is first estimated from the tokens.
import tokenize from "js-tokens";
import { allowsJsx } from "../../../model/languages.js";
import { Unloadable } from "./rewriting.js";

const MOST_BRACKETS = 200;
/** Each operator or `else` in a chain puts the rest of it one level deeper. */
const MOST_LEVELS = 2000;
/** A function or a loop costs the compiler as much as several operators do. */
const LEVELS_OF: Record<string, number> = { "=>": 4, do: 4, while: 4, for: 4 };
const BRACKET_LEVELS = 4;
const OPERATOR_WORDS =
  /^(as|satisfies|in|instanceof|typeof|keyof|readonly|new|void|delete|await|yield|extends|while|for|do|else)$/;
const NOT_CODE = /Comment|WhiteSpace|LineTerminator/;

/** The unfinished statement or list item between one pair of brackets. */
interface Chain {
  levels: number;
  /** Commas between the angle brackets of a type end no item. */
  openAngles: number;
  /** The bracket that is open after it holds the condition of an `if` or a loop, whose body follows. */
  isInCondition?: boolean;
}

/** The line on which the text passes a limit, if it does. */
function lineTooDeep(text: string): number | undefined {
  const outer: Chain[] = [];
  let chain: Chain = { levels: 0, openAngles: 0 };
  let [outerLevels, line] = [0, 1];
  let [previous, previousLine, wasValue] = ["", 1, false];
  for (const { type, value } of tokenize(text)) {
    const startLine = line;
    if (value.includes("\n")) line += value.split("\n").length - 1;
    if (NOT_CODE.test(type)) continue;
    const isPunctuator = type === "Punctuator";
    const opens = type === "TemplateHead" || (isPunctuator && "([{".includes(value));
    const closes = type === "TemplateTail" || (isPunctuator && ")]}".includes(value));
    const isOperator = isPunctuator ? !closes : type.endsWith("Template") || OPERATOR_WORDS.test(value);
    // Without semicolons, a statement begins where a word follows a value on a new line.
    const isNewWord = !isPunctuator && (previous === "}" || (wasValue && startLine > previousLine));
    if ((previous === ";" || isNewWord) && value !== "else") chain = { levels: 0, openAngles: 0 };
    if (value === ",") chain.levels = Math.min(chain.levels, chain.openAngles);
    else if (isOperator && value !== ";") chain.levels += LEVELS_OF[value] ?? 1;
    if (isPunctuator && /^(<|>+)$/.test(value))
      chain.openAngles = Math.max(0, chain.openAngles + (value === "<" ? 1 : -value.length));
    if (opens) {
      outer.push({ ...chain, isInCondition: value === "(" && /^(if|while|for|with)$/.test(previous) });
      outerLevels += chain.levels + BRACKET_LEVELS;
      chain = { levels: 0, openAngles: 0 };
    } else if (closes && outer.length > 0) {
      chain = outer.pop() as Chain;
      outerLevels -= chain.levels + BRACKET_LEVELS;
    }
    if (outer.length > MOST_BRACKETS || outerLevels + chain.levels > MOST_LEVELS) return startLine;
    const endsValue = closes ? !chain.isInCondition : !isOperator || value === "++" || value === "--";
    [previous, previousLine, wasValue] = [value, line, endsValue];
  }
  return undefined;
}

/** A file is compiled once for each tree that holds it, so the last few that passed are not read again. */
const accepted = new Set<string>();
const MOST_REMEMBERED = 32;

export function refuseDeepNesting(file: string, text: string): void {
  // The slash of a closing tag would be read as the start of a regular expression, which hides the brackets after it.
  const code = allowsJsx(file) ? text.replace(/<\/|\/>/g, " >") : text;
  if (accepted.has(code)) return;
  if (accepted.size >= MOST_REMEMBERED) accepted.clear();
  const line = lineTooDeep(code);
  if (line === undefined) return void accepted.add(code);
  throw new Unloadable({
    kind: "refused",
    message: `Refused: the code is nested too deeply. The limit is ${MOST_BRACKETS} open brackets, or about ${MOST_LEVELS} operators in one statement.`,
    advice: "Split it into several statements, or use a loop or a table in place of the long chain.",
    location: { file, line },
  });
}
