// Adds a project to a course. All is built aside and moved in at the end, so a refusal leaves the course as it was.
import { existsSync, realpathSync, rmSync } from "node:fs";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import path from "node:path";
import { parse } from "@humanwhocodes/momoa";
import { foldersOf, loadCourse, RUBRIC_FILE, type Course } from "../../course/course.js";
import { PACKAGES_FOLDER, packagesFolderOf } from "../../course/packages.js";
import { InputError } from "../../model/errors.js";
import { baseAssignmentSchema } from "../../model/rubric.js";
import { renamePatiently } from "../../system/atomic-write.js";
import { guardWriting } from "../../system/guard-writing.js";
import { onInterrupt } from "../../system/interrupt.js";
import { findUpward } from "../../system/package-root.js";
import { readText } from "../../system/read-files.js";
import { jsonFile } from "../bundle.js";
import { SCHEMA_FILE } from "../engine-package.js";
import { planCourse, writeCourse } from "../init.js";
import { requireRoomForFolder, save } from "../save.js";
import { draftAssignment, type Draft, type ImportOptions } from "./draft.js";
import { readProject, type InstructorProject } from "./read-project.js";

export interface Imported extends Draft {
  root: string;
  isNewCourse: boolean;
  project: InstructorProject;
}

function foldersFor(root: string, id: string): string[] {
  return [...(Object.values(foldersOf({ root }, { id })) as string[]), packagesFolderOf(root, id)];
}

function refuseBadOptions({ id, points }: ImportOptions): void {
  const { shape } = baseAssignmentSchema;
  if (!shape.id.safeParse(id).success)
    throw new InputError(
      `"${id}" cannot be an assignment's id. Use only letters, digits, hyphens and underscores.`,
    );
  if (points === 0 || !shape.points.safeParse(points).success)
    throw new InputError("--points takes a number above 0, with at most two decimals.");
}

function refuseUnfitCourse(root: string, course: Course | undefined, folder: string, id: string): void {
  requireRoomForFolder(root);
  const nearest = realpathSync(findUpward(root, ".") ?? root);
  if (
    path.relative(realpathSync(folder), nearest).split(path.sep)[0] !== ".." &&
    path.parse(nearest).root === path.parse(realpathSync(folder)).root
  )
    throw new InputError(
      `The course ${root} would lie inside the project, which import never changes. Give --course a folder outside it.`,
    );
  const taken = foldersFor(root, id)
    .slice(0, -1)
    .find((each) => existsSync(each));
  if (course?.rubric.assignments.some((each) => each.id.toLowerCase() === id.toLowerCase()))
    throw new InputError(
      `The course already has an assignment "${id}". Choose another id, or first remove that one from ${RUBRIC_FILE}, with its folders.`,
    );
  if (taken !== undefined)
    throw new InputError(`${taken} already exists. Move it away, or choose another id.`);
}

/** Adds the assignment at the end of the list, and leaves every other character of the rubric as it was typed. */
export function withAssignment(rubric: string, entry: object): string {
  const { body } = parse(rubric, { ranges: true });
  const list =
    body.type === "Object"
      ? body.members.find(({ name }) => name.type === "String" && name.value === "assignments")
      : undefined;
  const last = list?.value.type === "Array" ? list.value.elements.at(-1) : undefined;
  const end = last?.range?.[1] ?? 0;
  return `${rubric.slice(0, end)},${`\n${JSON.stringify(entry, null, 2)}`.replaceAll("\n", "\n    ")}${rubric.slice(end)}`;
}

/** The rubric is written last, since only it makes the assignment part of the course. */
async function moveIn(staging: string, root: string, { entry }: Draft, isNewCourse: boolean): Promise<void> {
  const file = path.join(root, RUBRIC_FILE);
  const rubric = isNewCourse
    ? jsonFile({ $schema: `./${SCHEMA_FILE}`, schemaVersion: 1, assignments: [entry] })
    : withAssignment(await readText(file, "the rubric"), entry);
  await save(path.join(root, PACKAGES_FOLDER, ".gitignore"), "*\n");
  await rm(packagesFolderOf(root, entry.id), { recursive: true, force: true });
  for (const from of foldersFor(staging, entry.id).filter((each) => existsSync(each))) {
    const to = path.join(root, path.relative(staging, from));
    await guardWriting(
      to,
      mkdir(path.dirname(to), { recursive: true }).then(() => renamePatiently(from, to)),
    );
  }
  await save(file, rubric);
}

/** `courseFolder` is made if it is no course yet. Without it, the course is the one around the current folder. */
export async function importProject(
  folder: string,
  courseFolder: string | undefined,
  options: ImportOptions,
): Promise<Imported> {
  refuseBadOptions(options);
  const isNewCourse = courseFolder !== undefined && !existsSync(path.join(courseFolder, RUBRIC_FILE));
  if (courseFolder === undefined && findUpward(".", RUBRIC_FILE) === undefined)
    throw new InputError(
      `There is no ${RUBRIC_FILE} in this folder or above it. Pass --course <folder>: a course, or a new folder to make one in.`,
    );
  const course = isNewCourse ? undefined : await loadCourse(courseFolder);
  const root = course?.root ?? path.resolve(courseFolder ?? "");
  const project = await readProject(folder);
  refuseUnfitCourse(root, course, folder, options.id);
  const courseFiles = isNewCourse ? await planCourse(root, "scaffold/course") : {};

  // It lies on the course's own drive, so that its folders can be moved in whole.
  const beside = path.join(findUpward(root, ".") ?? root, ".shipshape-import-");
  const staging = await guardWriting(root, mkdtemp(beside));
  const cancel = onInterrupt(() => rmSync(staging, { recursive: true, force: true }));
  try {
    const draft = await draftAssignment(staging, project, options);
    await writeCourse(root, courseFiles);
    await moveIn(staging, root, draft, isNewCourse);
    return { ...draft, root, isNewCourse, project };
  } finally {
    cancel();
    await rm(staging, { recursive: true, force: true });
  }
}
