import type { CsvTable } from "../system/read-csv.js";
import { blackboard } from "./blackboard.js";
import { brightspace } from "./brightspace.js";
import { canvas } from "./canvas.js";
import { gradescope } from "./gradescope.js";
import type { Lms } from "./lms.js";
import { moodle } from "./moodle.js";

/** Downloads are tried in this order, so the loosest pattern of names comes last. */
export const LMS_TABLE: readonly Lms[] = [gradescope, moodle, blackboard, brightspace, canvas];

/** Undefined for a download of plain folders. */
export function findLms(id: string): Lms | undefined {
  return LMS_TABLE.find((lms) => lms.id === id);
}

/** A roster or a times file, without what is peculiar to the LMS that exported it. */
export function plainTable(table: CsvTable): CsvTable {
  return LMS_TABLE.map((lms) => lms.plainTable?.(table)).find(Boolean) ?? table;
}
