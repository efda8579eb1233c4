import path from "node:path";
import type { Change } from "../gradebook/changes.js";
import type { Regrade } from "../gradebook/history.js";
import { PATHS } from "../gradebook/out-folder.js";
import type { ClassOutcome } from "../grading/class/run-class.js";
import { terminalLine } from "../model/safe-text.js";
import { count, shorten } from "../model/wording.js";
import { commonFindingLines } from "../reports/class/common-findings.js";
import { suspectCauseLines } from "../reports/class/suspect-causes.js";
import { classTable } from "../reports/terminal/class-table.js";
import { EXIT } from "./exit-codes.js";
import { stdoutStyle } from "./write-report.js";

const MOST_CHANGES = 40;
const MOST_REASONS = 4;
const MOST_FAILURES = 10;
const ROWS_ON_A_SCREEN = 12;

export function print(lines: readonly string[]): void {
  process.stdout.write(lines.map((line) => `${terminalLine(line)}\n`).join(""));
}

export function tell(news: string): void {
  console.error(terminalLine(news));
}

export function warn(warnings: readonly string[]): void {
  for (const warning of warnings) tell(`Warning: ${warning}`);
}

export function changeLines({ student, name, before, after, reasons }: Change): string[] {
  const more = reasons.length > MOST_REASONS ? [`and ${reasons.length - MOST_REASONS} more`] : [];
  return [
    `${student}${name && name !== student ? ` (${name})` : ""}: ${before ?? "no score"} → ${after ?? "no score"}`,
    ...[...reasons.slice(0, MOST_REASONS), ...more].map((reason) => `  ${reason}`),
  ];
}

function regradeLines({ changes, earlier }: Regrade): string[] {
  const kept = `The earlier results are in ${earlier}.`;
  if (changes.length === 0) return [`No score changed. ${kept}`, ""];
  return [
    `${count(changes.length, "result")} changed since the last run, with lower scores first:`,
    ...changes
      .slice(0, MOST_CHANGES)
      .flatMap(changeLines)
      .map((line) => `  ${line}`),
    `${kept} That folder has the whole list, in changes.csv.`,
    "",
  ];
}

function reportFailures(failures: ClassOutcome["failures"]): void {
  if (failures.length === 0) return;
  tell(
    `The grader failed for ${count(failures.length, "student")}. Any earlier result is kept, and the next batch tries again.`,
  );
  for (const { student, error } of failures.slice(0, MOST_FAILURES))
    tell(`  ${student}: ${shorten(error, 300)}`);
  process.exitCode = EXIT.graderFailed;
}

/** Prints the closing summary of `batch` and `merge`, and sets the exit code. */
export function reportClass({ tally, regrade, warnings, failures }: ClassOutcome, out: string): void {
  const suspects = suspectCauseLines(tally.students);
  print(suspects.flatMap((line) => [`Look first: ${line}`, ""]));
  process.stdout.write(`${classTable(tally.students, stdoutStyle())}\n`);
  print([
    ...commonFindingLines(tally.findings),
    ...(regrade ? regradeLines(regrade) : []),
    ...(suspects.length > 0 && tally.students.length > ROWS_ON_A_SCREEN
      ? ['Begin with the lines marked "Look first", above the table. The overview has them too.', ""]
      : []),
    `Overview  ${path.join(out, PATHS.overview)}`,
    `Grades    ${path.join(out, PATHS.grades)}`,
    `Feedback  ${path.join(out, PATHS.feedback)}`,
    `Marking   npx shipshape review ${out.includes(" ") ? `"${out}"` : out}`,
  ]);
  warn(warnings);
  reportFailures(failures);
}
