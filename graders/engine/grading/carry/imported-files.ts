import { posix } from "node:path";
import { importsIn } from "../../intake/layout/imports.js";
import type { Files } from "../../model/files.js";
import { allowsJsx } from "../../model/languages.js";
import { bareImports } from "../../system/find-imports.js";
import { resolveImport } from "../../system/resolve-import.js";

function importedBy(file: string, files: Files): string[] {
  const text = Object.hasOwn(files, file) ? (files[file] ?? "") : "";
  const relative = importsIn(file, text).flatMap(
    ({ specifier }) => resolveImport(files, file, specifier) ?? [],
  );
  // A project's aliases are not known here, so such an import is taken to mean every file of that name.
  const names = new Set(bareImports(text, allowsJsx(file)).map((specifier) => posix.parse(specifier).name));
  const aliased = Object.keys(files).filter((other) => {
    const { name, dir } = posix.parse(other);
    return names.has(name === "index" ? posix.basename(dir) : name);
  });
  return [...relative, ...aliased];
}

/** The files given, and all that they may import in any of the trees, however indirectly. */
export function reachedFrom(start: readonly string[], trees: readonly Files[]): Set<string> {
  const reached = new Set(start);
  for (const file of reached)
    for (const next of trees.flatMap((files) => importedBy(file, files))) reached.add(next);
  return reached;
}
