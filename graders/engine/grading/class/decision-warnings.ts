// What staff are told about their decisions whenever the class is written.
import { describeWithStudent } from "../../gradebook/adjustment.js";
import type { DecidedClass } from "../../gradebook/decisions/decided-class.js";
import { rowsOf } from "../../gradebook/decisions/rows.js";
import { PATHS, type OutFolder } from "../../gradebook/out-folder.js";
import { count, fewOf } from "../../model/wording.js";

const MOST_CONFLICTS = 10;

export function decisionWarnings(decided: DecidedClass, out: OutFolder): string[] {
  const unapplied = decided.decisions.unapplied().filter((each) => rowsOf(each).length === 0);
  const absent = [...new Set(unapplied.map(({ student }) => student))];
  const conflicts = decided.conflicts();
  return [
    ...decided.sources.file.warnings,
    ...(absent.length > 0
      ? [
          `The decisions about ${fewOf(absent)} are kept but not applied, as the class has no such student or group.`,
        ]
      : []),
    ...conflicts
      .slice(0, MOST_CONFLICTS)
      .map(({ student = "the class", text }) => `A conflict for ${student}: ${text}`),
    ...(conflicts.length > 0
      ? [
          `Export leaves out the grades that ${count(conflicts.length, "conflict")} ${conflicts.length === 1 ? "bears" : "bear"} on. Settle each by deciding again, or with --undo <id>. "shipshape adjust ${out.root} --list" shows them all.`,
        ]
      : []),
  ];
}

/** An older copy that was saved over the file can also bring another value, so every change is reported. */
export function editWarnings(decided: DecidedClass): string[] {
  const edits = decided.edits.map(
    ({ before, after }) => `${describeWithStudent(before)} is now ${after.value}`,
  );
  return edits.length > 0 ? [`${PATHS.adjustments} was edited: ${fewOf(edits)}.`] : [];
}
