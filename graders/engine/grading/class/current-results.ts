import type { ClassRecord, Entry } from "../../gradebook/class-record.js";
import { DecidedClass } from "../../gradebook/decisions/decided-class.js";
import { readQueueIndex, rowKeys } from "../../gradebook/decisions/queue-index.js";
import type { OutFolder } from "../../gradebook/out-folder.js";
import type { Result } from "../../model/result.js";
import { applyDecisions } from "../stages/8-decisions.js";

/** Reads the results of a folder without writing to it. One that lacks a decision, as after a kill, is made anew. */
export async function currentResults(
  out: OutFolder,
  record: ClassRecord,
): Promise<(entry: Entry) => Promise<Result | undefined>> {
  const decided = await DecidedClass.read(out, record);
  const [written, keyOf] = [await readQueueIndex(out), rowKeys(decided)];
  return async (entry) =>
    written.get(entry.id)?.key === keyOf(entry)
      ? out.readResult(entry.id)
      : applyDecisions(await decided.caseOf(entry, (id) => out.requireWork(id))).result;
}
