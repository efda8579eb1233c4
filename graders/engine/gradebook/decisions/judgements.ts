// Puts overruled items, deductions, comments and an outright score into a result. It is pure.
import { excerptOf } from "../../criteria/excerpts.js";
import type { AnchoredLine, Decision, DecisionOf, StudentDecision } from "../../model/decision.js";
import type { Files } from "../../model/files.js";
import { withIds } from "../../model/item-ids.js";
import type { Decided, Item, SourceLocation } from "../../model/item.js";
import type { AppliedDeduction, CriterionResult, LineComment, Result } from "../../model/result.js";
import { reviewReasonsOf, withReviewReasons, type ReviewReason } from "../../model/review.js";
import { roundPoints, scoreCriterion, sumPoints } from "../../model/scoring.js";
import { shortHash } from "../../model/short-hash.js";
import { count } from "../../model/wording.js";
import { filesOf, submissionMark } from "../class-record.js";
import { dismissalValue } from "../dismissal.js";
import type { StudentCase } from "./decided-class.js";

/** The ids of reasons for review begin with these. A dismissal confirms the first sort, and cannot clear the second. */
export const CHANGED = "changed/";
export const CONFLICT = "conflict/";

export function linesOf(text: string): string[] {
  return text.replace(/\n$/, "").split("\n");
}

/** The nearest line that still has the same text, or else the same place. */
function followed(place: AnchoredLine, files: Files): SourceLocation {
  const { file, line, text } = place;
  if (!Object.hasOwn(files, file)) return { file, line };
  const lines = linesOf(files[file] ?? "");
  const [nearest = line] = lines
    .flatMap((each, index) => (each.trim() === text.trim() ? index + 1 : []))
    .sort((a, b) => Math.abs(a - line) - Math.abs(b - line));
  return excerptOf({ file, line: nearest }, lines);
}

function overruled(item: Item, decision: DecisionOf<"item">, decided: Decided): Item {
  const { verdict, reason } = decision;
  const settled = { ...item, unsure: undefined, credit: undefined };
  const overruling = { was: item.status, reason, ...decided };
  if (verdict === "pass") return { ...settled, status: "passed", cause: undefined, overruled: overruling };
  // The machine's own words still explain a failure that staff have only confirmed.
  const why = item.status === "passed" ? `Staff failed this: ${reason}` : item.reason;
  return { ...settled, status: "failed", reason: why, overruled: overruling };
}

/** The one item of a manual criterion tells of each deduction, so that every format explains the lost points. */
function deductedItem({ items, title }: CriterionResult, deductions: readonly AppliedDeduction[]): Item {
  const { id, name = title } = items[0] ?? {};
  const [first, ...others] = deductions
    .filter(({ points }) => points > 0)
    .map(({ points, text, location }) => ({ message: `${count(points, "point")} off: ${text}`, location }));
  if (!first) return { id, name, status: "passed" };
  const { message: reason, location } = first;
  return { id, name, status: "failed", reason, location, others: others.length > 0 ? others : undefined };
}

/** One student's decisions, as they bear on the work that is stored now. */
export class Judgements {
  readonly #files: Files;
  readonly #confirmed: Set<string>;

  constructor(private readonly student: StudentCase) {
    this.#files = filesOf(student.work);
    this.#confirmed = new Set(this.#all("dismiss").flatMap(({ confirms }) => confirms));
  }

  /** What a dismissal has to name, for a decision or a row with this id to stand for the present files. */
  confirmationOf(id: string, kind?: Decision["kind"]): string {
    return dismissalValue({ id }, this.#filesUnder(kind));
  }

  isConfirmed(id: string, kind?: Decision["kind"]): boolean {
    return this.#confirmed.has(this.confirmationOf(id, kind));
  }

  /** A comment is about its file, and any other decision about the whole work. */
  isStale(decision: StudentDecision): boolean {
    const { id, kind, submission } = decision;
    if (submission === this.#filesUnder(kind) || this.isConfirmed(id, kind)) return false;
    if (kind !== "comment") return true;
    const { file, fileHash } = decision.place;
    return !Object.hasOwn(this.#files, file) || shortHash(this.#files[file] ?? "") !== fileHash;
  }

  /** The criteria are scored again. The total is left to the caller. */
  applied(result: Result): Result {
    const criteria = result.criteria.map((each) => this.#withDeductions(this.#withOverrulings(each)));
    const settled = criteria.flatMap(({ items }) => items.filter((item) => item.overruled));
    const open = reviewReasonsOf(result).filter(
      ({ id }) => !settled.some((item) => id === `unsure/${item.id}`),
    );
    const comments = this.#all("comment")
      .map((each): LineComment => {
        const location = followed(each.place, this.#files);
        return { id: each.edits ?? each.id, location, text: each.reason, ...this.#decided(each) };
      })
      .sort(({ location: a }, { location: b }) =>
        a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1,
      );
    const [replaced] = this.#all("replace");
    const { status = "missing", score = null } = this.student.original?.result ?? {};
    return {
      ...withReviewReasons(result, open),
      criteria,
      comments: comments.length > 0 ? comments : undefined,
      replacement: replaced && {
        was: { status, score },
        reason: replaced.reason,
        ...this.#decided(replaced),
      },
    };
  }

  /** Reasons for review that come from a change of the rubric or the tests since staff decided. */
  outdated({ criteria, subtotal }: Result): ReviewReason[] {
    if (subtotal === null) return [];
    const items = criteria.flatMap((criterion) => criterion.items);
    const lostItems = this.#all("item")
      .filter(({ id }) => !items.some((item) => item.overruled?.decision === id))
      .map(({ item, name }) => ({
        id: `overruled/${item}`,
        text: `Staff overruled "${name}", which is no longer checked under that name. They need to look again.`,
      }));
    const maxima = this.#all("deductions").flatMap(({ criterion: id, outOf }) => {
      const { title, maxScore = outOf, deductions } = criteria.find((each) => each.id === id) ?? {};
      if (maxScore === outOf || !deductions) return [];
      const text = `"${title}" was marked out of ${outOf}, and is now worth ${maxScore}. Staff need to confirm the deductions.`;
      return { id: `maximum/${id}/${outOf}-${maxScore}`, text };
    });
    return [...lostItems, ...maxima];
  }

  /** Takes a result that is otherwise final. */
  concluded(result: Result): Result {
    const [outright] = this.#all("score");
    const scored = outright ? this.#withScore(result, outright) : result;
    const reasons = this.#unsettled(result);
    if (reasons.length === 0) return scored;
    const status = scored.score === null ? scored.status : "needs-review";
    return { ...withReviewReasons(scored, [...reviewReasonsOf(scored), ...reasons]), status };
  }

  #all<Kind extends StudentDecision["kind"]>(kind: Kind): DecisionOf<Kind>[] {
    return this.student.decisions.filter(
      (each): each is DecisionOf<Kind> & StudentDecision => each.kind === kind,
    );
  }

  /** A replacement is decided against the download's files, and all else against those that are graded. */
  #filesUnder(kind: Decision["kind"] | undefined): string {
    return submissionMark(kind === "replace" ? this.student.original : this.student.work);
  }

  #decided(decision: StudentDecision): Decided {
    return { decision: decision.id, by: decision.by, stale: this.isStale(decision) || undefined };
  }

  #withOverrulings(criterion: CriterionResult): CriterionResult {
    const decisions = this.#all("item").filter(({ item }) => item.startsWith(`${criterion.id}/`));
    const rubric = this.student.record.assignment.criteria.find(({ id }) => id === criterion.id);
    if (decisions.length === 0 || !rubric) return criterion;
    const found = withIds(criterion.id, criterion.items);
    // An item of the first release gets its id from its name, and may have another after a regrade.
    const unmatched = decisions.filter(({ item }) => !found.some(({ id }) => id === item));
    const items = found.map((item) => {
      const isOnly = (name: string): boolean =>
        name === item.name && found.filter((each) => each.name === name).length === 1;
      const decision =
        decisions.find((each) => each.item === item.id) ?? unmatched.find(({ name }) => isOnly(name));
      return decision ? overruled(item, decision, this.#decided(decision)) : item;
    });
    if (!items.some((item) => item.overruled)) return criterion;
    return { ...criterion, items, score: scoreCriterion(rubric, items).score, machineScore: criterion.score };
  }

  #withDeductions(criterion: CriterionResult): CriterionResult {
    const decision = this.#all("deductions").find((each) => each.criterion === criterion.id);
    if (!decision || (decision.applied.length === 0 && !decision.none)) return criterion;
    const deductions = decision.applied.flatMap(({ deduction, place }): AppliedDeduction[] => {
      const shared = this.student.deductions.find(({ id }) => id === deduction);
      if (!shared) return [];
      const { id, points, text } = shared;
      return [
        { id, points, text, location: place && followed(place, this.#files), ...this.#decided(decision) },
      ];
    });
    const score = Math.max(
      0,
      roundPoints(criterion.maxScore - sumPoints(deductions.map(({ points }) => points))),
    );
    return { ...criterion, score, items: [deductedItem(criterion, deductions)], deductions };
  }

  /** Whoever sets a score has judged the work whole, so the machine's reasons for review are answered. */
  #withScore(result: Result, decision: DecisionOf<"score">): Result {
    const { status, score, lateness, dismissed = [] } = result;
    const { value, reason } = decision;
    const answered = [...dismissed, ...reviewReasonsOf(result).map((each) => ({ ...each, reason }))];
    return {
      ...withReviewReasons(result, []),
      status: "graded",
      score: value,
      lateness: lateness && { ...lateness, penalty: 0 },
      dismissed: answered.length > 0 ? answered : undefined,
      scoreOverride: { was: { status, score }, reason, ...this.#decided(decision) },
    };
  }

  /** Reasons that only another decision can clear. Students see them, so they name no marker. */
  #unsettled({ criteria, maxScore }: Result): ReviewReason[] {
    const titleOf = (id: string): string => criteria.find((each) => each.id === id)?.title ?? id;
    const matterOf = (decision: Decision | undefined): string => {
      if (decision?.kind === "item") return `"${decision.name}"`;
      if (decision && "criterion" in decision) return `"${titleOf(decision.criterion)}"`;
      if (decision?.kind === "replace") return "which files to grade";
      return decision?.kind === "due" ? "the deadline" : `the ${decision?.kind}`;
    };
    const changed = this.student.decisions.flatMap((each) => {
      const isOfOtherMaximum = each.kind === "score" && each.outOf !== maxScore && !this.isConfirmed(each.id);
      const bearsPoints =
        ["item", "score", "replace"].includes(each.kind) ||
        (each.kind === "deductions" &&
          criteria.some(({ id, deductions }) => id === each.criterion && deductions));
      if (!isOfOtherMaximum && !(bearsPoints && this.isStale(each))) return [];
      const what = isOfOtherMaximum ? "The assignment's points have" : "The submission has";
      const text = `${what} changed since staff decided on ${matterOf(each)}. They need to confirm that or decide again.`;
      return { id: CHANGED + each.id, text };
    });
    const conflicts = this.student.conflicts.map(({ subject, decisions }) => ({
      id: CONFLICT + subject,
      text: `Markers decided differently on ${matterOf(decisions[0])}. Staff need to settle that.`,
    }));
    return [...changed, ...conflicts];
  }
}
