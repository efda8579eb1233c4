import type { RunLog } from "../runner/runner.js";

export interface StageRecord {
  output: unknown;
  /** One for each request that the stage made of the runner. */
  logs: RunLog[];
  usedClock: boolean;
}

/** Where stages are kept. A record that is missing or damaged reads as undefined, and its stage runs again. */
export interface StageStore {
  readStage(key: string): Promise<unknown>;
  writeStage(key: string, record: StageRecord): Promise<void>;
}

export function memoryStore(records: Map<string, StageRecord> = new Map()): StageStore {
  return {
    readStage: (key) => Promise.resolve(records.get(key)),
    writeStage: (key, record) => Promise.resolve(void records.set(key, record)),
  };
}

/** Runs a stage once for each key, also when equal submissions ask for it at the same time. */
export class StageCache {
  readonly #underWay: Map<string, Promise<StageRecord>> = new Map();

  constructor(private readonly store: StageStore = memoryStore()) {}

  get(key: string, run: () => Promise<StageRecord>): Promise<StageRecord> {
    const record =
      this.#underWay.get(key) ?? this.#readOrRun(key, run).finally(() => this.#underWay.delete(key));
    this.#underWay.set(key, record);
    return record;
  }

  async read(key: string): Promise<StageRecord | undefined> {
    return (await this.store.readStage(key)) as StageRecord | undefined;
  }

  write(key: string, record: StageRecord): Promise<void> {
    return this.store.writeStage(key, record);
  }

  async #readOrRun(key: string, run: () => Promise<StageRecord>): Promise<StageRecord> {
    const stored = await this.read(key);
    if (stored) return stored;
    // The next stage must get what it would get from disk, or a regrade could differ from a first run.
    const record = JSON.parse(JSON.stringify(await run())) as StageRecord;
    if (!record.usedClock) await this.write(key, record);
    return record;
  }
}
