import { filesUnder, OWN_TESTS_FOLDER, SOURCE_FOLDER } from "../../model/files.js";
import { fold, folderOf, isInFolder, isTest, isToolOutput } from "../names.js";
import type { CodeFile } from "./code-files.js";
import { twoVersions, type Layout } from "./layout.js";
import { expectedAs } from "./sites.js";

const IMPORTS_VITEST = /\bfrom\s*["']vitest["']/;

function zipOf({ path }: CodeFile): string | undefined {
  return /^.*\.zip\//is.exec(path)?.[0];
}

function pathInHome(target: string, { site }: Layout): string {
  return site.home + target.slice(SOURCE_FOLDER.length);
}

/** A second file with an expected name counts as a backup. If either could be the real work, it is held. */
export function placeDuplicate(duplicate: CodeFile, target: string, chosen: CodeFile, layout: Layout): void {
  const { home, isLoose } = layout.site;
  if (duplicate.text === chosen.text || layout.isUntouched(duplicate, target))
    return layout.drop(duplicate, target);
  if (isLoose || layout.isUntouched(chosen, target) || zipOf(duplicate) !== zipOf(chosen)) {
    throw twoVersions(target, chosen, duplicate);
  }
  if (
    isInFolder(duplicate.path, home) &&
    layout.isSecondCopy(duplicate) &&
    !layout.graph.isImported(duplicate)
  ) {
    layout.drop(duplicate, target);
  }
}

/** A file of the student's own may share its name with a given one, if it lies elsewhere. */
function isGivenCopy(file: CodeFile, target: string, layout: Layout): boolean {
  const isInPlace = fold(folderOf(file.path)) === fold(folderOf(pathInHome(target, layout)));
  return (
    layout.isUntouched(file, target) ||
    (isInPlace && !(layout.isSecondCopy(file) && layout.graph.isImported(file)))
  );
}

/** A page's script or a test's helper may share its name with a source file. */
function hasOtherUse(file: CodeFile, layout: Layout): boolean {
  return isInFolder(layout.belowRoot(file), OWN_TESTS_FOLDER) || layout.isInstructors(file);
}

function placeExpected(layout: Layout): void {
  const { template, assignment } = layout.material;
  const expected = Object.keys(filesUnder(template, SOURCE_FOLDER));
  for (const target of expected) {
    const place = fold(pathInHome(target, layout));
    for (const file of layout.files) if (fold(file.path) === place) layout.put(file, target);
  }
  const inUse = layout.graph.reachedFrom(layout.graded.values());
  const inPlace = new Map(layout.graded);
  for (const file of layout.unplaced) {
    const target = expectedAs(file, expected);
    if (target === undefined || hasOtherUse(file, layout)) continue;
    const chosen = inPlace.get(target);
    if (assignment.given.includes(target)) {
      if (isGivenCopy(file, target, layout)) layout.drop(file, target);
    } else if (!chosen) layout.put(file, target);
    else if (!inUse.has(file)) placeDuplicate(file, target, chosen, layout);
  }
}

/** Without a src/ folder, imports and file names decide which files are source. */
function looseHelpers(layout: Layout): CodeFile[] {
  const { graph, site } = layout;
  const inUse = graph.reachedFrom(layout.graded.values());
  const tests = layout.files.filter(({ path }) => isTest(path));
  const imports = tests.flatMap((test) => graph.importsOf(test));
  const testedSource = graph.reachedFrom(
    imports.filter(({ specifier }) => /\/src\//i.test(specifier)).map(({ file }) => file),
  );
  const testHelpers = graph.reachedFrom(tests);
  const standsAlone = (file: CodeFile): boolean => {
    const below = file.path.slice(site.home.length);
    const isForTests = testHelpers.has(file) || IMPORTS_VITEST.test(file.text) || /^tests?\//i.test(below);
    return (
      isInFolder(file.path, site.home) && !isForTests && !isToolOutput(below) && !layout.isInstructors(file)
    );
  };
  return layout.unplaced.filter((file) => inUse.has(file) || testedSource.has(file) || standsAlone(file));
}

/** Decides which files are graded as src/. */
export function placeSources(layout: Layout): void {
  const { home, isLoose } = layout.site;
  placeExpected(layout);
  const helpers = isLoose
    ? looseHelpers(layout)
    : layout.unplaced.filter(({ path }) => isInFolder(path, home));
  for (const file of helpers) {
    if (!isTest(file.path)) layout.put(file, SOURCE_FOLDER + layout.helperPath(file, home));
  }
}
