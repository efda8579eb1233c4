import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import path from "node:path";
import { mutantsSchema, type Mutant } from "../model/edits.js";
import { InputError } from "../model/errors.js";
import {
  HIDDEN_TESTS_FOLDER,
  OWN_TESTS_FOLDER,
  PRE_TESTS_FOLDER,
  SOURCE_FOLDER,
  type Files,
} from "../model/files.js";
import type { Material } from "../model/material.js";
import { criteriaOfKind, type Assignment } from "../model/rubric.js";
import { readFolder, readText } from "../system/read-files.js";
import { readJson } from "../system/read-json.js";
import { chooseAssignment, foldersOf, loadCourse, type Course } from "./course.js";
import { pointsProblem, repeatedIds } from "./rubric-checks.js";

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
  const declarations = (await readdir(template)).filter((name) => name.endsWith(".d.ts")).sort();
  return readNamed(template, ["tsconfig.json", ...declarations], "the template's compiler settings");
}

async function readMutants(secrets: string, assignment: Assignment): Promise<Mutant[]> {
  if (criteriaOfKind(assignment, "mutants").length === 0) return [];
  const file = path.join(secrets, "mutants.json");
  const { mutants } = await readJson(file, "the list of faulty versions", mutantsSchema);
  const [repeated] = repeatedIds(mutants, "mutants");
  if (repeated) throw new InputError(`${file}: ${repeated}`);
  return mutants;
}

async function readHiddenTests(secrets: string, { hiddenFiles }: Assignment): Promise<Files> {
  const folder = path.join(secrets, "hidden");
  const files = await readFolder(folder, HIDDEN_TESTS_FOLDER);
  const missing = hiddenFiles.find((name) => !(HIDDEN_TESTS_FOLDER + name in files));
  if (missing === undefined) return files;
  throw new InputError(
    `The hidden test file ${path.join(folder, missing)} is missing. Restore it, or take it out of "hiddenFiles" in rubric.json.`,
  );
}

function customRuleFiles(assignment: Assignment): string[] {
  return criteriaOfKind(assignment, "structure")
    .flatMap(({ rules }) => rules)
    .flatMap((use) => (use.rule === "custom" ? [use.file] : []));
}

/** Reads everything that grading needs, once, so that a later change on disk cannot reach a run. */
export async function loadMaterial(course: Course, assignment: Assignment): Promise<Material> {
  const folders = foldersOf(course, assignment);
  for (const folder of [path.join(folders.reference, "src"), folders.template]) {
    if (existsSync(folder)) continue;
    throw new InputError(
      `The assignment "${assignment.id}" needs the folder ${folder}. Make it, or correct the id in rubric.json.`,
    );
  }
  const reference = await readWork(folders.reference);
  const stray = assignment.given.find((file) => !(file in reference));
  if (stray !== undefined) {
    throw new InputError(
      `rubric.json lists ${stray} as given, but ${folders.reference} has no such file. Correct the path.`,
    );
  }
  return {
    assignment,
    reference,
    template: await readWork(folders.template),
    preTests: await readFolder(path.join(folders.template, PRE_TESTS_FOLDER), PRE_TESTS_FOLDER),
    hiddenTests: await readHiddenTests(folders.secrets, assignment),
    typeSettings: await readTypeSettings(folders.template),
    otherFiles: await readFolder(
      folders.template,
      "",
      (file) => !/^(src|tests)\//.test(file) && /\.([jt]s|json)$/.test(file),
    ),
    customRules: await readNamed(course.root, customRuleFiles(assignment), "a custom rule"),
    mutants: await readMutants(folders.secrets, assignment),
    packagesFrom: course.root,
    cacheFolder: path.join(course.root, CACHE_FOLDER),
  };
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
  return { course, material: await loadMaterial(course, assignment) };
}
