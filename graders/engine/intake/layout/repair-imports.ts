import type { Files } from "../../model/files.js";
import { givenFiles } from "../../model/submission.js";
import { someOf, stemOf } from "../names.js";
import type { CodeFile } from "./code-files.js";
import { importsIn, meaningsOf, PathIndex, replaceImports, specifierFor } from "./imports.js";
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
    const asItLay = imported && layout.destinations.get(imported);
    const asItLies = index.resolve(specifier, path);
    if (!layout.site.isLoose) return asItLay ?? asItLies ?? index.resolve(specifier, layout.belowRoot(file));
    // Loose files were either written where they lie or taken out of their folders, and most often the latter.
    return asItLies ?? asItLay ?? byStem.get(stemOf(specifier));
  };
}

/** The graded files, with imports that are exact on every system. Lines stay where they were. */
export function repairImports(layout: Layout): { files: Files; notes: string[] } {
  const paths = [
    ...layout.graded.keys(),
    ...Object.keys({ ...givenFiles(layout.material), ...layout.material.preTests }),
  ];
  const exists = new Set(paths);
  const targetOf = targetFinder(layout, paths);
  const files: Record<string, string> = {};
  const notes: string[] = [];
  for (const [path, file] of [...layout.graded].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const fixes = new Map<string, string>();
    for (const specifier of path.endsWith(".json") ? [] : importsIn(file.text)) {
      const target = targetOf(specifier, file, path);
      const reached = meaningsOf(specifier, path).find((meaning) => exists.has(meaning));
      if (target !== undefined && target !== reached)
        fixes.set(specifier, specifierFor(target, path, specifier));
    }
    files[path] = fixes.size === 0 ? file.text : replaceImports(file.text, fixes);
    const changes = [...fixes].map(([from, to]) => `"${from}" was read as "${to}"`);
    if (changes.length > 0) notes.push(`In ${path}, the import ${someOf(changes)}.`);
  }
  return { files, notes };
}
