// `canvas pull`: brings a folder up to date with an assignment's submissions.
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { errorCode, InputError } from "../../model/errors.js";
import { groupBy } from "../../model/group-by.js";
import { groupKey, idKey } from "../../model/people.js";
import { renamePatiently, writeAtomically } from "../../system/atomic-write.js";
import { fingerprint } from "../../system/fingerprint.js";
import { guardWriting } from "../../system/guard-writing.js";
import type { CanvasApi } from "./api.js";
import { eachInTurn, type Failure } from "./each-in-turn.js";
import { parsePull, PULL_FILE, WORK_FOLDER, type Pull, type PulledStudent } from "./pulled.js";
import { postedComments } from "./receipts.js";
import { fileIdsOf, nameOf, otherIdsOf, type CanvasSubmission } from "./replies.js";
import { TEST_STUDENT } from "./test-student.js";

/** Intake passes over names that start with a dot. */
const SCRATCH = ".partial";
const UNSAFE_IN_NAME = /[<>:"/\\|?*\p{Cc}\p{Cs}]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/giu;
const LONGEST_NAME = 60;

export interface PullOutcome {
  title: string;
  students: PulledStudent[];
  fetched: number;
  unchanged: number;
  hasTestStudent: boolean;
  failures: Failure<CanvasSubmission>[];
}

/** The end of a long name is kept, since it says what kind of file it is. */
function safeFileName(name: string | null | undefined): string {
  return [...(name || "file")].slice(-LONGEST_NAME).join("").replace(UNSAFE_IN_NAME, "_");
}

/** Gives each row's group. Two groups whose names would be taken for one get their ids as well. */
function groupNamer(rows: readonly CanvasSubmission[]): (row: CanvasSubmission) => string | undefined {
  const groups = new Map(rows.flatMap(({ group }) => (group?.id ? [[group.id, group.name || "Group"]] : [])));
  const alike = groupBy(groups.values(), groupKey);
  return ({ group }) => {
    const name = groups.get(group?.id ?? "");
    return name === undefined || alike.get(groupKey(name))?.length === 1 ? name : `${name} (${group?.id})`;
  };
}

/** Gives the folder of each row's work. The members of a group share one, and other work gets a new name. */
function folderNamer(): (row: CanvasSubmission) => string {
  const folders = new Map<string, string>();
  return (row) => {
    const content = fingerprint([fileIdsOf(row), row.submitted_at, row.body ?? null, row.url ?? null]);
    const key = `${row.group?.id ? `group ${row.group.id}` : row.user_id} ${content}`;
    const folder = folders.get(key) ?? `${row.user_id}-${content.slice(0, 8)}`;
    folders.set(key, folder);
    return folder;
  };
}

function markedLate(row: CanvasSubmission, students: ReadonlySet<string>): boolean | undefined {
  const { late, late_policy_status, submitted_at, cached_due_date } = row;
  if (typeof late !== "boolean" || !submitted_at) return undefined;
  if (!cached_due_date) return late;
  // `push` clears the late status to prevent a second penalty, which does not make the work on time.
  if (late_policy_status === "none" && postedComments(row, students).at(-1)?.clearsLateness) return undefined;
  return late_policy_status && late !== Date.parse(submitted_at) > Date.parse(cached_due_date)
    ? late
    : undefined;
}

function studentsIn(rows: readonly CanvasSubmission[]): PulledStudent[] {
  const [groupOf, folderOf] = [groupNamer(rows), folderNamer()];
  const ids = new Set(rows.map(({ user_id }) => user_id));
  return rows.map((row) => ({
    id: row.user_id,
    name: nameOf(row),
    otherIds: otherIdsOf(row),
    group: groupOf(row),
    due: row.cached_due_date ?? undefined,
    markedLate: markedLate(row, ids),
    excused: row.excused || undefined,
    // Canvas calls work "graded" even where nothing was handed in, so only the time tells.
    work: row.submitted_at
      ? { folder: folderOf(row), submitted: row.submitted_at, files: fileIdsOf(row) }
      : undefined,
  }));
}

async function namesIn(folder: string): Promise<string[]> {
  const reading = readdir(folder).catch((error: unknown) => {
    if (errorCode(error) === "ENOENT") return [];
    throw error;
  });
  return guardWriting(folder, reading);
}

/** Refuses a folder that holds anything but a pull of this assignment. Gives whether that pull can be graded. */
async function checkFolder(folder: string, assignment: string): Promise<boolean> {
  const names = (await namesIn(folder)).filter((name) => !name.startsWith("."));
  const refuse = (why: string): never => {
    throw new InputError(`${folder} ${why}. Choose another folder after --out.`);
  };
  if (names.length === 0) return false;
  if (!names.includes(PULL_FILE)) refuse('has files that "canvas pull" did not write');
  const earlier = parsePull(await readFile(path.join(folder, PULL_FILE), "utf8"));
  if (earlier && earlier.assignment !== assignment) refuse(`holds another assignment, ${earlier.assignment}`);
  return earlier?.finished === true;
}

/** The folder gets its name only when it is whole, so that a folder which exists need not be fetched again. */
async function fetchWork(api: CanvasApi, row: CanvasSubmission, target: string): Promise<void> {
  const scratch = path.join(path.dirname(target), SCRATCH);
  const save = async (name: string, content: string | Uint8Array): Promise<void> => {
    await mkdir(path.dirname(path.join(scratch, name)), { recursive: true });
    await writeFile(path.join(scratch, name), content, { flush: true });
  };
  await rm(scratch, { recursive: true, force: true });
  const attachments = row.attachments ?? [];
  const namesakes = groupBy(attachments, ({ display_name }) => idKey(safeFileName(display_name)));
  for (const attachment of attachments) {
    const name = safeFileName(attachment.display_name);
    const place = namesakes.get(idKey(name))?.length === 1 ? name : path.join(attachment.id, name);
    await guardWriting(target, save(place, await api.download(attachment)));
  }
  // Work that was typed in or linked to is held for a person to look at, as in Canvas's own download.
  if (attachments.length === 0)
    await guardWriting(target, save(row.url ? "link.txt" : "text.html", row.url ?? row.body ?? ""));
  await rm(target, { recursive: true, force: true });
  await guardWriting(target, renamePatiently(scratch, target));
}

export async function pullClass(
  api: CanvasApi,
  folder: string,
  progress: (done: number, total: number) => void,
): Promise<PullOutcome> {
  const { assignment } = api.address;
  const isFinished = await checkFolder(folder, assignment);
  const { name: title } = await api.assignment();
  const all = await api.submissions();
  const real = all.filter((row) => !TEST_STUDENT.test(nameOf(row) ?? ""));
  // Staff may try an assignment out before any student has handed in.
  const rows = real.some(({ submitted_at }) => submitted_at) ? real : all;
  const students = studentsIn(rows);
  const writeList = (finished: boolean): Promise<void> => {
    const pull: Pull = { schemaVersion: 1, assignment, finished, students };
    const file = path.join(folder, PULL_FILE);
    return guardWriting(file, writeAtomically(file, `${JSON.stringify(pull, null, 2)}\n`));
  };

  const folderOf = new Map(students.map(({ id, work }) => [id, work?.folder]));
  const sharing = groupBy(
    rows.filter(({ submitted_at }) => submitted_at),
    ({ user_id }) => folderOf.get(user_id) ?? "",
  );
  const wanted: CanvasSubmission[] = [];
  for (const [name, [row]] of sharing)
    if ((await namesIn(path.join(folder, name))).length === 0) wanted.push(row);
  if (!isFinished) await writeList(false);
  const failures = await eachInTurn(wanted, progress, (row) =>
    fetchWork(api, row, path.join(folder, folderOf.get(row.user_id) ?? "")),
  );
  // Work that could not be fetched is listed all the same, so that `batch` holds it and does not call it missing.
  await writeList(true);
  for (const name of await namesIn(folder)) {
    const isSpent = name === SCRATCH || (WORK_FOLDER.test(name) && !sharing.has(name));
    if (isSpent) await rm(path.join(folder, name), { recursive: true });
  }
  return {
    title: title ?? assignment,
    students,
    fetched: wanted.length - failures.length,
    unchanged: sharing.size - wanted.length,
    hasTestStudent: rows.length < all.length,
    failures,
  };
}
