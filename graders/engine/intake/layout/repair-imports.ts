import type { Files } from "../../model/files.js";
import { givenFiles } from "../../model/submission.js";
import { resolveImport } from "../../system/resolve-import.js";
import { someOf, stemOf } from "../names.js";
import type { CodeFile } from "./code-files.js";
import { PathIndex, replaceImports, specifierFor } from "./imports.js";
import type { Layout } from "./layout.js";

/** Finds the path, among those that will be in the workspace, that an import was meant to reach. */
function targetFinder(
  layout: Layout,
  paths: string[],
): (specifier: string, file: CodeFile, path: string) => string | undefined {
  const index = new PathIndex(paths.map((path) => [path, path] as const));
  const byStem = new Map(paths.toReversed().map((path) => [stemOf(path), path]));
  return (specifier, file, path) => {
    const imported = layout.graph.importsOf(file).find((found) => found.specifier === specifier)?.file;
    const beforeMove = imported && layout.destinations.get(imported);
    const afterMove = index.resolve(specifier, path);
    if (!layout.site.isLoose)
      return beforeMove ?? afterMove ?? index.resolve(specifier, layout.belowRoot(file));
    // Most loose files lost their folders in an upload, so their imports fit the paths after the move.
    return afterMove ?? beforeMove ?? byStem.get(stemOf(specifier));
  };
}

/** The graded files, with imports fixed to match the exact paths. Line numbers do not change. */
export function repairImports(layout: Layout): { files: Files; notes: string[] } {
  const paths = [
    ...layout.graded.keys(),
    ...Object.keys({
      ...givenFiles(layout.material),
      ...layout.material.preTests,
      ...layout.material.projectFiles,
    }),
  ];
  const workspace = Object.fromEntries(paths.map((path) => [path, true]));
  const targetOf = targetFinder(layout, paths);
  const files: Record<string, string> = {};
  const notes: string[] = [];
  for (const [path, file] of [...layout.graded].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const fixes = new Map<string, string>();
    for (const { specifier } of file.imports) {
      const target = targetOf(specifier, file, path);
      const reached = resolveImport(workspace, path, specifier);
      if (target !== undefined && target !== reached)
        fixes.set(specifier, specifierFor(target, path, specifier));
    }
    files[path] = replaceImports(file.text, file.imports, fixes);
    const changes = [...fixes].map(([from, to]) => `"${from}" was read as "${to}"`);
    if (changes.length > 0) notes.push(`In ${path}, the import ${someOf(changes)}.`);
  }
  return { files, notes };
}
