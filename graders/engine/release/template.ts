import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import path from "node:path";
import { Analyst } from "../analysis/analyst.js";
import { foldersOf, type AssignmentFolders, type Course } from "../course/course.js";
import { packagesOf, readTypeSettings, readWork } from "../course/material.js";
import { readProjectParts } from "../course/project-material.js";
import { differingPaths } from "../model/differing-paths.js";
import { InputError, messageOf } from "../model/errors.js";
import { sourceOf, type Files } from "../model/files.js";
import type { Material } from "../model/material.js";
import type { Assignment } from "../model/rubric.js";
import { count } from "../model/wording.js";
import { writeAtomically } from "../system/atomic-write.js";

const BACKUP_FOLDER = ".shipshape-cache/replaced";

type Parts = Pick<Material, "reference" | "template" | "typeSettings" | "projectFiles">;

interface Update {
  assignment: Assignment;
  folder: string;
  current: Files;
  stubs: Files;
}

/** The files of the template that `shipshape template` would change. */
export async function staleTemplateFiles(material: Material): Promise<string[]> {
  return differingPaths(material.template, await Analyst.use((analyst) => analyst.stubs(material)));
}

/** Needs only the reference, so that it works on the first day of a new assignment. */
async function readStandardParts(folders: AssignmentFolders): Promise<Parts> {
  const hasSettings = existsSync(path.join(folders.template, "tsconfig.json"));
  return {
    reference: await readWork(folders.reference),
    template: await readWork(folders.template),
    typeSettings: hasSettings ? await readTypeSettings(folders.template) : {},
  };
}

async function planUpdate(course: Course, assignment: Assignment, analyst: Analyst): Promise<Update> {
  const folders = foldersOf(course, assignment);
  const { project } = assignment;
  const parts = project ? readProjectParts(folders, assignment) : await readStandardParts(folders);
  if (Object.keys(sourceOf(parts.reference)).length === 0) {
    throw new InputError(
      `There is no solution in ${path.join(folders.reference, project ? "" : "src")} to make stubs from. Write it there, or correct the id in rubric.json.`,
    );
  }
  const { packagesFrom } = await packagesOf(course, assignment);
  const stubs = await analyst.stubs({ ...parts, assignment, packagesFrom });
  return { assignment, folder: folders.template, current: parts.template, stubs };
}

/** A file may have been edited by hand, so each that is replaced or removed is first copied to `backups`. */
async function applyUpdate({ folder, current, stubs }: Update, backups: string): Promise<void> {
  const changed = differingPaths(current, stubs);
  for (const file of changed.filter((each) => each in current)) {
    await writeAtomically(path.join(backups, `${file}.bak`), await readFile(path.join(folder, file)));
  }
  // Files are removed first, since on a disk that ignores case a file's old and new names may be the same.
  for (const file of changed.filter((each) => !(each in stubs))) await rm(path.join(folder, file));
  for (const [file, text] of Object.entries(stubs)) {
    if (changed.includes(file)) await writeAtomically(path.join(folder, file), text);
  }
}

function describeUpdate({ assignment, folder, current, stubs }: Update, backups: string): string[] {
  const changed = differingPaths(current, stubs);
  const shown = (place: string): string => path.relative(".", place) || ".";
  if (changed.length === 0) return [`${assignment.id}: ${shown(folder)} is up to date.`];
  const verb = (file: string): string =>
    !(file in current) ? "added  " : file in stubs ? "updated" : "removed";
  return [
    `${assignment.id}: ${count(changed.length, "file")} changed in ${shown(folder)}.`,
    ...changed.map((file) => `  ${verb(file)} ${file}`),
    ...(existsSync(backups) ? [`  The earlier versions are in ${shown(backups)}.`] : []),
  ];
}

/** Writes each template's stubs, or none if one cannot be made. Returns what it did, in words. */
export async function writeTemplates(course: Course, assignments: readonly Assignment[]): Promise<string> {
  const updates = await Analyst.use(async (analyst) => {
    const planned: Update[] = [];
    for (const assignment of assignments) planned.push(await planUpdate(course, assignment, analyst));
    return planned;
  });
  const stamp = new Date().toISOString().replaceAll(":", "-");
  const lines: string[] = [];
  for (const update of updates) {
    const backups = path.join(course.root, BACKUP_FOLDER, update.assignment.id, stamp);
    await applyUpdate(update, backups).catch((error: unknown) => {
      throw new InputError(
        `Cannot write the template in ${update.folder}: ${messageOf(error)}. Fix that, and run this again.`,
      );
    });
    lines.push(...describeUpdate(update, backups));
  }
  return lines.join("\n");
}
