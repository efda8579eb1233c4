import { filesUnder, isTestFile, OWN_TESTS_FOLDER, SOURCE_FOLDER } from "../../model/files.js";
import { fold, folderOf, isInFolder, isTest, isToolOutput, namesOf } from "../names.js";
import type { CodeFile } from "./code-files.js";
import type { Layout } from "./layout.js";
import { expectedAs } from "./sites.js";

const INSTRUCTORS_FOLDER = /(^|\/)(pre|hidden)\//i;

function ownFolder({ site }: Layout): string {
  return site.root + OWN_TESTS_FOLDER;
}

function isInPlace({ path }: CodeFile, layout: Layout): boolean {
  return isInFolder(path, ownFolder(layout));
}

function isStudents(file: CodeFile, layout: Layout): boolean {
  const path = layout.belowRoot(file);
  return !INSTRUCTORS_FOLDER.test(path) && !isToolOutput(path) && !layout.isInstructors(file);
}

/** A test runs only if its name ends in exactly ".test.ts" or the like. */
function runnablePath(test: CodeFile, layout: Layout): string {
  const [own = "", ...plainer] = namesOf(test.path);
  const name = layout.isSecondCopy(test) ? own : [own, ...plainer].find((each) => isTestFile(fold(each)));
  const folder = folderOf(layout.helperPath(test, ownFolder(layout)));
  return OWN_TESTS_FOLDER + folder + (name ?? own).replace(/\.(test|spec)\.\w+$/i, fold);
}

/** The tests among `files`, with their graded paths. A test gets an expected name if no other test matches it. */
function testPaths(files: readonly CodeFile[], layout: Layout): [CodeFile, string][] {
  const tests = files.filter(({ path }) => isTest(path));
  const expected = Object.keys(filesUnder(layout.material.template, OWN_TESTS_FOLDER));
  const matches = tests.map((test) => expectedAs(test, expected));
  return tests.map((test, index) => {
    const match = matches[index];
    if (match !== undefined && matches.indexOf(match) === matches.lastIndexOf(match)) return [test, match];
    const path = runnablePath(test, layout);
    return [test, expected.find((other) => fold(other) === fold(path)) ?? path];
  });
}

/** Moves a test into tests/own/, unless the student has already written a test at that path. */
function moveTest(test: CodeFile, target: string, layout: Layout): void {
  const there = layout.graded.get(target);
  if (there && layout.isUntouched(test, target)) return layout.drop(test, target);
  if (there && layout.isUntouched(there, target)) layout.graded.delete(target);
  else if (there && there.text !== test.text && isInPlace(there, layout)) return;
  layout.put(test, target);
}

/** Places the other files in tests/own/, and what the tests import from outside it and outside src/. */
function placeHelpers(layout: Layout): void {
  const isSource = (file: CodeFile): boolean =>
    layout.destinations.get(file)?.startsWith(SOURCE_FOLDER) ?? false;
  const tests = [...layout.graded.values()].filter((file) => !isSource(file));
  const inPlace = layout.unplaced.filter((file) => isInPlace(file, layout));
  const imported = layout.graph.reachedFrom(
    [...tests, ...inPlace],
    (file) => !isSource(file) && isStudents(file, layout),
  );
  for (const file of layout.unplaced.filter((each) => imported.has(each) && !isTest(each.path))) {
    layout.put(file, OWN_TESTS_FOLDER + layout.helperPath(file, ownFolder(layout)));
  }
}

/** Decides which files are graded as tests/own/. */
export function placeTests(layout: Layout): void {
  const inPlace = layout.unplaced.filter((file) => isInPlace(file, layout));
  for (const [test, target] of testPaths(inPlace, layout)) layout.put(test, target);
  const elsewhere = layout.unplaced.filter((file) => isStudents(file, layout));
  for (const [test, target] of testPaths(elsewhere, layout)) moveTest(test, target, layout);
  placeHelpers(layout);
}
