// Imports are found with a tokenizer, because this runs in the main process on text that may not compile.
// Deep nesting crashes Vite's native parser, and can take Babel exponential time. A tokenizer does not recurse.
import { posix } from "node:path";
import tokenize from "js-tokens";
import { allowsJsx, classify, isJavaScript, isScript, spellingsOf } from "../../model/languages.js";
import { resolveImport } from "../../system/resolve-import.js";
import { fold, namesOf } from "../names.js";

export interface Import {
  specifier: string;
  /** The offset of the specifier, after its opening quote. */
  start: number;
}

const MOST_IMPORTS_PER_FILE = 100;
const RELATIVE_PATH = /^(["'`])(\.\.?(?:[\\/].{0,300})?)\1$/;
/** Matches the last four tokens before an import's path, joined by spaces. */
const BEFORE_PATH = /(?<!\. )(?<!\S)(from|import|(import|require|(vi|jest|require) \. \w+) \()$/;
const NOT_CODE = /Comment|WhiteSpace|LineTerminator/;

function findImports(text: string, jsx: boolean): Import[] {
  // Most files have their imports at the top, so most of their text is never tokenized.
  const end = Math.max(...['".', "'.", "`."].map((opening) => text.lastIndexOf(opening)));
  const found: Import[] = [];
  const before: string[] = [];
  let offset = 0;
  for (const { type, value } of jsx ? tokenize(text, { jsx }) : tokenize(text)) {
    if (offset > end || found.length === MOST_IMPORTS_PER_FILE) break;
    // The tokenizer takes the type parameter of `<T,>(x: T) => x` for a tag.
    if (type === "JSXInvalid") return findImports(text, false);
    const specifier = RELATIVE_PATH.exec(value)?.[2];
    if (specifier && BEFORE_PATH.test(before.join(" "))) found.push({ specifier, start: offset + 1 });
    if (!NOT_CODE.test(type) && before.push(value) > 4) before.shift();
    offset += value.length;
  }
  return found;
}

/** The relative paths that a file imports, re-exports, requires or mocks, in order. */
export function importsIn(path: string, text: string): Import[] {
  const names = namesOf(path).map(fold);
  return names.some(isScript) ? findImports(text, names.some(allowsJsx)) : [];
}

export function replaceImports(text: string, imports: Import[], fixes: ReadonlyMap<string, string>): string {
  let [fixed, end] = ["", 0];
  for (const { specifier, start } of imports) {
    fixed += text.slice(end, start) + (fixes.get(specifier) ?? specifier);
    end = start + specifier.length;
  }
  return fixed + text.slice(end);
}

/** Finds files as Windows would: whatever the letter case, and with either kind of slash. */
export class PathIndex<Value> {
  readonly #values: Record<string, Value>;

  constructor(entries: readonly (readonly [path: string, value: Value])[]) {
    this.#values = Object.fromEntries(entries.map(([path, value]) => [fold(path), value]));
  }

  resolve(specifier: string, importer: string): Value | undefined {
    const path = resolveImport(this.#values, fold(importer), fold(specifier).replace(/\\+/g, "/"));
    return path === undefined ? undefined : this.#values[path];
  }
}

/** The path from `importer` to `target`, ending in the same way as `model`: in .js, in .ts or in nothing. */
export function specifierFor(target: string, importer: string, model: string): string {
  const relative = posix.relative(`/${posix.dirname(importer)}`, `/${target}`);
  const specifier = relative.startsWith("../") ? relative : `./${relative}`;
  if (isJavaScript(fold(model)) && !isJavaScript(specifier))
    return spellingsOf(specifier).find(isJavaScript) ?? specifier;
  return isScript(fold(model)) || !isScript(specifier) ? specifier : (classify(specifier)?.stem ?? specifier);
}
