// Reads the folders of an imported assignment, in which every file has the path that it had in the project.
import path from "node:path";
import picomatch from "picomatch";
import { filterFiles, isTestPath, testFilesOf, type Files } from "../model/files.js";
import { classify, isDeclarationFile } from "../model/languages.js";
import type { Material } from "../model/material.js";
import type { Assignment } from "../model/rubric.js";
import { decodeText } from "../system/decode-text.js";
import { readProjectFolder } from "../system/project-files.js";
import type { AssignmentFolders } from "./course.js";
import { LOCK_FILE } from "./packages.js";

export type ProjectParts = Pick<
  Material,
  "reference" | "template" | "preTests" | "hiddenTests" | "typeSettings" | "projectFiles"
>;

/** No test reads these, so editing them regrades nobody. */
const NEVER_RUN: readonly string[] = ["README.md", LOCK_FILE];
const COMPILER_SETTINGS = /(^|\/)[jt]sconfig[^/]*\.json$/;

function decoded(files: Record<string, Buffer>, keep: (name: string) => boolean = () => true): Files {
  const kept = Object.entries(files).filter(([name]) => keep(name));
  return Object.fromEntries(kept.map(([name, bytes]) => [name, decodeText(bytes).text]));
}

/** The instructor's files that are run as tests, in order. The others are their helpers. */
export function staffTestFilesOf({ project }: Pick<Assignment, "project">, files: Files): string[] {
  if (!project) return testFilesOf(files);
  const isTest = picomatch(project.tests);
  return Object.keys(files)
    .filter((file) => isTest(file))
    .sort();
}

/** The solution and its model tests. */
export function readProjectWork(folder: string): Files {
  return decoded(readProjectFolder(folder));
}

/** The reference says which of the template's files are the students' work. All others are the instructor's. */
export function readProjectParts(folders: AssignmentFolders, { project }: Assignment): ProjectParts {
  const reference = readProjectWork(folders.reference);
  const handedOut = readProjectFolder(folders.template);
  const isNamedTest = picomatch(project?.tests ?? []);
  const isWork = (name: string): boolean => Object.hasOwn(reference, name);
  const isTestCode = (name: string): boolean =>
    isNamedTest(name) || (isTestPath(name) && classify(name) !== undefined);
  const preTests = decoded(handedOut, (name) => !isWork(name) && isTestCode(name));
  const others = Object.entries(handedOut).filter(
    ([name]) => !isWork(name) && !isTestCode(name) && !NEVER_RUN.includes(name),
  );
  const isTypeSetting = (name: string): boolean => COMPILER_SETTINGS.test(name) || isDeclarationFile(name);
  return {
    reference,
    template: decoded(handedOut, isWork),
    preTests,
    hiddenTests: readProjectWork(path.join(folders.secrets, "hidden")),
    typeSettings: filterFiles(decoded(handedOut, isTypeSetting), (name) => !isWork(name)),
    projectFiles: Object.fromEntries(others.map(([name, bytes]) => [name, bytes.toString("base64")])),
  };
}
