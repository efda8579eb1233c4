import { existsSync } from "node:fs";
import { readAdjustments } from "../../gradebook/adjustments-file.js";
import { describeShard, entriesOf, type Entry } from "../../gradebook/class-record.js";
import { OutFolder } from "../../gradebook/out-folder.js";
import { findLms } from "../../lms/table.js";
import type { HandIn } from "../../model/class-intake.js";
import type { Material } from "../../model/material.js";
import { count } from "../../model/wording.js";
import { droppedStudents } from "./earlier-run.js";
import { enrol, type ClassInput } from "./enrol.js";
import { planRun, type Planned } from "./plan.js";

function outcomeOf({ work }: Entry, planned: Planned | undefined): string {
  if (!planned) return work === undefined ? "missing" : "kept";
  return planned.held !== undefined ? "held for review" : planned.isCurrent ? "unchanged" : "to be graded";
}

function linesFor(entry: Entry, handIn: HandIn | undefined, planned: Planned | undefined): string[] {
  const { id, name, group, submitted, markedLate, extension } = entry;
  const who = [id, name !== id && name, group && `(${group})`].filter(Boolean).join(" ");
  const details = [
    handIn && `From: ${handIn.sources.join(", ")}`,
    planned?.files.length && `Files: ${planned.files.join(", ")}`,
    submitted ? `Handed in: ${submitted}` : markedLate && "Marked late by the LMS",
    extension && `Due: ${extension}`,
    entry.lms?.due && `Due in the LMS: ${entry.lms.due}`,
    entry.freeLateDays && `Free late days before this assignment: ${entry.freeLateDays.left}`,
    entry.lms?.isDraft && "A draft in the LMS",
    planned?.held,
    ...[...entry.review, ...entry.notes, ...(planned?.notes ?? [])],
  ];
  return [`${who}: ${outcomeOf(entry, planned)}`, ...details.filter(Boolean).map((detail) => `  ${detail}`)];
}

/** Lists the students and the work that a run would find. It checks every input, runs no code and writes nothing. */
export async function dryRun(
  material: Material,
  input: ClassInput,
): Promise<{ lines: string[]; warnings: string[] }> {
  const enrolment = await enrol(material, input);
  const { record, handIns } = enrolment;
  const out = input.out !== undefined && existsSync(input.out) ? new OutFolder(input.out) : undefined;
  const earlier = await out?.checkFitFor(record);
  const adjustments = out && (await readAdjustments(out, record));
  const plan = await planRun(enrolment, out);
  const entries = entriesOf(record);
  const outcomes = entries.map((entry) => outcomeOf(entry, plan.get(entry.work ?? "")));
  const totals = [...new Set(outcomes)]
    .sort()
    .map((outcome) => `${outcomes.filter((each) => each === outcome).length} ${outcome}`);
  const lines = [
    `${findLms(record.format)?.download?.description ?? "A folder or zip for each student"}: ${describeShard(record.shard)}.`,
    "",
    ...entries.flatMap((entry) => linesFor(entry, handIns.get(entry.work ?? ""), plan.get(entry.work ?? ""))),
    ...record.strays.map(({ path, reason }) => `${path}: belongs to nobody. ${reason}`),
    "",
    `${count(entries.length, "student")}: ${totals.join(", ") || "none here"}. Nothing was graded or written.`,
  ];
  return {
    lines,
    warnings: [...record.warnings, ...(adjustments?.warnings ?? []), ...droppedStudents(earlier, record)],
  };
}
