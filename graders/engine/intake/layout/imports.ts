import { posix } from "node:path";
import { allowsJsx, classify, isJavaScript, isScript, spellingsOf } from "../../model/languages.js";
import { relativeImports, type Import } from "../../system/find-imports.js";
import { resolveImport } from "../../system/resolve-import.js";
import { fold, namesOf } from "../names.js";

/** The relative paths that a file imports, re-exports, requires or mocks, in order. */
export function importsIn(path: string, text: string): Import[] {
  const names = namesOf(path).map(fold);
  return names.some(isScript) ? relativeImports(text, names.some(allowsJsx)) : [];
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
