// Turns a request about one student or group into decisions, after checking it against their work.
import { isMarkedByHand } from "../../criteria/kinds.js";
import { stillBlocked, stillBlockedAdvice } from "../../criteria/still-blocked.js";
import { adjustmentKey, parseAdjustment, readPoints } from "../../gradebook/adjustment.js";
import { submissionMark } from "../../gradebook/class-record.js";
import type { StudentCase } from "../../gradebook/decisions/decided-class.js";
import { attributed } from "../../gradebook/decisions/describe.js";
import { decisionsOf } from "../../gradebook/decisions/log.js";
import { contentId } from "../../gradebook/decisions/rows.js";
import { standingBySubject, subjectOf } from "../../gradebook/decisions/subjects.js";
import type { Decision, DecisionBody } from "../../model/decision.js";
import { InputError } from "../../model/errors.js";
import { sumPoints } from "../../model/scoring.js";
import { didYouMean, shorten } from "../../model/wording.js";
import { applyDecisions } from "../stages/8-decisions.js";
import { anchoredLine } from "./anchored-line.js";
import { dismissal } from "./dismissal-draft.js";
import type { Draft, Drafting, RequestOf, StudentRequest } from "./drafting.js";
import { findDeduction, findManualCriterion } from "./find-named.js";
import { requiredReason, tidied } from "./requests.js";
import type { Target } from "./target.js";

export class StudentDrafts {
  private constructor(
    private readonly drafting: Drafting,
    private readonly group: string | undefined,
    private readonly cases: [StudentCase, ...StudentCase[]],
  ) {}

  static async open(
    drafting: Drafting,
    { entries: [first, ...others], group }: Target,
  ): Promise<StudentDrafts> {
    const named = await drafting.caseOf(first);
    const mates = await Promise.all(others.map(drafting.caseOf));
    const isOneWork = mates.every(({ work }) => submissionMark(work) === submissionMark(named.work));
    return new StudentDrafts(drafting, isOneWork ? group : undefined, [named, ...mates]);
  }

  of(request: StudentRequest): DecisionBody[] {
    switch (request.kind) {
      case "mark":
      case "points":
      case "due":
        return this.#adjustment(request);
      case "score":
        return this.#score(request.value, request.reason);
      case "dismiss":
        return this.#forEach((cases) => dismissal(request, cases, this.drafting));
      case "item":
        return this.overrulings([request.item], request);
      case "comment":
        return this.#forEach(([student]) => [this.#comment(request, student)]);
      case "remove-comment":
        return [
          { kind: "undo", decisions: this.#versionsOf(request.comment).map(({ id }) => id), reason: "" },
        ];
      default:
        return this.#forEach(([student]) => [this.#deductions(request, student)]);
    }
  }

  overrulings(
    ids: readonly string[],
    request: Pick<RequestOf<"item">, "verdict" | "reason">,
  ): DecisionBody[] {
    const [verdict, reason] = [request.verdict, requiredReason(request.reason)];
    return this.#forEach(([student]) => {
      const { result } = applyDecisions(student);
      const { criteria } = result;
      const items = criteria.flatMap((each) => (isMarkedByHand(each) ? [] : each.items));
      const drafts = ids.map((asked): Extract<Draft, { kind: "item" }> => {
        const named = items.filter(({ name }) => name === asked);
        const { id, name } =
          items.find((item) => item.id === asked) ?? (named.length === 1 ? named[0] : {}) ?? {};
        if (id !== undefined && name !== undefined) return { kind: "item", item: id, name, verdict, reason };
        const who = student.entry.id;
        if (criteria.length === 0)
          throw new InputError(
            `${who} has no graded work, so there is no item to overrule. Set the score, or replace the files.`,
          );
        if (criteria.some((each) => each.items.some((item) => item.id === asked)))
          throw new InputError(`"${asked}" belongs to a manual criterion. Give it a mark or deductions.`);
        throw new InputError(
          `${who} has no item "${shorten(asked, 60)}".${didYouMean(
            asked,
            items.flatMap((item) => item.id ?? []),
          )} "shipshape adjust ${this.drafting.root} ${who} --list" shows the ids.`,
        );
      });
      const passing = verdict === "pass" ? drafts.map(({ item }) => item) : [];
      for (const criterion of stillBlocked(student.record.assignment.criteria, result, passing))
        this.drafting.remarks.push(`${student.entry.id}: ${stillBlockedAdvice(criterion)}`);
      return drafts;
    });
  }

  replacement(replacement: string, reason: string): DecisionBody[] {
    return this.#forEach(() => [{ kind: "replace", replacement, reason }]);
  }

  /** The ids of the items that a finding holds. */
  itemsOfFinding(key: string): string[] {
    const { findings } = applyDecisions(this.cases[0]).result;
    return findings.filter((finding) => finding.key === key).flatMap(({ items }) => items);
  }

  /** One decision for a group of the roster, and otherwise one for each student. */
  #forEach(draft: (cases: [StudentCase, ...StudentCase[]]) => Draft[]): DecisionBody[] {
    const units = this.group === undefined ? this.cases.map((each): [StudentCase] => [each]) : [this.cases];
    return units.flatMap((cases) =>
      draft(cases).map((each) => {
        const [{ entry, work, original }] = cases;
        const isOnReplacement = this.drafting.decided.workIdOf(entry) !== entry.work;
        const submission = submissionMark(each.kind === "replace" && isOnReplacement ? original : work);
        const body = { ...each, student: this.group ?? entry.id, submission };
        const replaces = [...new Set(cases.flatMap((student) => this.#replacedBy(body, student)))];
        return replaces.length > 0 ? { ...body, replaces } : body;
      }),
    );
  }

  /** What stood on the subject, as far as the marker knew. */
  #seenOn(subject: string, { entry }: StudentCase): Decision[] {
    const { decisions } = this.drafting.decided;
    const { all, gone } = decisions.of(entry.id);
    const seen = all.filter((each) => each.at !== "" && this.drafting.hasSeen(each));
    return standingBySubject(seen, ({ id }) => !decisions.undone.has(id) && !gone.has(id)).get(subject) ?? [];
  }

  #replacedBy(body: DecisionBody, student: StudentCase): string[] {
    const { decided, marker, hasSeen, remarks } = this.drafting;
    const [subject = ""] = decisionsOf({ action: "", by: marker, at: "", decisions: [body] }).map(subjectOf);
    const { standing, lastRows } = decided.decisions.of(student.entry.id);
    for (const other of standing.get(subject) ?? []) {
      if (other.by !== marker && other.at !== "" && hasSeen(other) && body.kind !== "points")
        remarks.push(`This takes the place of ${attributed(other)}.`);
    }
    const last = lastRows.get(subject);
    const namesRow =
      last && hasSeen(last.decision) && (body.kind === "deductions" || last.decision.at === "");
    return [
      ...this.#seenOn(subject, student).map(({ id }) => id),
      ...(namesRow ? [contentId(last.row)] : []),
    ];
  }

  #adjustment(
    request: RequestOf<"mark" | "due"> | { kind: "points" | "score"; value: number | string; reason: string },
  ): DecisionBody[] {
    const { record } = this.drafting.decided;
    const text = {
      kind: request.kind,
      criterion: "criterion" in request ? request.criterion : "",
      value: String(request.value),
      reason: tidied(request.reason),
    };
    const where = `Cannot record the ${request.kind === "due" ? "deadline" : request.kind}`;
    const row = parseAdjustment(text, record, where);
    const repeats = this.cases.filter(({ entry, adjustments }) =>
      adjustments.map(adjustmentKey).includes(adjustmentKey({ ...row, student: entry.id })),
    );
    if (repeats.length > 0) {
      const whom = repeats.length < this.cases.length ? " for some of them" : "";
      this.drafting.remarks.push(`That was already recorded${whom} with the same reason, and counts once.`);
    }
    const { criterion, value, reason } = row;
    if (row.kind === "due") return this.#forEach(() => [{ kind: "due", value: String(value), reason }]);
    if (criterion === undefined)
      return this.#forEach(() => [{ kind: "points", value: Number(value), reason }]);
    const outOf = findManualCriterion(record.assignment, criterion).points;
    return this.#forEach(() => [{ kind: "mark", criterion, value: Number(value), outOf, reason }]);
  }

  #score(asked: number | string, reason: string): DecisionBody[] {
    const { points: outOf, criteria } = this.drafting.decided.record.assignment;
    const value = readPoints(String(asked), "Cannot record the score");
    const most = Math.max(outOf, sumPoints(criteria.map(({ points }) => points)));
    if (value < 0 || value > most)
      throw new InputError(`${value} cannot be the score. Give one from 0 to ${most}.`);
    return this.#forEach(() => [{ kind: "score", value, outOf, reason: requiredReason(reason) }]);
  }

  /** Every version of a comment, and of its copies on the pages of the others who are reached. */
  #versionsOf(comment: string): Decision[] {
    const { decisions } = this.drafting.decided;
    const all = this.cases.flatMap(({ entry }) => decisions.of(entry.id).all);
    const comments = all
      .filter((each) => each.kind === "comment")
      .filter(({ id }) => !decisions.undone.has(id));
    const named = comments.find(({ id, edits }) => id === comment || edits === comment);
    if (!named) throw new InputError(`${this.cases[0].entry.id} has no comment "${shorten(comment, 40)}".`);
    const firstOf = ({ id, edits = id }: typeof named): string => edits;
    const origin = all.find(({ id }) => id === firstOf(named));
    const copies = comments.filter(
      (each) =>
        each.action === origin?.action && each.reason === origin.reason && each.student !== origin.student,
    );
    const firsts = new Set([named, ...copies].map(firstOf));
    return [...new Set(comments.filter((each) => firsts.has(firstOf(each))))];
  }

  #comment(request: RequestOf<"comment">, student: StudentCase): Draft {
    // Spaces at the start of a line mean something in Markdown, and this text is never a row of a table.
    const reason = request.text.normalize("NFC").replace(/\r\n?/g, "\n").trimEnd();
    if (reason === "") throw new InputError("The comment is blank. Write what the student should read.");
    const own = this.drafting.decided.decisions.of(student.entry.id).all;
    const versions = request.edits === undefined ? [] : this.#versionsOf(request.edits);
    const edited = own.filter((each) => each.kind === "comment").find((each) => versions.includes(each));
    return {
      kind: "comment",
      place: anchoredLine(request, student),
      edits: edited?.edits ?? edited?.id,
      reason,
    };
  }

  #deductions(request: RequestOf<"deduct" | "undeduct" | "no-deductions">, student: StudentCase): Draft {
    const { record, decisions } = this.drafting.decided;
    const { id: who } = student.entry;
    if ((student.work?.result.score ?? null) === null)
      throw new InputError(`${who} has no graded work to mark. Set the score, or replace the files.`);
    const reason = tidied(request.reason);
    if (request.kind === "no-deductions") {
      const { id: criterion, points: outOf } = findManualCriterion(record.assignment, request.criterion);
      return { kind: "deductions", criterion, applied: [], none: true, outOf, reason };
    }
    const { id, criterion } = findDeduction(decisions, request.deduction);
    const subject = `criterion/${criterion}`;
    const counting = decisions.of(who).standing.get(subject)?.at(-1);
    const before =
      counting && this.drafting.hasSeen(counting) ? counting : this.#seenOn(subject, student).at(-1);
    const had = before?.kind === "deductions" ? before.applied : [];
    const applied = had.filter(({ deduction }) => deduction !== id && decisions.deductions.has(deduction));
    if (request.kind === "deduct")
      applied.push({ deduction: id, place: request.place && anchoredLine(request.place, student) });
    else if (student === this.cases[0] && !had.some(({ deduction }) => deduction === id))
      throw new InputError(`${who} does not have the deduction "${id}".`);
    const outOf = findManualCriterion(record.assignment, criterion).points;
    return { kind: "deductions", criterion, applied, outOf, reason };
  }
}
