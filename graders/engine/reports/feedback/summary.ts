import { isMarkedByHand, judgesBehaviour, kindOf } from "../../criteria/kinds.js";
import { decidingCriteria, isOnlyBonus, titleWithBonus } from "../../model/bonus.js";
import type { Item } from "../../model/item.js";
import { placeOf } from "../../model/place.js";
import type { AppliedAdjustment, CriterionResult, Lateness, ResultStatus } from "../../model/result.js";
import { isFailure, sumPoints, unmarkedIn } from "../../model/scoring.js";
import type { View } from "../../model/student-view.js";
import { count, listOf } from "../../model/wording.js";
import { locationIn, withPlace } from "./blocks.js";
import type { Finding } from "./findings.js";
import { formatPoints, shownPoints, signedPoints } from "./points.js";
import { machineVerdict, reasonOf } from "./staff-sections.js";

export type Tone = "good" | "partial" | "bad" | "open";

export const NOT_STARTED = "not started";

export const STATUS_WORDS: Record<ResultStatus, string> = {
  graded: "graded",
  "needs-review": "needs review",
  missing: "missing",
  "grader-error": "grader error",
};

const WHY_NO_SCORE: Record<ResultStatus, string> = {
  graded: "nothing was graded",
  "needs-review": "this work is held for review",
  missing: "nothing was handed in",
  "grader-error": "the grader failed, which is no fault of this work",
};

export interface Headline {
  /** Such as "Score: 87.5 / 100" or "All 31 checks passed". */
  main: string;
  /** A qualification of `main`, which is shown after a semicolon. */
  rest?: string;
  tone: Tone;
}

/** Passed and failed items. Pending ones are neither. */
export function tallyOf(items: readonly Item[]): { passed: number; total: number } {
  const passed = items.filter(({ status }) => status === "passed").length;
  return { passed, total: passed + items.filter(isFailure).length };
}

function checkHeadline(view: View): Headline {
  const { passed, total } = tallyOf(decidingCriteria(view.criteria).flatMap(({ items }) => items));
  const later = view.gradedLater ?? [];
  const verb = later.length > 1 || later[0]?.endsWith("s") ? "are" : "is";
  const rest = later.length > 0 ? `${listOf(later)} ${verb} graded later` : undefined;
  if (total === 0 && view.status !== "graded") {
    const why = view.status === "grader-error" ? WHY_NO_SCORE[view.status] : undefined;
    return { main: "This work could not be checked", rest: why, tone: "bad" };
  }
  if (total === 0) return { main: "There is nothing to check here", rest, tone: "open" };
  if (passed < total) {
    return { main: `${passed} of ${count(total, "check")} passed`, rest, tone: passed ? "partial" : "bad" };
  }
  const main = total === 1 ? "The 1 check passed" : `All ${total} checks passed`;
  return { main, rest, tone: view.status === "graded" ? "good" : "open" };
}

function gradeHeadline(view: View): Headline {
  const { score, subtotal, maxScore, status } = view;
  if (score === null) return { main: "No score", rest: WHY_NO_SCORE[status], tone: "open" };
  const points = formatPoints(score, maxScore);
  if (status === "graded") {
    const isAdjusted = subtotal !== null && subtotal !== score && !view.scoreOverride;
    const rest = isAdjusted
      ? `${shownPoints(subtotal, maxScore)} before penalties and adjustments`
      : view.scoreOverride && "set by staff";
    return {
      main: `Score: ${points}`,
      rest,
      tone: score >= maxScore ? "good" : score > 0 ? "partial" : "bad",
    };
  }
  const unmarked = unmarkedIn(view).map(({ title }) => title);
  const rest = unmarked.length > 0 ? `still to be marked: ${listOf(unmarked)}` : "this work needs review";
  return { main: `Score so far: ${points}`, rest, tone: "open" };
}

function bonusText({ mode, criteria, score, scoreOverride }: View): string | undefined {
  const bonus = criteria.filter((criterion) => criterion.bonus);
  if (mode === "check") {
    const { passed, total } = tallyOf(bonus.flatMap(({ items }) => items));
    const isApart = total > 0 && bonus.length < criteria.length;
    return isApart ? `${passed} of ${count(total, "bonus check")} passed` : undefined;
  }
  const earned = sumPoints(bonus.map((criterion) => criterion.score));
  return earned > 0 && score !== null && !scoreOverride
    ? `${count(earned, "bonus point")} earned`
    : undefined;
}

export function headlineOf(view: View): Headline {
  const headline = view.mode === "check" ? checkHeadline(view) : gradeHeadline(view);
  return { ...headline, rest: [bonusText(view), headline.rest].filter(Boolean).join("; ") || undefined };
}

export function headlineText({ main, rest }: Headline): string {
  return rest ? `${main}; ${rest}` : main;
}

/** Whose work it is. A check is read by its author, so it names nobody. */
export function authorOf({ mode, student, name, group }: View): string | undefined {
  if (mode === "check") return undefined;
  return [name && name !== student ? `${name} (${student})` : student, group].filter(Boolean).join(", ");
}

/** The one line that says what to do next. */
export function firstStepOf(view: View, [first]: readonly Finding[]): string | undefined {
  if (!first) return undefined;
  const [entry] = first.isList ? first.entries : [];
  const likeliest = first.kind === "bug" && locationIn(first.blocks);
  if (likeliest) return `Fix first: ${first.title} (likely at ${placeOf(likeliest)})`;
  const step = withPlace(entry?.name ?? first.step ?? first.title, locationIn(entry?.blocks ?? first.blocks));
  if (isOnlyBonus(first, view.criteria)) return `For a bonus: ${step}`;
  if (first.kind !== "not-started") return `Fix first: ${step}`;
  const isBegun = view.criteria.some((each) => judgesBehaviour(each) && tallyOf(each.items).passed > 0);
  return `${isBegun ? "Next" : "Begin here"}: ${step}`;
}

export interface CriterionLine {
  id: string;
  title: string;
  tone: Tone;
  /** Absent in a check, and while a mark is pending. */
  points?: string;
  /** Such as "6 of 8 passed" or "not started". */
  state: string;
}

function stateOf(criterion: CriterionResult, view: View): string {
  const { passed, total } = tallyOf(criterion.items);
  if (isMarkedByHand(criterion))
    return criterion.score !== null ? "marked" : view.scoreOverride ? "not marked" : "not marked yet";
  if (total === 0) return criterion.items.length > 0 ? "still to do" : "nothing checked";
  const causes = criterion.items.map((item) => view.causes.find(({ id }) => id === item.cause)?.kind);
  if (passed === 0 && causes.every((kind) => kind === "not-started")) return NOT_STARTED;
  if (passed === 0 && causes.every((kind) => kind === "needs")) return "waiting";
  if (total === 1 && !judgesBehaviour(criterion)) return passed ? "passed" : "not passed";
  // A check may list other items than a grade does, so the kind's own word would not fit there.
  const tally = `${passed} of ${total} ${(view.mode === "grade" && kindOf(criterion).words?.passed) || "passed"}`;
  const forgiven = criterion.items.filter((item) => item.forgiven && item.status === "passed").length;
  return forgiven > 0 ? `${tally}, ${forgiven} forgiven` : tally;
}

export function criterionLineOf(criterion: CriterionResult, view: View): CriterionLine {
  const { id, score, maxScore, bonus, items } = criterion;
  const { passed, total } = tallyOf(items);
  const isScored = view.mode === "grade" && score !== null;
  const isOpen = !isScored && total === 0;
  const isFull = passed === total && (!isScored || score >= maxScore);
  const isStarted = passed > 0 || (isScored && score > 0);
  return {
    id,
    title: titleWithBonus(criterion),
    tone: isOpen ? "open" : isFull ? "good" : isStarted ? "partial" : bonus ? "open" : "bad",
    points: isScored ? formatPoints(score, maxScore) : undefined,
    state: stateOf(criterion, view),
  };
}

/** One line of the sum that leads from the criteria's total to the score. */
export interface TotalLine {
  label: string;
  points?: string;
}

export function latenessText({ status, days, due, submitted }: Lateness): string | undefined {
  if (status === "on-time") return undefined;
  if (status === "unknown") return "The hand-in time is unknown, so there is no late penalty";
  const times = [due && `due ${readableTime(due)}`, submitted && `handed in ${readableTime(submitted)}`];
  const detail = times.filter(Boolean).join(", ");
  return `${days > 0 ? `${count(days, "day")} late` : "Late"}${detail && ` (${detail})`}`;
}

function freeDaysLines(lateness: Lateness | undefined): TotalLine[] {
  if (!lateness?.freeDays) return [];
  const { used, left } = lateness.freeDays;
  return [
    { label: `${count(used, "free late day")} used for this assignment, and ${left} left for the term` },
  ];
}

function readableTime(time: string): string {
  return time
    .replace(/^(.{10})T(\d\d:\d\d)(?::00(?:\.0+)?|(:\d\d)[.\d]*)?(Z|[+-].+)$/, "$1 $2$3 $4")
    .replace(/Z$/, "UTC");
}

function adjustmentLine(adjustment: AppliedAdjustment, view: View): TotalLine {
  const { kind, value, criterion, stale } = adjustment;
  const reason = `${adjustment.reason}${stale ? " (the submission has changed since)" : ""}`;
  if (kind === "points") return { label: `Adjustment: ${reason}`, points: signedPoints(Number(value)) };
  if (kind === "due") return { label: `Deadline moved to ${readableTime(String(value))}: ${reason}` };
  const title = view.criteria.find(({ id }) => id === criterion)?.title ?? criterion;
  return { label: `${title} was marked ${value}: ${reason}` };
}

/** Penalties and adjustments, apart from the criteria. Empty when there are none. */
export function totalsOf(view: View): TotalLine[] {
  const { score, subtotal, maxScore, lateness, adjustments = [], scoreOverride } = view;
  const freeDays = freeDaysLines(lateness);
  if (scoreOverride && score !== null) {
    return [
      ...freeDays,
      { label: "Before staff set the score", points: machineVerdict(scoreOverride, maxScore) },
      { label: `Set by staff: ${reasonOf(scoreOverride)}`, points: formatPoints(score, maxScore) },
    ];
  }
  const late = lateness && latenessText(lateness);
  const steps = [
    ...(late
      ? [{ label: late, points: lateness.penalty ? signedPoints(-lateness.penalty) : undefined }]
      : []),
    ...freeDays,
    ...adjustments.map((adjustment) => adjustmentLine(adjustment, view)),
  ];
  if (score === null || subtotal === null || !steps.some(({ points }) => points)) return steps;
  return [
    { label: "Before penalties and adjustments", points: formatPoints(subtotal, maxScore) },
    ...steps,
    { label: "Score", points: formatPoints(score, maxScore) },
  ];
}
