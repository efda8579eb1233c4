// Imports are found with a tokenizer, because this runs in the main process on text that may not compile.
// Deep nesting crashes Vite's native parser, and can take Babel exponential time. A tokenizer does not recurse.
import tokenize from "js-tokens";

export interface Import {
  specifier: string;
  /** The offset of the specifier, after its opening quote. */
  start: number;
}

interface Search {
  /** Matches a string with its quotes, and captures the specifier second. */
  specifier: RegExp;
  /** Matches the last four tokens before the string, joined by spaces. */
  before: RegExp;
  /** No specifier starts later. Most files have their imports at the top, so most text is never tokenized. */
  end: number;
}

const MOST_IMPORTS_PER_FILE = 100;
const NOT_CODE = /Comment|WhiteSpace|LineTerminator/;

function findImports(text: string, jsx: boolean, search: Search): Import[] {
  const found: Import[] = [];
  const before: string[] = [];
  let offset = 0;
  for (const { type, value } of jsx ? tokenize(text, { jsx }) : tokenize(text)) {
    if (offset > search.end || found.length === MOST_IMPORTS_PER_FILE) break;
    // The tokenizer takes the type parameter of `<T,>(x: T) => x` for a tag.
    if (type === "JSXInvalid") return findImports(text, false, search);
    const specifier = search.specifier.exec(value)?.[2];
    if (specifier && search.before.test(before.join(" "))) found.push({ specifier, start: offset + 1 });
    if (!NOT_CODE.test(type) && before.push(value) > 4) before.shift();
    offset += value.length;
  }
  return found;
}

/** The relative paths that the code imports, re-exports, requires or mocks, in order. */
export function relativeImports(text: string, jsx: boolean): Import[] {
  return findImports(text, jsx, {
    specifier: /^(["'`])(\.\.?(?:[\\/].{0,300})?)\1$/,
    before: /(?<!\. )(?<!\S)(from|import|(import|require|(vi|jest|require) \. \w+) \()$/,
    end: Math.max(...['".', "'.", "`."].map((opening) => text.lastIndexOf(opening))),
  });
}

/**
 * The packages and aliases, such as "@/lib/queue.js", that the code imports, re-exports or requires, in order.
 * Mocks are left out, since `vi.mock("fs")` looks just like `vi.stubEnv("HOME")`.
 */
export function bareImports(text: string, jsx: boolean): string[] {
  const last = [...text.matchAll(/\b(?:from|import|require)[\s(]*["']/g)].at(-1);
  return findImports(text, jsx, {
    specifier: /^(["'])([^.].{0,300})\1$/,
    before: /(?<!\. )(?<!\S)(from|import|(import|require) \()$/,
    end: last ? last.index + last[0].length : -1,
  }).map(({ specifier }) => specifier);
}
