import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import path from "node:path";
import { required } from "../criteria/kinds.js";
import { mutantsSchema, type Mutant } from "../model/edits.js";
import { InputError } from "../model/errors.js";
import {
  HIDDEN_TESTS_FOLDER,
  OWN_TESTS_FOLDER,
  PRE_TESTS_FOLDER,
  SOURCE_FOLDER,
  type Files,
} from "../model/files.js";
import { classify, isDeclarationFile } from "../model/languages.js";
import type { Material } from "../model/material.js";
import { dependenciesOf } from "../model/package-file.js";
import type { Assignment } from "../model/rubric.js";
import { listOf } from "../model/wording.js";
import { installedVersion, packageOf, typesPackageOf } from "../system/installed-packages.js";
import { readFolder, readText } from "../system/read-files.js";
import { readJson } from "../system/read-json.js";
import { chooseAssignment, foldersOf, loadCourse, type AssignmentFolders, type Course } from "./course.js";
import { readLintMaterial } from "./lint-material.js";
import { ensurePackages, packagesFolderOf, readPackageFile } from "./packages.js";
import { readProjectParts, type ProjectParts } from "./project-material.js";
import { pointsProblem, repeatedIds } from "./rubric-checks.js";
import { testFilesProblem } from "./test-checks.js";

const CACHE_FOLDER = ".shipshape-cache";

/** The `src/` and `tests/own/` of one of the instructor's folders. */
export async function readWork(folder: string): Promise<Files> {
  return {
    ...(await readFolder(path.join(folder, SOURCE_FOLDER), SOURCE_FOLDER)),
    ...(await readFolder(path.join(folder, OWN_TESTS_FOLDER), OWN_TESTS_FOLDER)),
  };
}

async function readNamed(folder: string, names: readonly string[], what: string): Promise<Files> {
  const files: Record<string, string> = {};
  for (const name of names) files[name] = await readText(path.join(folder, name), what);
  return files;
}

export async function readTypeSettings(template: string): Promise<Files> {
  if (!existsSync(path.join(template, "tsconfig.json"))) {
    throw new InputError(
      `There is no tsconfig.json in ${template}. Copy it, with globals.d.ts, from another assignment's template or from a course that "shipshape init" makes.`,
    );
  }
  const declarations = (await readdir(template)).filter(isDeclarationFile).sort();
  return readNamed(template, ["tsconfig.json", ...declarations], "the template's compiler settings");
}

async function readMutants(secrets: string, assignment: Assignment): Promise<Mutant[]> {
  if (required(assignment, "mutants").size === 0) return [];
  const file = path.join(secrets, "mutants.json");
  if (!existsSync(file)) {
    throw new InputError(
      `"${assignment.id}" has a criterion of the kind "mutants", but ${file} is missing. List the faulty versions there, or take the criterion out.`,
    );
  }
  const { mutants } = await readJson(file, "the list of faulty versions", mutantsSchema);
  const [repeated] = repeatedIds(mutants, "mutants");
  if (repeated) throw new InputError(`${file}: ${repeated}`);
  return mutants;
}

function checkHiddenFiles({ secrets }: AssignmentFolders, { assignment, hiddenTests }: Material): void {
  const prefix = assignment.project ? "" : HIDDEN_TESTS_FOLDER;
  const missing = assignment.hiddenFiles.find((name) => !(prefix + name in hiddenTests));
  if (missing === undefined) return;
  throw new InputError(
    `The hidden test file ${path.join(secrets, "hidden", missing)} is missing. Restore it, or take it out of "hiddenFiles" in rubric.json.`,
  );
}

function customRuleFiles(assignment: Assignment): string[] {
  return [...required(assignment, "rules").values()]
    .flat()
    .flatMap((use) => (use.rule === "custom" ? [use.file] : []));
}

function packageVersions(names: readonly string[], folder: string): Material["packageVersions"] {
  const withTypes = names.map(packageOf).flatMap((name) => [name, typesPackageOf(name)]);
  return Object.fromEntries(withTypes.map((name) => [name, installedVersion(name, folder)]));
}

function checkFolders({ reference, template }: AssignmentFolders, { id, project }: Assignment): void {
  const source = project ? reference : path.join(reference, "src");
  if (!existsSync(source)) {
    throw new InputError(
      `The assignment "${id}" needs the folder ${source}. Write the solution there, or correct the id in rubric.json.`,
    );
  }
  if (!existsSync(template)) {
    throw new InputError(
      `The assignment "${id}" needs the folder ${template}. Run "shipshape template -a ${id}" to make it.`,
    );
  }
}

async function readStandardParts(
  folders: AssignmentFolders,
): Promise<ProjectParts & Pick<Material, "otherFiles">> {
  return {
    reference: await readWork(folders.reference),
    template: await readWork(folders.template),
    preTests: await readFolder(path.join(folders.template, PRE_TESTS_FOLDER), PRE_TESTS_FOLDER),
    hiddenTests: await readFolder(path.join(folders.secrets, "hidden"), HIDDEN_TESTS_FOLDER),
    typeSettings: await readTypeSettings(folders.template),
    otherFiles: await readFolder(
      folders.template,
      "",
      (file) => !/^(src|tests)\//.test(file) && classify(file) !== undefined,
    ),
  };
}

/** An imported project has packages of its own, which are installed here if they are missing. */
export async function packagesOf(
  course: Course,
  assignment: Assignment,
): Promise<Pick<Material, "packagesFrom" | "packageVersions">> {
  const { id, allow, project } = assignment;
  if (!project)
    return { packagesFrom: course.root, packageVersions: packageVersions(allow.imports, course.root) };
  const { template } = foldersOf(course, assignment);
  const packagesFrom = packagesFolderOf(course.root, id);
  await ensurePackages(template, packagesFrom);
  const names = Object.keys(dependenciesOf(await readPackageFile(template)));
  return { packagesFrom, packageVersions: packageVersions(names, packagesFrom) };
}

/** Reads everything that grading needs, once, so that a later change on disk cannot reach a run. */
export async function loadMaterial(course: Course, assignment: Assignment): Promise<Material> {
  const folders = foldersOf(course, assignment);
  checkFolders(folders, assignment);
  const parts = assignment.project ? readProjectParts(folders, assignment) : await readStandardParts(folders);
  const stray = assignment.given.find((file) => !(file in parts.reference));
  if (stray !== undefined) {
    throw new InputError(
      `rubric.json lists ${stray} as given, but ${folders.reference} has no such file. Correct the path.`,
    );
  }
  const packages = await packagesOf(course, assignment);
  const material: Material = {
    assignment,
    ...parts,
    customRules: await readNamed(course.root, customRuleFiles(assignment), "a custom rule"),
    lint: await readLintMaterial(course.root, assignment, packages.packagesFrom),
    mutants: await readMutants(folders.secrets, assignment),
    ...packages,
    cacheFolder: path.join(course.root, CACHE_FOLDER),
  };
  checkHiddenFiles(folders, material);
  const problem = await testFilesProblem(folders, material);
  if (problem) throw new InputError(problem);
  return material;
}

/** Students' work runs with the template's copies, so a missing or old one would cost them points. */
function checkGivenFiles({ assignment: { id, given }, reference, template }: Material): void {
  const stale = given.filter((file) => template[file] !== reference[file]);
  if (stale.length === 0) return;
  throw new InputError(
    `The template of "${id}" is out of date in ${listOf(stale)}, which students are given. Run "shipshape template -a ${id}".`,
  );
}

/** From `--course` and `--assignment` to material that is fit to grade with. */
export async function openAssignment(choice: {
  course?: string;
  assignment?: string;
}): Promise<{ course: Course; material: Material }> {
  const course = await loadCourse(choice.course);
  const assignment = chooseAssignment(course, choice.assignment);
  const problem = pointsProblem(assignment);
  if (problem) throw new InputError(problem);
  const material = await loadMaterial(course, assignment);
  checkGivenFiles(material);
  return { course, material };
}
