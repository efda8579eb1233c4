// Finds mistakes that would keep an instructor's tests from running, and so give faulty work full marks.
import path from "node:path";
import { HIDDEN_TESTS_FOLDER, isTestFile, testFilesOf, type Files } from "../model/files.js";
import { isScript } from "../model/languages.js";
import type { Material } from "../model/material.js";
import type { Assignment } from "../model/rubric.js";
import { readFolder } from "../system/read-files.js";
import type { AssignmentFolders } from "./course.js";
import { staffTestFilesOf } from "./project-material.js";

type Tests = Pick<Material, "assignment" | "preTests" | "hiddenTests">;

const TEST_AT_TOP_LEVEL = /^(await )?[xf]?(describe|suite|context|it|test)(\.\w+)*\s*[(`]/m;
const IMPORT_FROM_COURSE = /\bfrom\s*["']((?:\.\.\/)+(?:reference|student-template)\/[^/"']+\/([^"']+))["']/;

export function declaresTests(text: string): boolean {
  return TEST_AT_TOP_LEVEL.test(text);
}

function fileOnDisk({ template, secrets }: AssignmentFolders, file: string): string {
  return file.startsWith(HIDDEN_TESTS_FOLDER)
    ? path.join(secrets, "hidden", file.slice(HIDDEN_TESTS_FOLDER.length))
    : path.join(template, file);
}

/** The first file that declares tests, but is neither run as a test nor mentioned by another file. */
function fileThatNothingRuns(assignment: Assignment, files: Files): string | undefined {
  const run = staffTestFilesOf(assignment, files);
  const isImported = (file: string): boolean => {
    const stem = `/${path.posix.parse(file).name}`;
    return Object.entries(files).some(([other, text]) => other !== file && text.includes(stem));
  };
  return Object.keys(files).find(
    (name) => isScript(name) && !run.includes(name) && declaresTests(files[name] ?? "") && !isImported(name),
  );
}

function misnamedFile(folders: AssignmentFolders, assignment: Assignment, files: Files): string | undefined {
  const file = fileThatNothingRuns(assignment, files);
  return (
    file && `The tests in ${fileOnDisk(folders, file)} would never run. End the file's name in ".test.ts".`
  );
}

/** Editors offer this import, as it is the one that exists on disk. */
function importFromCourse(folders: AssignmentFolders, files: Files): string | undefined {
  for (const [file, text] of Object.entries(files)) {
    const [, written, target] = IMPORT_FROM_COURSE.exec(text) ?? [];
    if (target === undefined) continue;
    const fixed = path.posix.relative(path.posix.dirname(file), target).replace(/^(?!\.\.\/)/, "./");
    return `${fileOnDisk(folders, file)} imports "${written}". Tests run from ${path.posix.dirname(file)}/ beside each student's work, so import "${fixed}".`;
  }
  return undefined;
}

/** With no hidden test where they belong, a test file in a place that nothing reads was meant as one. */
async function misplacedHiddenTests(folders: AssignmentFolders): Promise<string | undefined> {
  const places: [string, (file: string) => boolean][] = [
    [folders.secrets, (file) => !file.startsWith("samples/")],
    [folders.reference, (file) => file.includes("hidden/")],
    [folders.template, (file) => file.includes("hidden/")],
  ];
  for (const [folder, isSuspect] of places) {
    const [stray] = testFilesOf(await readFolder(folder, "", (file) => isTestFile(file) && isSuspect(file)));
    if (stray !== undefined)
      return `The tests in ${path.join(folder, stray)} would never run. Move them to ${path.join(folders.secrets, "hidden")}.`;
  }
  return undefined;
}

export async function testFilesProblem(
  folders: AssignmentFolders,
  { assignment, preTests, hiddenTests }: Tests,
): Promise<string | undefined> {
  const files = { ...preTests, ...hiddenTests };
  if (assignment.project) {
    const file = fileThatNothingRuns(assignment, files);
    return (
      file &&
      `The tests in ${file} would never run. Add its path to "project.tests" in rubric.json, or remove the file.`
    );
  }
  return (
    misnamedFile(folders, assignment, files) ??
    importFromCourse(folders, files) ??
    (testFilesOf(hiddenTests).length === 0 ? await misplacedHiddenTests(folders) : undefined)
  );
}
