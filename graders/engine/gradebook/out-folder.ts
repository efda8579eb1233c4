import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import path from "node:path";
import { errorCode, InputError, messageOf } from "../model/errors.js";
import type { Result } from "../model/result.js";
import { writeAtomically } from "../system/atomic-write.js";
import { guardWriting } from "../system/guard-writing.js";
import { readSealed, sealedText } from "../system/sealed.js";
import { describeShard, type ClassRecord, type StoredWork } from "./class-record.js";
import { lockFolder } from "./folder-lock.js";

/** No name starts with a dot, since CI services leave such files out of an artifact. */
export const PATHS = {
  grades: "grades.csv",
  adjustments: "adjustments.csv",
  results: "results",
  feedback: "feedback",
  staff: "staff",
  staffPages: "staff/students",
  overview: "staff/index.html",
  history: "history",
  record: "state/class.json",
  work: "state/work",
  stages: "state/stages",
  before: "state/before",
  scratch: "state/scratch",
  locks: "state/locks",
} as const;

export function jsonText(data: unknown): string {
  return `${JSON.stringify(data, null, 2)}\n`;
}

function isAbsence(error: unknown): boolean {
  return errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR";
}

/** The folder that `batch` and `merge` write, and that `adjust` and `export` read. */
export class OutFolder {
  constructor(readonly root: string) {}

  pathOf(relative: string): string {
    return path.join(this.root, relative);
  }

  async namesIn(folder: string): Promise<string[]> {
    return existsSync(this.pathOf(folder)) ? (await readdir(this.pathOf(folder))).sort() : [];
  }

  async readRecord(): Promise<ClassRecord | undefined> {
    const record = await this.#readJson<ClassRecord>(PATHS.record);
    if (record === undefined && !existsSync(this.pathOf(PATHS.record))) return undefined;
    if (Array.isArray(record?.entries)) return record;
    throw new InputError(
      `${this.pathOf(PATHS.record)} is damaged. Delete it and run "shipshape batch" again.`,
    );
  }

  /** The record of a run that came to its end. */
  async readFinishedRecord(): Promise<ClassRecord> {
    const record = await this.readRecord();
    if (record?.finished) return record;
    throw new InputError(
      record
        ? `The run that writes ${this.root} has not finished. Let it end, or run it again: it does only the rest.`
        : `${this.root} holds no graded class. Name the folder that "shipshape batch" was given after --out.`,
    );
  }

  /** Undefined if it is absent or damaged. Either way, the work is graded again. */
  async readWork(id: string): Promise<StoredWork | undefined> {
    const work = await this.#readJson<StoredWork>(`${PATHS.work}/${id}.json`);
    return work?.result ? work : undefined;
  }

  async requireWork(id: string): Promise<StoredWork> {
    const work = await this.readWork(id);
    if (work) return work;
    throw new InputError(
      `${this.pathOf(`${PATHS.work}/${id}.json`)} is missing or damaged. Run "shipshape batch" again: it grades only what is missing.`,
    );
  }

  readResult(student: string): Promise<Result | undefined> {
    return this.#readJson<Result>(`${PATHS.results}/${student}.json`);
  }

  writeRecord(record: ClassRecord): Promise<void> {
    return this.write(PATHS.record, jsonText(record));
  }

  writeWork(id: string, work: StoredWork): Promise<void> {
    return this.write(`${PATHS.work}/${id}.json`, JSON.stringify(work));
  }

  /** Undefined if it is absent or damaged. Either way, the stage runs again. */
  readStage(key: string): Promise<unknown> {
    return readSealed(this.pathOf(`${PATHS.stages}/${key}.json`));
  }

  /** A stage can be run again, so failing to store it is no error. A full disk is reported with the result. */
  async writeStage(key: string, stage: unknown): Promise<void> {
    await this.write(`${PATHS.stages}/${key}.json`, sealedText(stage)).catch(() => undefined);
  }

  async holds(relative: string, text: string): Promise<boolean> {
    return text === (await readFile(this.pathOf(relative), "utf8").catch(() => undefined));
  }

  /** All or nothing, and only if the text is new. Needs the lock. */
  async write(relative: string, text: string): Promise<void> {
    if (await this.holds(relative, text)) return;
    const file = this.pathOf(relative);
    // Another run makes the other files again, so a batch does not wait for the disk on each student.
    const flush = relative === PATHS.adjustments || relative === PATHS.record;
    await guardWriting(
      file,
      writeAtomically(file, text, { scratchFolder: this.pathOf(PATHS.scratch), flush }),
    );
  }

  /** Removes the files with this ending that belong to none of `ids`. */
  async prune(folder: string, ending: string, ids: Iterable<string>): Promise<void> {
    const kept = new Set([...ids].map((id) => id.normalize("NFC") + ending));
    for (const name of await this.namesIn(folder)) {
      if (name.endsWith(ending) && !kept.has(name.normalize("NFC")))
        await rm(this.pathOf(`${folder}/${name}`));
    }
  }

  /** Refuses to write over other work. Gives the record of the run before, if there was one. */
  async checkFitFor({ assignment, shard }: ClassRecord): Promise<ClassRecord | undefined> {
    const earlier = await this.readRecord();
    const refuse = (why: string): never => {
      throw new InputError(`${this.root} ${why}. Choose another folder after --out.`);
    };
    if (earlier && earlier.assignment.id !== assignment.id) {
      refuse(`holds the results of "${earlier.assignment.id}", and this is "${assignment.id}"`);
    }
    if (earlier && shard && describeShard(earlier.shard) !== describeShard(shard)) {
      refuse(`holds ${describeShard(earlier.shard)}, and ${describeShard(shard)} needs a folder of its own`);
    }
    if (earlier || existsSync(this.pathOf(PATHS.work))) return earlier;
    for (const name of [PATHS.grades, PATHS.results, PATHS.feedback, PATHS.staff]) {
      if (existsSync(this.pathOf(name))) refuse(`already has "${name}", which Shipshape did not write`);
    }
    return undefined;
  }

  /** Runs `work` as the folder's only writer, after clearing what a killed run left half written. */
  async locked<Value>(work: () => Promise<Value>, tell: (news: string) => void): Promise<Value> {
    const wait = (): void => tell(`Waiting for another command to finish with ${this.root}.`);
    const release = await guardWriting(this.root, lockFolder(this.pathOf(PATHS.locks), wait));
    const scratch = this.pathOf(PATHS.scratch);
    try {
      await rm(scratch, { recursive: true, force: true });
      await guardWriting(this.root, mkdir(scratch));
      return await work();
    } finally {
      await rm(scratch, { recursive: true, force: true });
      await release();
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

  async #readJson<Data extends { schemaVersion: number }>(relative: string): Promise<Data | undefined> {
    let data: Data | null;
    try {
      data = JSON.parse(await readFile(this.pathOf(relative), "utf8")) as Data | null;
    } catch (error) {
      if (error instanceof SyntaxError || isAbsence(error)) return undefined;
      throw new InputError(`Cannot read ${this.pathOf(relative)}: ${messageOf(error)}`);
    }
    if ((data?.schemaVersion ?? 1) <= 1) return data?.schemaVersion === 1 ? data : undefined;
    throw new InputError(
      `A newer Shipshape wrote ${this.root}. Install that version, or use another folder.`,
    );
  }
}
