import { existsSync } from "node:fs";
import path from "node:path";
import { InputError } from "../model/errors.js";
import type { Material } from "../model/material.js";
import { withUpperCaseDrive } from "../system/path-spelling.js";
import { findUpward } from "../system/package-root.js";
import { RUBRIC_FILE } from "./course.js";
import { KIT_FILE, readKit, type Kit } from "./kit.js";
import { openAssignment } from "./material.js";

export interface WorkplaceChoice {
  folder?: string;
  kit?: string;
  course?: string;
  assignment?: string;
}

/** The work that `check` and `pack` look at, with the kit or the course that it answers to. */
export type Workplace = { folder: string } & (Kit | { material: Material });

function absolute(folder: string): string {
  return withUpperCaseDrive(path.resolve(folder));
}

async function inKit(root: string, folder: string, id: string | undefined): Promise<Workplace> {
  const kit = await readKit(root);
  const { assignment } = kit.material;
  if (id === undefined || id === assignment.id) return { folder, ...kit };
  throw new InputError(`${root} is the kit for "${assignment.id}", not "${id}". Leave out --assignment.`);
}

/** The `reference/<id>` or `student-template/<id>` that `start` lies in. */
function assignmentFolder(course: string, start: string): { id: string; folder: string } | undefined {
  const [side, id] = path.relative(course, start).split(path.sep);
  if (id === undefined || (side !== "reference" && side !== "student-template")) return undefined;
  return { id, folder: path.join(course, side, id) };
}

async function inCourse(course: string, start: string, choice: WorkplaceChoice): Promise<Workplace> {
  const own = assignmentFolder(course, start);
  if (start === course) {
    throw new InputError(
      `${course} is a course, not one piece of work. Name a folder, such as student-template/<id> or reference/<id>.`,
    );
  }
  const { material } = await openAssignment({ course, assignment: choice.assignment ?? own?.id });
  return { folder: own?.folder ?? start, material };
}

/** What the options name, else what lies around the folder, else what lies around the current one. */
export async function findWorkplace(choice: WorkplaceChoice): Promise<Workplace> {
  const start = absolute(choice.folder ?? ".");
  if (!existsSync(start)) throw new InputError(`There is no folder ${start}. Check the path.`);
  const ownKit = findUpward(start, KIT_FILE);
  // A sub-folder stands for its kit, but a zip, or other work that was put inside one, stands for itself.
  const isOwnWork =
    start.toLowerCase().endsWith(".zip") ||
    ["src", "package.json"].some((name) => existsSync(path.join(start, name)));
  const folder = isOwnWork ? start : (ownKit ?? start);

  if (choice.course !== undefined) return inCourse(absolute(choice.course), folder, choice);
  if (choice.kit !== undefined) {
    if (existsSync(path.join(choice.kit, KIT_FILE)))
      return inKit(absolute(choice.kit), folder, choice.assignment);
    throw new InputError(
      `${choice.kit} is not a kit: there is no ${KIT_FILE} in it. Check the path after --kit.`,
    );
  }
  for (const place of [start, absolute(".")]) {
    const kit = findUpward(place, KIT_FILE);
    if (kit !== undefined) return inKit(kit, folder, choice.assignment);
    const course = findUpward(place, RUBRIC_FILE);
    if (course !== undefined) return inCourse(course, folder, choice);
  }
  throw new InputError(
    `There is no assignment in ${start} or above it. Go to the folder that you were handed, which holds ${KIT_FILE}, or pass --course <folder>.`,
  );
}
