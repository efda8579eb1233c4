import { existsSync } from "node:fs";
import path from "node:path";
import { InputError } from "../model/errors.js";
import { rubricSchema } from "../criteria/rubric-schema.js";
import type { Assignment, Rubric } from "../model/rubric.js";
import { didYouMean, listOf } from "../model/wording.js";
import { findUpward } from "../system/package-root.js";
import { readJson } from "../system/read-json.js";
import { rubricProblems } from "./rubric-checks.js";

export const RUBRIC_FILE = "rubric.json";

export interface Course {
  root: string;
  rubric: Rubric;
}

export interface AssignmentFolders {
  reference: string;
  template: string;
  /** Hidden tests, faulty versions and samples. */
  secrets: string;
}

function findRoot(folder: string | undefined): string {
  if (folder !== undefined) {
    if (existsSync(path.join(folder, RUBRIC_FILE))) return path.resolve(folder);
    throw new InputError(
      `${folder} is not a course: there is no ${RUBRIC_FILE} in it. Check the path after --course.`,
    );
  }
  const root = findUpward(process.cwd(), RUBRIC_FILE);
  if (root !== undefined) return root;
  throw new InputError(
    `There is no ${RUBRIC_FILE} in this folder or above it. Pass --course <folder>, or make a course with "shipshape init <folder>".`,
  );
}

/** Loads the course in `folder`, or else the one around the current folder. */
export async function loadCourse(folder?: string): Promise<Course> {
  const root = findRoot(folder);
  const file = path.join(root, RUBRIC_FILE);
  const rubric = await readJson(file, "the rubric", rubricSchema);
  const problems = rubricProblems(rubric);
  if (problems.length > 0) throw new InputError([`${file} is not valid:`, ...problems].join("\n  "));
  return { root, rubric };
}

export function chooseAssignment({ rubric: { assignments } }: Course, id?: string): Assignment {
  const chosen = assignments.find((each) => (id === undefined ? assignments.length === 1 : each.id === id));
  if (chosen) return chosen;
  const ids = assignments.map((each) => each.id);
  throw new InputError(
    id === undefined
      ? `This course has several assignments. Choose one with --assignment: ${listOf(ids, "or")}.`
      : `This course has no assignment "${id}".${didYouMean(id, ids)} Its ${RUBRIC_FILE} lists ${listOf(ids)}.`,
  );
}

/** The one named, or else all of them. */
export function chooseAssignments(course: Course, id?: string): Assignment[] {
  return id === undefined ? course.rubric.assignments : [chooseAssignment(course, id)];
}

export function foldersOf({ root }: Pick<Course, "root">, { id }: Pick<Assignment, "id">): AssignmentFolders {
  return {
    reference: path.join(root, "reference", id),
    template: path.join(root, "student-template", id),
    secrets: path.join(root, "graders", "course", id),
  };
}
