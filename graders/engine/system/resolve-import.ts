import { posix } from "node:path";
import { allowsJsx, isDeclarationFile, isTypeScript, LANGUAGES, spellingsOf } from "../model/languages.js";

/** What an import may leave off: first the endings that TypeScript tries, then any other. */
const ADDED_ENDINGS = [spellingsOf(".ts"), LANGUAGES.map(({ ending }) => ending), [".d.ts"]];

export function isRelative(specifier: string): boolean {
  return /^\.\.?(\/|$)/.test(specifier);
}

/** The files that a path's own ending may mean: TypeScript, then JavaScript, then declarations. */
function filesNamedBy(target: string): string[] {
  const rank = (path: string): number =>
    (isTypeScript(path) ? 0 : 2) + (allowsJsx(path) === allowsJsx(target) ? 0 : 1);
  const code = isDeclarationFile(target) ? [] : spellingsOf(target).sort((a, b) => rank(a) - rank(b));
  return [...code, target, ...code.map((path) => path.replace(/\.\w+$/, ".d$&")).filter(isDeclarationFile)];
}

/**
 * The file that a relative import in `from` means, by TypeScript's "bundler" rules. It differs in two ways, so
 * that what runs in Vitest is found: code wins over a declaration file, and any ending may be left off.
 */
export function resolveImport(files: object, from: string, specifier: string): string | undefined {
  if (!isRelative(specifier)) return undefined;
  const target = posix.join(posix.dirname(from), specifier);
  const namesFolder = /(^|\/)\.{0,2}$/.test(specifier);
  const stems = [...(namesFolder ? [] : [target]), posix.join(target, "index")];
  const added = ADDED_ENDINGS.flatMap((endings) => stems.flatMap((stem) => endings.map((end) => stem + end)));
  return [...(namesFolder ? [] : filesNamedBy(target)), ...added].find((path) => Object.hasOwn(files, path));
}
