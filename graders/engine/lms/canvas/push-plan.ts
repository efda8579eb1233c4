// Decides what `canvas push` does for each student, from what Canvas holds now. It is pure.
import type { Origin } from "../../model/class-intake.js";
import { InputError } from "../../model/errors.js";
import { groupBy } from "../../model/group-by.js";
import { fingerprint } from "../../system/fingerprint.js";
import { postedComments, type PostedComment, type Receipt } from "./receipts.js";
import { fileIdsOf, type CanvasAssignment, type CanvasSubmission } from "./replies.js";

/** What Shipshape has for one of Canvas's students. */
export interface Offer {
  /** In Canvas's points. */
  points: number;
  summary: string[];
  page: Buffer;
}

export interface Candidate {
  /** Where the graded work came from. Undefined if it was not handed in through Canvas, or if there is none. */
  origin?: Origin;
  /** Or else why there is nothing to post. */
  offer: Offer | string;
}

export interface PushRules {
  /** By Canvas's user id. */
  candidates: ReadonlyMap<string, Candidate>;
  students: ReadonlySet<string>;
  /** Canvas gives one member's grade to the whole group. */
  sharesGrades: boolean;
  /** The course's policy decides on lateness, and Canvas would take a penalty as well. */
  preventsDeduction: boolean;
  overwrite: boolean;
}

export interface Change {
  action: "post";
  row: CanvasSubmission;
  offer: Offer;
  receipt: Receipt;
  /** False where the page is attached already, and only the grade is to be set. */
  needsComment: boolean;
}

export interface Skip {
  action: "skip";
  row: CanvasSubmission;
  why: string;
  detail?: string;
}

export type Step = Change | Skip | { action: "none"; row: CanvasSubmission };

/** The grade before Canvas's own late penalty. */
export function enteredScore({ entered_score, score }: CanvasSubmission): number | undefined {
  return entered_score ?? score ?? undefined;
}

function isSameScore(one: number | undefined, other: number | undefined): boolean {
  return one === undefined || other === undefined ? one === other : Math.abs(one - other) < 0.005;
}

/** Refuses an assignment that cannot take points. */
export function checkAssignment(assignment: CanvasAssignment): void {
  const { published, grading_type, moderated_grading, grades_published } = assignment;
  if (published === false)
    throw new InputError("The assignment is not published, so Canvas takes no grades. Publish it.");
  if (moderated_grading && !grades_published)
    throw new InputError(
      "The assignment is moderated, so Canvas takes no grades until the moderator releases them. Release them first.",
    );
  if (!["points", "percent", "letter_grade"].includes(grading_type ?? "points"))
    throw new InputError(
      `The assignment is graded as "${grading_type}", which takes no points. Set "Display Grade as" to "Points" in Canvas.`,
    );
}

/** Whether what Canvas has now is the work that was graded. */
export function isGradedWork(row: CanvasSubmission, origin: Origin | undefined): boolean {
  if (!origin) return !row.submitted_at;
  const isSameTime =
    origin.submitted === undefined || Date.parse(origin.submitted) === Date.parse(row.submitted_at ?? "");
  return isSameTime && fileIdsOf(row).join() === (origin.files ?? []).join();
}

/** The rows that must be posted together, since a grade for one reaches the others. */
export function unitsOf(
  rows: readonly CanvasSubmission[],
  { sharesGrades }: PushRules,
): CanvasSubmission[][] {
  return [...groupBy(rows, (row) => (sharesGrades && row.group?.id) || row).values()];
}

/** `ours` are the grades that `push` last gave to the rows of the unit. */
function stepFor(
  row: CanvasSubmission,
  last: PostedComment | undefined,
  ours: readonly number[],
  rules: PushRules,
): Step {
  const skip = (why: string, detail?: string): Skip => ({ action: "skip", row, why, detail });
  const { origin, offer } = rules.candidates.get(row.user_id) ?? { offer: "Not among the graded students" };
  if (row.excused) return skip("Excused in Canvas");
  if (rules.candidates.has(row.user_id) && !isGradedWork(row, origin))
    return skip(
      "Canvas has other work than was graded, as after a new hand-in. Run canvas pull and batch again",
    );
  if (typeof offer === "string") return skip(offer);
  if (rules.sharesGrades && !row.group?.id && !row.submitted_at)
    return skip(
      "Canvas would give the grade to their whole group, and does not say which that is. Enter it by hand",
    );

  const entered = enteredScore(row);
  const isOurs =
    entered === undefined ? last === undefined : ours.some((points) => isSameScore(entered, points));
  const hasGrade = isSameScore(entered, offer.points);
  if (!hasGrade && !isOurs && !rules.overwrite) {
    const detail = `has ${entered ?? "none"}, not ${offer.points}`;
    return skip("Someone has set another grade in Canvas. --overwrite replaces it", detail);
  }
  const wasCleared = row.late_policy_status === "none" && last?.clearsLateness === true;
  const clearsLateness = wasCleared || (rules.preventsDeduction && row.late === true);
  const reference = fingerprint([offer.page.toString(), offer.points, row.attempt ?? 0]).slice(0, 12);
  const needsComment = !(
    last?.hasPage &&
    last.reference === reference &&
    last.clearsLateness === clearsLateness
  );
  if (hasGrade && !needsComment && !(clearsLateness && row.late)) return { action: "none", row };
  return {
    action: "post",
    row,
    offer,
    needsComment,
    receipt: { points: offer.points, clearsLateness, reference },
  };
}

/** A group whose grade is shared is posted whole, with one grade, or not at all. Canvas passes over excused members. */
export function planUnit(rows: readonly CanvasSubmission[], rules: PushRules): Step[] {
  const lasts = rows.map((row) => postedComments(row, rules.students).at(-1));
  const ours = lasts.flatMap((last) => last?.points ?? []);
  const steps = rows.map((row, index) => stepFor(row, lasts[index], ours, rules));
  const reached = steps.filter(({ row }) => !row.excused);
  const grades = reached.map((step) => (step.action === "post" ? step.offer.points : enteredScore(step.row)));
  const isBlocked = reached.some(({ action }) => action === "skip");
  if (!isBlocked && grades.every((points) => isSameScore(points, grades[0]))) return steps;
  const why = `Canvas gives one grade to the whole group, and ${isBlocked ? "another member's cannot be posted" : "the members' grades differ"}. To post each, tick "Assign grades to each student individually" in the assignment's settings`;
  return steps.map((step) => (step.action === "post" ? { action: "skip", row: step.row, why } : step));
}
