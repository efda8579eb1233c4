// Reads an out folder with all decisions applied, and again whenever another process has changed it. It takes no lock.
import { stat } from "node:fs/promises";
import pMap from "p-map";
import { readAdjustments } from "../../gradebook/adjustments-file.js";
import { entriesOf, type Entry } from "../../gradebook/class-record.js";
import { DecidedClass, type StudentCase } from "../../gradebook/decisions/decided-class.js";
import { DecisionLog } from "../../gradebook/decisions/log.js";
import {
  readQueueIndex,
  rowKeys,
  studentRow,
  type IndexedRow,
} from "../../gradebook/decisions/queue-index.js";
import { readEarlierClass } from "../../gradebook/earlier-class.js";
import { PATHS, type OutFolder } from "../../gradebook/out-folder.js";
import type { StudentRow } from "../../model/marking.js";
import { applyDecisions } from "../stages/8-decisions.js";

const FILES_AT_ONCE = 8;

type Stamps = Record<"log" | "record" | "file", string>;

export class ClassView {
  readonly log: DecisionLog;
  #last: { stamps: Stamps; decided: DecidedClass } | undefined;
  #reading: Promise<unknown> = Promise.resolve();
  #index: { stamp: string; rows: Map<string, IndexedRow> } | undefined;
  readonly #rows: WeakMap<DecidedClass, Promise<StudentRow[]>> = new WeakMap();

  constructor(readonly out: OutFolder) {
    this.log = new DecisionLog(out);
  }

  /** Changes whenever anything does that a marker sees. */
  async version(): Promise<string> {
    return Object.values(await this.#stamps()).join("/");
  }

  /** Reads only the files that have changed since the call before. */
  current(): Promise<DecidedClass> {
    // Callers take turns, so that several who ask at once share one reading.
    const reading = this.#reading.then(() => this.#read());
    this.#reading = reading.catch(() => undefined);
    return reading;
  }

  async #read(): Promise<DecidedClass> {
    const stamps = await this.#stamps();
    const last = this.#last;
    const kept = (...files: (keyof Stamps)[]): DecidedClass | undefined =>
      files.every((file) => last?.stamps[file] === stamps[file]) ? last?.decided : undefined;
    const same = kept("log", "record", "file");
    if (same) return same;
    // The files are read in the reverse of the order in which they are written, so no row is missed.
    const log = kept("log")?.sources.log ?? (await this.log.read());
    const record = kept("record")?.sources.record ?? (await this.out.readFinishedRecord());
    const earlier = kept("record")?.sources.earlier ?? (await readEarlierClass(this.out, record, record));
    const file = kept("record", "file")?.sources.file ?? (await readAdjustments(this.out, record));
    const decided = new DecidedClass({ record, earlier, file, log });
    this.#last = { stamps, decided };
    return decided;
  }

  caseOf(decided: DecidedClass, entry: Entry): Promise<StudentCase> {
    return decided.caseOf(entry, (id) => this.out.requireWork(id));
  }

  /** In the order of the class. */
  rows(decided: DecidedClass): Promise<StudentRow[]> {
    const rows = this.#rows.get(decided) ?? this.#makeRows(decided);
    this.#rows.set(decided, rows);
    rows.catch(() => this.#rows.delete(decided));
    return rows;
  }

  /** Whether the written grades lack a decision, as after a kill. */
  async isBehind(decided: DecidedClass): Promise<boolean> {
    const [written, keyOf] = [await readQueueIndex(this.out), rowKeys(decided)];
    const isOutdated = (entry: Entry): boolean => written.get(entry.id)?.key !== keyOf(entry);
    return decided.pending.actions.size > 0 || entriesOf(decided.record).some(isOutdated);
  }

  async #makeRows(decided: DecidedClass): Promise<StudentRow[]> {
    const stamp = await this.#stampOf(PATHS.queue);
    if (this.#index?.stamp !== stamp) this.#index = { stamp, rows: await readQueueIndex(this.out) };
    const [index, keyOf] = [this.#index.rows, rowKeys(decided)];
    const entries = entriesOf(decided.record);
    const rows = new Map<Entry, StudentRow>();
    for (const entry of entries) {
      const known = index.get(entry.id);
      if (known?.key === keyOf(entry)) rows.set(entry, known.row);
    }
    const renew = async (entry: Entry): Promise<void> => {
      const student = await this.caseOf(decided, entry);
      const row = studentRow(applyDecisions(student), student);
      rows.set(entry, row);
      index.set(entry.id, { key: keyOf(entry), row });
    };
    await pMap(
      entries.filter((entry) => !rows.has(entry)),
      renew,
      { concurrency: FILES_AT_ONCE },
    );
    return entries.flatMap((entry) => rows.get(entry) ?? []);
  }

  async #stampOf(relative: string): Promise<string> {
    const found = await stat(this.out.pathOf(relative), { bigint: true }).catch(() => undefined);
    return found ? [found.ino, found.size, found.mtimeNs].map((each) => each.toString(36)).join("-") : "none";
  }

  async #stamps(): Promise<Stamps> {
    const log = await this.#stampOf(PATHS.decisions);
    return { log, record: await this.#stampOf(PATHS.record), file: await this.#stampOf(PATHS.adjustments) };
  }
}
