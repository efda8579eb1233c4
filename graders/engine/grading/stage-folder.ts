import { readdir, rm } from "node:fs/promises";
import path from "node:path";
import { writeAtomically } from "../system/atomic-write.js";
import { readSealed, sealedText } from "../system/sealed.js";
import type { StageRecord, StageStore } from "./stage-cache.js";

/** Keeps stages in a folder of the course's cache. Where that cannot be written, they run again next time. */
export class StageFolder implements StageStore {
  readonly #used: Set<string> = new Set();
  /** Equal work within one command runs once, even if nothing can be written. */
  readonly #unwritten: Map<string, StageRecord> = new Map();

  constructor(private readonly folder: string) {}

  async readStage(key: string): Promise<unknown> {
    return this.#unwritten.get(key) ?? (await readSealed(this.#fileOf(key)));
  }

  async writeStage(key: string, record: StageRecord): Promise<void> {
    await writeAtomically(this.#fileOf(key), sealedText(record), { flush: false }).catch(
      () => void this.#unwritten.set(key, record),
    );
  }

  /** Removes the stages that nothing has asked for, so that the folder does not grow with each edit of the course. */
  async removeUnused(): Promise<void> {
    const names = await readdir(this.folder).catch(() => []);
    const unused = names.map((name) => path.join(this.folder, name)).filter((file) => !this.#used.has(file));
    await Promise.allSettled(unused.map((file) => rm(file)));
  }

  #fileOf(key: string): string {
    const file = path.join(this.folder, `${key}.json`);
    this.#used.add(file);
    return file;
  }
}
