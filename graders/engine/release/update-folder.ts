import { existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import path from "node:path";
import { InputError } from "../model/errors.js";
import { isSourcePath, OWN_TESTS_FOLDER, SOURCE_FOLDER } from "../model/files.js";
import { isScript } from "../model/languages.js";
import type { Assignment } from "../model/rubric.js";
import { digest, KIT_FOLDER, RECORD_FILE, recordSchema } from "../system/kit-record.js";
import { readJson } from "../system/read-json.js";
import { jsonFile, sortedEntries, type Bundle } from "./bundle.js";
import { LOCK_FILE, PACKAGE_FILE } from "../course/packages.js";
import { save } from "./save.js";

const BACKUP_FOLDER = `${KIT_FOLDER}/replaced`;

type Digests = Record<string, string>;

export interface FolderChanges {
  written: string[];
  removed: string[];
  /** The student's files that differ from the template's. */
  kept: string[];
  /** Where the edited version of each of the instructor's files went. */
  backups: Record<string, string>;
}

async function lastRelease(folder: string, { id }: Assignment): Promise<Digests> {
  const file = path.join(folder, RECORD_FILE);
  if (existsSync(path.join(folder, PACKAGE_FILE)) && !existsSync(path.join(folder, KIT_FOLDER))) {
    throw new InputError(
      `${folder} holds another project, whose ${PACKAGE_FILE} would be replaced. Choose another folder.`,
    );
  }
  // Without a valid record, every difference counts as the student's edit, so nothing is lost.
  const record = await readJson(file, "the record of the last release", recordSchema).catch(() => undefined);
  if (record === undefined || record.assignment === id) return record?.digests ?? {};
  throw new InputError(
    `${folder} is the kit for "${record.assignment}". Release "${id}" into a folder of its own.`,
  );
}

function refuseObstacles(folder: string, name: string): void {
  const parts = name.split("/");
  for (let depth = 1; depth <= parts.length; depth++) {
    const place = path.join(folder, ...parts.slice(0, depth));
    const stats = lstatSync(place, { throwIfNoEntry: false });
    if (!stats || (depth < parts.length ? stats.isDirectory() : stats.isFile())) continue;
    throw new InputError(
      `${place} is a link, or is in the way of the kit's ${name}. Move it away, and release again.`,
    );
  }
}

/** Restoring `Queue.ts` beside a student's `queue.ts` would leave two candidates for one file. */
function hasLookAlike(file: string): boolean {
  const name = path.basename(file).toLowerCase();
  return (
    existsSync(path.dirname(file)) &&
    readdirSync(path.dirname(file)).some((each) => each.toLowerCase() === name)
  );
}

/** The ending hides the copy from test runners and compilers. */
function backupName(folder: string, name: string, number: number = 1): string {
  const copy = `${BACKUP_FOLDER}/${name}.${number}.bak`;
  refuseObstacles(folder, copy);
  return existsSync(path.join(folder, copy)) ? backupName(folder, name, number + 1) : copy;
}

function planChanges(
  folder: string,
  kit: Bundle,
  last: Digests,
  { given, project }: Assignment,
  work: readonly string[],
): FolderChanges {
  const changes: FolderChanges = { written: [], removed: [], kept: [], backups: {} };
  for (const [name] of sortedEntries({ ...last, ...kit })) {
    refuseObstacles(folder, name);
    const file = path.join(folder, name);
    const wanted = kit[name] && digest(kit[name]);
    const found = existsSync(file) ? digest(readFileSync(file)) : undefined;
    if (found === wanted) continue;
    // A file that has left an imported project's kit may have been a stub, so an edited one stays.
    const isWork = project
      ? work.includes(name) || (wanted === undefined && isScript(name) && isSourcePath(name))
      : [SOURCE_FOLDER, OWN_TESTS_FOLDER].some((each) => name.startsWith(each));
    const isStudents = isWork && !given.includes(name);
    // npm rewrites the lock file by itself.
    const isEdited = found !== undefined && found !== last[name] && name !== LOCK_FILE;
    if (isStudents && (isEdited || (found === undefined && hasLookAlike(file)))) {
      changes.kept.push(name);
      continue;
    }
    if (isEdited) changes.backups[name] = backupName(folder, name);
    (wanted === undefined ? changes.removed : changes.written).push(name);
  }
  return changes;
}

/** Brings a new or a used folder up to this kit, and loses nothing that a student wrote. `work` names an imported project's stubs. */
export async function updateFolder(
  folder: string,
  kit: Bundle,
  assignment: Assignment,
  work: readonly string[] = [],
): Promise<FolderChanges> {
  refuseObstacles(folder, RECORD_FILE);
  const changes = planChanges(folder, kit, await lastRelease(folder, assignment), assignment, work);
  for (const [name, copy] of Object.entries(changes.backups)) {
    await save(path.join(folder, copy), readFileSync(path.join(folder, name)));
  }
  // Files are removed first, since on a disk that ignores case a file's old and new names may be the same.
  for (const name of changes.removed) await rm(path.join(folder, name));
  for (const [name, content] of sortedEntries(kit)) {
    const file = path.join(folder, name);
    if (changes.written.includes(name) || (!changes.kept.includes(name) && !existsSync(file)))
      await save(file, content);
  }
  const digests = Object.fromEntries(sortedEntries(kit).map(([name, content]) => [name, digest(content)]));
  await save(
    path.join(folder, RECORD_FILE),
    jsonFile({ schemaVersion: 1, assignment: assignment.id, digests }),
  );
  return changes;
}
