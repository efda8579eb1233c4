import { blackboard } from "./blackboard.js";
import { brightspace } from "./brightspace.js";
import { canvas } from "./canvas/index.js";
import { classroom50 } from "./classroom50.js";
import { gradescope } from "./gradescope.js";
import type { Lms } from "./lms.js";
import { moodle } from "./moodle/index.js";

/** Downloads are tried in this order, so the loosest pattern of names comes last. */
export const LMS_TABLE: readonly Lms[] = [gradescope, moodle, blackboard, brightspace, canvas, classroom50];

/** Undefined for a download of plain folders. */
export function findLms(id: string): Lms | undefined {
  return LMS_TABLE.find((lms) => lms.id === id);
}
