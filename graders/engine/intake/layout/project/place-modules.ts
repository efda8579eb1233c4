// Decides which further files of a submission belong to the student's source and tests.
import { posix } from "node:path";
import { isSourcePath, isTestFile, isTestPath, OWN_TESTS_FOLDER, testFilesOf } from "../../../model/files.js";
import { isDeclarationFile, isScript } from "../../../model/languages.js";
import { LIMITS } from "../../limits.js";
import { endsInPath, fold, folderOf, isInFolder, isTest, namesOf, stemOf } from "../../names.js";
import type { CodeFile } from "../code-files.js";
import type { Layout } from "../layout.js";
import { expectedSources } from "../sites.js";
import type { InstructorsFiles } from "./instructors-files.js";
import { mentionsIn } from "./mentions.js";
import { moduleOf } from "./roots.js";

/** Node's test runner and Vitest's type tests take these names too. */
const NAMED_AS_TEST = /(^|\/|[-_])test\.\w+$|(^|\/)test-[^/]*$|\.(test|spec)-d\.\w+$/i;

export interface Placing {
  layout: Layout;
  instructors: InstructorsFiles;
  /** Reads a file that is not code, once it is known to be needed. */
  load: (file: CodeFile) => Promise<void>;
}

function isCodeToRun({ path }: CodeFile): boolean {
  return namesOf(path).some((name) => isScript(fold(name)));
}

export function isForTests(file: CodeFile, layout: Layout): boolean {
  const path = layout.belowRoot(file);
  return isTest(path) || isTestPath(fold(path)) || NAMED_AS_TEST.test(path);
}

/** The deepest folder that holds all of these paths. */
function commonFolder(paths: readonly string[]): string {
  let folder = folderOf(paths[0] ?? "");
  while (!paths.every((path) => path.startsWith(folder))) folder = folderOf(folder.slice(0, -1));
  return folder;
}

/** The path with each folder spelt as the template spells it. */
function inTemplatesCase(path: string, { material }: Layout): string {
  const folders = Object.keys({ ...material.template, ...material.preTests }).flatMap((known) =>
    [...known.matchAll(/\//g)].map(({ index }) => known.slice(0, index + 1)),
  );
  const [folder = ""] = folders.filter((each) => isInFolder(path, each)).sort((a, b) => b.length - a.length);
  return folder + path.slice(folder.length);
}

/** The path, or one like it that is nobody else's. The imports of a renamed file are repaired later. */
function freePath(path: string, { layout, instructors }: Placing): string {
  if (!instructors.isReserved(path)) return path;
  const ending = /(\.(test|spec|module|d))?\.\w+$/.exec(path)?.[0] ?? "";
  const stem = path.slice(0, path.length - ending.length).replaceAll(".", "-");
  for (let number = 1; ; number++) {
    const renamed = `${stem}-own${number > 1 ? number : ""}${ending}`;
    if (!instructors.isReserved(renamed) && !layout.graded.has(renamed)) return renamed;
  }
}

/** Whether the file lies in a further copy of the project, such as `old/`. */
function isBackup(file: CodeFile, layout: Layout): boolean {
  return (
    stemOf(file.path) !== "index" &&
    [...layout.graded.keys()].some((path) => endsInPath(layout.belowRoot(file), path))
  );
}

/** Places those of `files` that `users` use, directly or not. */
async function placeUsed(
  users: readonly CodeFile[],
  files: readonly CodeFile[],
  pathOf: (file: CodeFile) => string,
  placing: Placing,
): Promise<void> {
  const { layout, instructors, load } = placing;
  const waiting = new Set(files.filter((file) => !layout.destinations.has(file)));
  const reached = [...users];
  for (const user of reached) {
    const imports = layout.graph.importsOf(user);
    const imported = new Set(imports.map(({ file }) => file));
    const mentions = mentionsIn(
      user,
      imports.map(({ specifier }) => specifier),
    );
    // A file that no import names cannot be moved, since nothing could be repaired to find it.
    const isFound = (file: CodeFile): boolean =>
      mentions(file) &&
      isInFolder(file.path, layout.site.root) &&
      !layout.isSecondCopy(file) &&
      !isBackup(file, layout) &&
      isForTests(file, layout) === isForTests(user, layout) &&
      !instructors.isReserved(pathOf(file));
    for (const file of waiting) {
      // Work past the limit is held, so there is no use in reading on.
      if (layout.graded.size > LIMITS.gradedFiles) return;
      if (!imported.has(file) && !isFound(file)) continue;
      waiting.delete(file);
      await load(file);
      layout.put(file, freePath(pathOf(file), placing));
      reached.push(file);
    }
  }
}

/** Places the student's further modules, and what the source imports. */
export async function placeModules(files: readonly CodeFile[], placing: Placing): Promise<void> {
  const { layout, instructors } = placing;
  const { root, isLoose } = layout.site;
  const expected = expectedSources(layout.material);
  const home = commonFolder(expected);
  const pathOf = (file: CodeFile): string => {
    const path = inTemplatesCase((isLoose ? home : "") + layout.helperPath(file, root), layout);
    return isSourcePath(path) ? path : home + posix.basename(path);
  };
  const sourceFolders = expected.flatMap((path) => /^[^/]+\//.exec(path) ?? []);
  const missing = expected.filter((path) => !layout.graded.has(path)).map(moduleOf);
  const standsAlone = (file: CodeFile): boolean => {
    const path = pathOf(file);
    if (!isCodeToRun(file) || isForTests(file, layout) || !isInFolder(file.path, root)) return false;
    if (missing.includes(moduleOf(path))) return true;
    const isAmongSource =
      sourceFolders.some((folder) => path.startsWith(folder)) ||
      (isDeclarationFile(path) && !path.includes("/"));
    return isAmongSource && !instructors.isReserved(path) && !layout.isSecondCopy(file);
  };
  const candidates = files.filter(({ path }) => !isTest(path));
  for (const file of candidates.filter(standsAlone)) layout.put(file, pathOf(file));
  await placeUsed([...layout.graded.values()], candidates, pathOf, placing);
}

/** Places the student's further tests at their own paths, with their helpers. */
export async function placeOwnTests(files: readonly CodeFile[], placing: Placing): Promise<void> {
  const { layout } = placing;
  const { root, isLoose } = layout.site;
  const { template, preTests } = layout.material;
  const home = isLoose ? folderOf(testFilesOf(template)[0] ?? testFilesOf(preTests)[0] ?? "") : "";
  const pathOf = (file: CodeFile): string => {
    const below = layout.helperPath(file, root);
    const runnable = namesOf(below)
      .find((name) => isTestFile(fold(name)))
      ?.replace(/\.(test|spec)\.\w+$/i, fold);
    const path = inTemplatesCase(
      home + (runnable === undefined ? below : folderOf(below) + runnable),
      layout,
    );
    return isTestPath(path) ? path : OWN_TESTS_FOLDER + posix.basename(path);
  };
  const tests = files.filter(
    (file) => isCodeToRun(file) && isForTests(file, layout) && isInFolder(file.path, root),
  );
  for (const file of tests) layout.put(file, freePath(pathOf(file), placing));
  const users = [...layout.graded].flatMap(([path, file]) => (isTestPath(path) ? [file] : []));
  await placeUsed(users, files, pathOf, placing);
}
