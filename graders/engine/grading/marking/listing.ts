// What `adjust --list` prints: all that the other flags need an id for.
import { isMarkedByHand } from "../../criteria/kinds.js";
import type { Conflict, ListedDecision } from "../../model/decision.js";
import { groupBy } from "../../model/group-by.js";
import type { MarkerSummary, QueueRow, StudentDetail } from "../../model/marking.js";
import type { Result } from "../../model/result.js";
import { count, fewOf, shorten } from "../../model/wording.js";
import { MarkingSession } from "./session.js";

const STATES: Record<ListedDecision["state"], string> = {
  stands: "",
  replaced: " [replaced]",
  undone: " [undone]",
  "in-conflict": " [in conflict]",
};

function section(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : ["", title, ...lines.map((line) => `  ${line}`)];
}

function scoreOf({ score, maxScore, status }: Pick<Result, "score" | "maxScore" | "status">): string {
  return `${score === null ? "no score" : `${score} / ${maxScore}`} (${status})`;
}

function decisionLine({ decision, summary, state, stale }: ListedDecision, withStudent: boolean): string {
  const { id, at, by, reason } = decision;
  const when = at === "" ? "" : `${at.slice(0, 16).replace("T", " ")} UTC`;
  const whom = withStudent && "student" in decision ? `${decision.student}: ` : "";
  const why = reason === "" ? "" : ` ("${shorten(reason, 80)}")`;
  const what = `${whom}${summary}${why}${STATES[state]}${stale ? " [the code has changed]" : ""}`;
  return [id, when, by, what].filter(Boolean).join("  ");
}

function conflictLine({ student = "The class", text }: Conflict): string {
  return `${student}: ${text}`;
}

function markerLine({ marker, assigned, unmarked, marked, meanPercent }: MarkerSummary): string {
  const share = assigned > 0 ? `; ${unmarked} of a share of ${assigned} left` : "";
  return `${marker}: ${marked} marked${meanPercent === null ? "" : `, mean ${meanPercent}%`}${share}`;
}

function studentLines({ result, machine, reviews, decisions, conflicts, row }: StudentDetail): string[] {
  const items = result.criteria.flatMap((criterion) => (isMarkedByHand(criterion) ? [] : criterion.items));
  return [
    `${result.student}: ${scoreOf(result)}. The machine gave ${scoreOf(machine)}.${row.marker ? ` It is in the share of ${row.marker}.` : ""}`,
    ...section(
      "Items (--item)",
      items.map(
        ({ id, status, name, overruled }) =>
          `${id}  ${status}${overruled ? `, was ${overruled.was}` : ""}  ${name}`,
      ),
    ),
    ...section(
      "Findings (--finding)",
      result.findings.map(({ id, cost, title }) => `${id}  ${count(cost, "point")}  ${title}`),
    ),
    ...section(
      "Reasons for review (--dismiss)",
      reviews.map(({ text }) => text),
    ),
    ...section(
      "Decisions (--undo)",
      decisions.map((each) => decisionLine(each, false)),
    ),
    ...section("Conflicts", conflicts.map(conflictLine)),
  ];
}

async function classLines(session: MarkingSession, marker: string | undefined): Promise<string[]> {
  const rows = await session.list();
  const idsOf = (some: readonly QueueRow[]): string[] => some.map(({ student }) => student);
  const unmarked = rows.filter((row) => row.isUnmarked);
  const shares = [...groupBy(unmarked, (row) => row.marker)].filter(
    ([whose]) => !marker || !whose || whose === marker,
  );
  const deductions = (await session.deductions()).map(
    ({ id, points, criterion, text, students }) =>
      `${id}  ${points} off ${criterion}  "${shorten(text, 80)}"  ${fewOf(students, Infinity) || "nobody"}`,
  );
  return [
    `${count(rows.length, "student")}, of whom ${unmarked.length} ${unmarked.length === 1 ? "waits" : "wait"} for a mark.`,
    ...section(
      "Decisions (--undo)",
      (await session.history()).map((each) => decisionLine(each, true)),
    ),
    ...section("Shared deductions (--deduct)", deductions),
    ...section(
      "Unmarked",
      shares.map(([whose, share]) => `${whose ? `${whose}: ` : ""}${idsOf(share).join(", ")}`),
    ),
    ...section("Markers", (await session.markers()).map(markerLine)),
    ...section("Conflicts", (await session.conflicts()).map(conflictLine)),
  ];
}

/** With a `marker`, the unmarked work is only their share. */
export async function listDecisions(
  root: string,
  student: string | undefined,
  marker: string | undefined,
): Promise<string[]> {
  const session = await MarkingSession.open(root, { publishes: false });
  return student === undefined ? classLines(session, marker) : studentLines(await session.student(student));
}
