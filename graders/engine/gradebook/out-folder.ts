import { existsSync, readFileSync } from "node:fs";
import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import path from "node:path";
import type { z } from "zod";
import { errorCode, InputError, messageOf } from "../model/errors.js";
import { withFindings } from "../criteria/findings/findings.js";
import type { Files } from "../model/files.js";
import type { Result } from "../model/result.js";
import { writeAtomically } from "../system/atomic-write.js";
import { guardWriting } from "../system/guard-writing.js";
import { readSealed, sealedText } from "../system/sealed.js";
import { describeShard, type ClassRecord, type StoredWork } from "./class-record.js";
import { lockFolder, type Lock } from "./folder-lock.js";
import { filesShape, recordShape, resultShape, workShape } from "./stored-shapes.js";

/** No name starts with a dot, since CI services leave such files out of an artifact. */
export const PATHS = {
  grades: "grades.csv",
  adjustments: "adjustments.csv",
  decisions: "decisions.jsonl",
  replacements: "replacements",
  removed: "removed-adjustments.csv",
  results: "results",
  feedback: "feedback",
  staff: "staff",
  staffPages: "staff/students",
  overview: "staff/index.html",
  history: "history",
  record: "state/class.json",
  writtenGrades: "state/grades.csv",
  template: "state/template.json",
  queue: "state/queue.json",
  work: "state/work",
  stages: "state/stages",
  compared: "state/compared",
  before: "state/before",
  scratch: "state/scratch",
  locks: "state/locks",
  logLocks: "state/log-locks",
  pushLocks: "state/push-locks",
} as const;

export function jsonText(data: unknown): string {
  return `${JSON.stringify(data, null, 2)}\n`;
}

function isAbsence(error: unknown): boolean {
  return errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR";
}

/** The folder that `batch` and `merge` write, and that `adjust` and `export` read. */
export class OutFolder {
  /** What a command found wrong with the folder and put right, such as a damaged file. */
  readonly notices: Set<string> = new Set();
  #lock: Lock | undefined;

  constructor(readonly root: string) {}

  pathOf(relative: string): string {
    return path.join(this.root, relative);
  }

  async namesIn(folder: string): Promise<string[]> {
    return existsSync(this.pathOf(folder)) ? (await readdir(this.pathOf(folder))).sort() : [];
  }

  /** Undefined if it is absent or damaged. A batch then makes it again. */
  readRecord(): Promise<ClassRecord | undefined> {
    return this.#readJson<ClassRecord>(PATHS.record, recordShape);
  }

  /** The record of a run that came to its end. */
  async readFinishedRecord(): Promise<ClassRecord> {
    const record = await this.readRecord();
    if (record?.finished) return record;
    if (this.notices.delete(this.#damageNotice(PATHS.record))) {
      throw new InputError(
        `${this.pathOf(PATHS.record)} is damaged. Run "shipshape batch" on the whole class again: it makes the file anew, and keeps the adjustments.`,
      );
    }
    throw new InputError(
      record
        ? `The run that writes ${this.root} has not finished. Let it end, or run it again: it does only the rest.`
        : `${this.root} holds no graded class. Name the folder that "shipshape batch" was given after --out.`,
    );
  }

  /** Undefined if it is absent or damaged. Either way, the work is graded again. */
  readWork(id: string): Promise<StoredWork | undefined> {
    return this.#readJson<StoredWork>(`${PATHS.work}/${id}.json`, workShape);
  }

  async requireWork(id: string): Promise<StoredWork> {
    const work = await this.readWork(id);
    if (work) return work;
    this.notices.delete(this.#damageNotice(`${PATHS.work}/${id}.json`));
    throw new InputError(
      `${this.pathOf(`${PATHS.work}/${id}.json`)} is missing or damaged. Run "shipshape batch" again: it grades only what is missing.`,
    );
  }

  /** A result that was stored before findings existed gets them from its items. */
  async readResult(student: string): Promise<Result | undefined> {
    const result = await this.#readJson<Result>(`${PATHS.results}/${student}.json`, resultShape);
    return result && (Object.hasOwn(result, "findings") ? result : withFindings(result));
  }

  /** The template's source and tests, given files included. The first release did not keep them. */
  async readTemplate(): Promise<Files | undefined> {
    return (await this.#readJson<{ files: Files }>(PATHS.template, filesShape))?.files;
  }

  writeTemplate(files: Files): Promise<void> {
    return this.write(PATHS.template, JSON.stringify({ schemaVersion: 1, files }));
  }

  /** The ids of the students who have a stored result. */
  async studentsWithResults(): Promise<string[]> {
    const names = await this.namesIn(PATHS.results);
    return names.filter((name) => name.endsWith(".json")).map((name) => path.basename(name, ".json"));
  }

  writeRecord(record: ClassRecord): Promise<void> {
    // Shards and a single run meet the adjustments in different orders, and must store the same bytes.
    const sorted = (map: object = {}): object => Object.fromEntries(Object.entries(map).sort());
    const { adjustedSubmissions, markMaxima } = record;
    const maps = { adjustedSubmissions: sorted(adjustedSubmissions), markMaxima: sorted(markMaxima) };
    return this.write(PATHS.record, jsonText({ ...record, ...maps }));
  }

  writeWork(id: string, work: StoredWork): Promise<void> {
    return this.write(`${PATHS.work}/${id}.json`, JSON.stringify(work));
  }

  /** Undefined if it is absent or damaged. Either way, the stage runs again. */
  async readStage(key: string): Promise<unknown> {
    const relative = `${PATHS.stages}/${key}.json`;
    if (!existsSync(this.pathOf(relative))) return undefined;
    const stage = await readSealed(this.pathOf(relative));
    if (stage === undefined) this.notices.add(this.#damageNotice(relative));
    return stage;
  }

  /** A stage can be run again, so failing to store it is no error. A full disk is reported with the result. */
  async writeStage(key: string, stage: unknown): Promise<void> {
    await this.write(`${PATHS.stages}/${key}.json`, sealedText(stage)).catch(() => undefined);
  }

  holds(relative: string, text: string): boolean {
    try {
      return text === readFileSync(this.pathOf(relative), "utf8");
    } catch {
      return false;
    }
  }

  /** All or nothing, and only if the text is new. Needs the lock. */
  async write(relative: string, text: string): Promise<void> {
    this.checkLock();
    if (this.holds(relative, text)) return;
    const file = this.pathOf(relative);
    // Another run makes the other files again, so a batch does not wait for the disk on each student.
    const flush =
      relative === PATHS.adjustments || relative === PATHS.record || relative.startsWith(PATHS.replacements);
    await guardWriting(
      file,
      writeAtomically(file, text, { scratchFolder: this.pathOf(PATHS.scratch), flush }),
    );
  }

  /** To be called before each change of the folder. Another command may have written newer files meanwhile. */
  checkLock(): void {
    if (this.#lock?.isHeld() !== false) return;
    throw new InputError(
      `Another command took over ${this.root} while this one was suspended, so this one has stopped. Run it again: what it had finished is kept.`,
    );
  }

  /** Removes the files with this ending that belong to none of `ids`. */
  async prune(folder: string, ending: string, ids: Iterable<string>): Promise<void> {
    const kept = new Set([...ids].map((id) => id.normalize("NFC") + ending));
    for (const name of await this.namesIn(folder)) {
      if (!name.endsWith(ending) || kept.has(name.normalize("NFC"))) continue;
      this.checkLock();
      await rm(this.pathOf(`${folder}/${name}`));
    }
  }

  /** Refuses to write over other work. Gives the record of the run before, if there was one. */
  async checkFitFor({ assignment, shard }: ClassRecord): Promise<ClassRecord | undefined> {
    const earlier = await this.readRecord();
    const refuse = (why: string): never => {
      throw new InputError(`${this.root} ${why}. Choose another folder after --out.`);
    };
    const held = earlier?.assignment.id ?? (await this.#assignmentOfResults()) ?? assignment.id;
    if (held !== assignment.id) {
      refuse(`holds the results of "${held}", and this is "${assignment.id}"`);
    }
    if (earlier && shard && describeShard(earlier.shard) !== describeShard(shard)) {
      refuse(`holds ${describeShard(earlier.shard)}, and ${describeShard(shard)} needs a folder of its own`);
    }
    if ([PATHS.record, PATHS.work].some((name) => existsSync(this.pathOf(name)))) return earlier;
    for (const name of [PATHS.grades, PATHS.results, PATHS.feedback, PATHS.staff]) {
      if (existsSync(this.pathOf(name))) refuse(`already has "${name}", which Shipshape did not write`);
    }
    return undefined;
  }

  /** Runs `work` as the folder's only writer, after clearing what a killed run left half written. */
  async locked<Value>(work: () => Promise<Value>, tell: (news: string) => void): Promise<Value> {
    const wait = (): void => tell(`Waiting for another command to finish with ${this.root}.`);
    const lock = await guardWriting(this.root, lockFolder(this.pathOf(PATHS.locks), wait));
    const scratch = this.pathOf(PATHS.scratch);
    this.#lock = lock;
    try {
      await rm(scratch, { recursive: true, force: true });
      await guardWriting(this.root, mkdir(scratch));
      return await work();
    } catch (error) {
      // The command prints its notices with its outcome, and there will be none.
      for (const notice of this.notices) tell(`Warning: ${notice}`);
      // A write that was under way fails in some other way when the folder is taken over.
      this.checkLock();
      throw error;
    } finally {
      if (lock.isHeld()) await rm(scratch, { recursive: true, force: true });
      this.#lock = undefined;
      await lock.release();
    }
  }

  /** The same for a folder that must hold a finished run. */
  async revised<Value>(
    work: (record: ClassRecord) => Promise<Value>,
    tell: (news: string) => void,
  ): Promise<Value> {
    // Taking the lock writes a file, so a folder that is not ours is refused first.
    if (!existsSync(this.pathOf(PATHS.record))) await this.readFinishedRecord();
    return this.locked(async () => work(await this.readFinishedRecord()), tell);
  }

  async #assignmentOfResults(): Promise<string | undefined> {
    for (const student of await this.studentsWithResults()) {
      const result = await this.readResult(student);
      if (result) return result.assignment;
    }
    return undefined;
  }

  #damageNotice(relative: string): string {
    return `${this.pathOf(relative)} was damaged, and is made again.`;
  }

  async #readJson<Data>(relative: string, shape: z.ZodType): Promise<Data | undefined> {
    let data: unknown;
    try {
      data = JSON.parse(await readFile(this.pathOf(relative), "utf8"));
    } catch (error) {
      if (isAbsence(error)) return undefined;
      if (!(error instanceof SyntaxError))
        throw new InputError(`Cannot read ${this.pathOf(relative)}: ${messageOf(error)}`);
    }
    if (shape.safeParse(data).success) return data as Data;
    // The record's version is that of the whole folder.
    if (relative === PATHS.record && Number((data as Partial<ClassRecord> | undefined)?.schemaVersion) > 1) {
      throw new InputError(
        `A newer Shipshape wrote ${this.root}. Install that version, or use another folder.`,
      );
    }
    this.notices.add(this.#damageNotice(relative));
    return undefined;
  }
}
