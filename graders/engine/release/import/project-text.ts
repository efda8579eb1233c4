// What can be told of a project from the text of its files.
import path from "node:path";
import { importsIn } from "../../intake/layout/imports.js";
import type { Files } from "../../model/files.js";
import { allowsJsx } from "../../model/languages.js";
import { bareImports } from "../../system/find-imports.js";
import { resolveImport } from "../../system/resolve-import.js";

const ALIAS = /^(?:[@~#]\/?|@\w+\/)(.+)$/;

/** What a file imports other than by a relative path. */
export function packagesImportedBy(file: string, texts: Files): string[] {
  return bareImports(texts[file] ?? "", allowsJsx(file));
}

/** The project's files that `file` imports. An alias such as "@/cart" is taken to start at src/ or the root. */
export function filesImportedBy(file: string, texts: Files, all: object): string[] {
  const text = texts[file] ?? "";
  const relative = importsIn(file, text).map(({ specifier }) =>
    resolveImport(all, file, specifier.replace(/\?.*/, "")),
  );
  const aliased = packagesImportedBy(file, texts).map((specifier) => {
    const rest = ALIAS.exec(specifier)?.[1];
    return rest && (resolveImport(all, "", `./src/${rest}`) ?? resolveImport(all, "", `./${rest}`));
  });
  return [...new Set([...relative, ...aliased])].filter((each): each is string => Boolean(each));
}

/** `starts` and all that they import, directly or not. */
export function reachedFrom(starts: readonly string[], texts: Files, all: object): Set<string> {
  const reached = new Set(starts);
  for (const file of reached) for (const next of filesImportedBy(file, texts, all)) reached.add(next);
  return reached;
}

/** The project's files that are named, from its root, among some words or strings of a configuration. */
export function filesNamedIn(text: string, all: object): string[] {
  const words = text.replaceAll("<rootDir>", ".").match(/[\w.@/-]+/g) ?? [];
  return words.flatMap(
    (word) => (/[./]/.test(word) && resolveImport(all, "", `./${path.posix.normalize(word)}`)) || [],
  );
}
