import { posix } from "node:path";
import { fold } from "../names.js";

// A pattern is enough here, and keeps the compiler out of this process: only paths that name a file are changed.
const RELATIVE_IMPORT =
  /^[ \t]*\/\/.*|(\b(?:from|import|import\s*\(|vi\.\w+\s*\()\s*)(["'])(\.\.?(?:[\\/][^"'\n]{0,300})?)\2/gm;
const MOST_IMPORTS_MENDED = 100;
const LEFT_OFF_ENDINGS = [".ts", ".js", ".d.ts", ".mts", ".mjs", ".json", "/index.ts", "/index.js"];
const SCRIPT_EXTENSION = /(?:\.d)?\.([cm]?)[jt]s$/i;

/** Each once. */
export function importsIn(text: string): string[] {
  const specifiers = [...text.matchAll(RELATIVE_IMPORT)].flatMap((match) => match[3] ?? []);
  return [...new Set(specifiers)].slice(0, MOST_IMPORTS_MENDED);
}

export function replaceImports(text: string, replacements: ReadonlyMap<string, string>): string {
  return text.replace(RELATIVE_IMPORT, (whole, before?: string, quote?: string, specifier?: string) =>
    specifier === undefined ? whole : `${before}${quote}${replacements.get(specifier) ?? specifier}${quote}`,
  );
}

/** The paths that an import may mean, in the order in which the compiler tries them. */
export function meaningsOf(specifier: string, importer: string): string[] {
  const base = posix.join(posix.dirname(importer), specifier).replace(/\/$/, "");
  const typed = [".$1ts", ".d.$1ts"].map((ending) => base.replace(/\.([cm]?)js$/i, ending));
  return [...typed, base, ...LEFT_OFF_ENDINGS.map((ending) => base + ending)];
}

/** Finds files as Windows would: whatever the letter case, and with either kind of slash. */
export class PathIndex<Value> {
  readonly #values: Map<string, Value>;

  constructor(entries: readonly (readonly [path: string, value: Value])[]) {
    this.#values = new Map(entries.map(([path, value]) => [fold(path), value]));
  }

  resolve(specifier: string, importer: string): Value | undefined {
    const meanings = meaningsOf(specifier.replace(/\\+/g, "/"), importer).map(fold);
    return meanings.map((path) => this.#values.get(path)).find((value) => value !== undefined);
  }
}

/** The path from `importer` to `target`, ending in the same way as `model`: in .js, in .ts or in nothing. */
export function specifierFor(target: string, importer: string, model: string): string {
  const relative = posix.relative(`/${posix.dirname(importer)}`, `/${target}`);
  const specifier = relative.startsWith("../") ? relative : `./${relative}`;
  if (/\.[cm]?ts$/i.test(model)) return specifier;
  return specifier.replace(SCRIPT_EXTENSION, SCRIPT_EXTENSION.test(model) ? ".$1js" : "");
}
