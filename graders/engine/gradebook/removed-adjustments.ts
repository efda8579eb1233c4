// A row that has gone from adjustments.csv may have been deleted on purpose, or lost when an older copy was saved over the file.
import { rm } from "node:fs/promises";
import { count, fewOf } from "../model/wording.js";
import { describeWithStudent, type Adjustment } from "./adjustment.js";
import { adjustmentsText } from "./adjustments-file.js";
import type { RemovedAdjustment } from "./class-record.js";
import { PATHS, type OutFolder } from "./out-folder.js";

/** Those whose removal nobody has confirmed, and those that went last. */
export function restorable(removed: readonly RemovedAdjustment[]): RemovedAdjustment[] {
  const last = removed.reduce((latest, { turn }) => Math.max(latest, turn), 0);
  return removed.filter(({ confirmed, turn }) => !confirmed || turn === last);
}

export function removalWarnings(out: OutFolder, removed: readonly RemovedAdjustment[]): string[] {
  const open = removed.filter(({ confirmed }) => !confirmed);
  if (open.length === 0) return [];
  const [has, it] = open.length === 1 ? ["has", "it"] : ["have", "them"];
  return [
    `${count(open.length, "adjustment")} ${has} gone from ${PATHS.adjustments}: ${fewOf(open.map(describeWithStudent))}. If you deleted ${it}, confirm that with "shipshape adjust ${out.root}". If an older copy was saved over the file, get ${it} back with "shipshape adjust ${out.root} --restore". Until then, export leaves out those grades.`,
  ];
}

/** The list is for people to read and copy from. The class record is its source. */
export async function writeRemoved(out: OutFolder, removed: readonly Adjustment[]): Promise<void> {
  if (removed.length > 0) await out.write(PATHS.removed, adjustmentsText(removed));
  else await rm(out.pathOf(PATHS.removed), { force: true });
}
