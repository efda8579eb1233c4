import { posix } from "node:path";
import { endsInPath, fold, folderOf, isCompiled, namesOf, stemOf } from "../../names.js";
import type { CodeFile } from "../code-files.js";
import { twoVersions, type Layout } from "../layout.js";
import { placeDuplicate } from "../place-sources.js";

/** How many of the folders just above the file are those above the target. */
function sharedFolders({ path }: CodeFile, target: string): number {
  const [own = [], wanted = []] = [path, target].map((each) => fold(each).split("/").reverse().slice(1));
  const differing = wanted.findIndex((folder, index) => folder !== own[index]);
  return differing < 0 ? wanted.length : differing;
}

function hasNameOf(file: CodeFile, target: string): boolean {
  return namesOf(file.path).some((name) => endsInPath(target, name));
}

/** Whether the file may be `target` in the wrong place. Any folder may have an index of its own. */
function mayBe(file: CodeFile, target: string, layout: Layout): boolean {
  const folder = folderOf(layout.belowRoot(file));
  const isInFolder = layout.site.isLoose
    ? endsInPath(folderOf(target), folder) || folder === ""
    : fold(folder) === fold(folderOf(target));
  return hasNameOf(file, target) && (isInFolder || stemOf(target) !== "index");
}

/** Places the files that are just where the template has them, but for letter case. */
export function placeInPlace(targets: readonly string[], layout: Layout): void {
  const byPath = new Map(targets.map((target) => [fold(layout.site.root + target), target]));
  for (const file of layout.unplaced) {
    const target = byPath.get(fold(file.path));
    if (target !== undefined) layout.put(file, target);
  }
}

/** Finds the other targets by their names among `files`, and settles second copies. */
export function placeByName(targets: readonly string[], files: readonly CodeFile[], layout: Layout): void {
  const inUse = layout.graph.reachedFrom(layout.graded.values());
  const inPlace = new Map(layout.graded);
  for (const file of files) {
    const named = targets.filter((target) => mayBe(file, target, layout));
    const [target] = named.sort(
      (a, b) =>
        sharedFolders(file, b) - sharedFolders(file, a) || Number(inPlace.has(a)) - Number(inPlace.has(b)),
    );
    if (target === undefined) continue;
    const chosen = inPlace.get(target);
    const found = layout.graded.get(target);
    if (chosen && !inUse.has(file)) placeDuplicate(file, target, chosen, layout);
    else if (!found) layout.put(file, target);
    else if (!chosen && !inUse.has(file)) {
      if (found.text !== file.text) throw twoVersions(target, found, file);
      layout.drop(file, target);
    }
  }
}

/** JavaScript or declarations that the compiler wrote from one of the submission's TypeScript files. */
export function compiledCopies(files: readonly CodeFile[]): Set<CodeFile> {
  const nameOf = ({ path }: CodeFile): string => fold(posix.basename(path)).replace(/(\.d)?\.\w+$/, "");
  const written = new Set(
    files.filter(({ path }) => /\.[cm]?tsx?$/i.test(path) && !isCompiled(path)).map(nameOf),
  );
  return new Set(files.filter((file) => isCompiled(file.path) && written.has(nameOf(file))));
}
