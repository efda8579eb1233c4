import { filesUnder, isTestFile, OWN_TESTS_FOLDER, SOURCE_FOLDER } from "../model/files.js";
import type { CodeFile } from "./code-files.js";
import type { Layout } from "./layout.js";
import { fold, folderOf, isInFolder, isTest, isToolOutput, namesOf } from "./names.js";
import { expectedAs } from "./sites.js";

const INSTRUCTORS_FOLDER = /(^|\/)(pre|hidden)\/$/i;

/** The expected name where only this file lays claim to it, and otherwise one under which it will run. */
function testPaths(tests: readonly CodeFile[], folder: string, layout: Layout): Map<CodeFile, string> {
  const expected = Object.keys(filesUnder(layout.material.template, OWN_TESTS_FOLDER));
  const claims = tests.map((test) => expectedAs(test, expected));
  return new Map(
    tests.map((test, index) => {
      const claim = claims[index];
      const isOnlyClaim = claim !== undefined && claims.indexOf(claim) === claims.lastIndexOf(claim);
      if (isOnlyClaim) return [test, claim];
      const [own = "", ...plainer] = namesOf(test.path);
      const name = layout.isSecondCopy(test) ? own : [own, ...plainer].find((name) => isTestFile(fold(name)));
      const path =
        OWN_TESTS_FOLDER +
        folderOf(layout.helperPath(test, folder)) +
        (name ?? own).replace(/\.(test|spec)\.\w+$/i, fold);
      return [test, expected.find((other) => fold(other) === fold(path)) ?? path];
    }),
  );
}

/** A test from elsewhere takes a free place, or that of the template's untouched file. */
function adopt(test: CodeFile, target: string, folder: string, layout: Layout): void {
  const there = layout.graded.get(target);
  if (there && layout.isUntouched(test, target)) return layout.drop(test, target);
  if (there && layout.isUntouched(there, target)) layout.graded.delete(target);
  else if (there && there.text !== test.text && isInFolder(there.path, folder)) return;
  layout.put(test, target);
}

/** Decides which files are graded as tests/own/. */
export function placeTests(layout: Layout): void {
  const folder = layout.site.root + OWN_TESTS_FOLDER;
  const isOwn = (file: CodeFile): boolean =>
    !INSTRUCTORS_FOLDER.test(folderOf(file.path).slice(layout.site.root.length)) &&
    !isToolOutput(file.path.slice(layout.site.root.length)) &&
    !layout.isInstructors(file);
  const placeHelper = (file: CodeFile): void =>
    layout.put(file, OWN_TESTS_FOLDER + layout.helperPath(file, folder));

  const inPlace = layout.unplaced.filter(({ path }) => isInFolder(path, folder));
  for (const [test, target] of testPaths(
    inPlace.filter(({ path }) => isTest(path)),
    folder,
    layout,
  ))
    layout.put(test, target);
  inPlace.filter(({ path }) => !isTest(path)).forEach(placeHelper);

  const elsewhere = layout.unplaced.filter((file) => isTest(file.path) && isOwn(file));
  for (const [test, target] of testPaths(elsewhere, folder, layout)) adopt(test, target, folder, layout);

  const imported = layout.graph.reachedFrom(
    [...layout.graded].flatMap(([path, file]) => (path.startsWith(OWN_TESTS_FOLDER) ? [file] : [])),
    (file) => !layout.destinations.get(file)?.startsWith(SOURCE_FOLDER) && isOwn(file),
  );
  layout.unplaced.filter((file) => imported.has(file) && !isTest(file.path)).forEach(placeHelper);
}
