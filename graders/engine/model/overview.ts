import { titleWithBonus } from "./bonus.js";
import type { Stray } from "./class-intake.js";
import type { Files } from "./files.js";
import { FindingTally } from "./finding-tally.js";
import { mayBeGradersFault, type Cause } from "./item.js";
import { placeOf } from "./place.js";
import { UNTOUCHED_NOTE, type CriterionResult, type Result, type ResultStatus } from "./result.js";
import { WHOLLY_BLOCKED } from "./review.js";
import { isFailure, unmarkedIn } from "./scoring.js";
import type { SimilarPair } from "./similarity.js";

/** A reason for staff to look at one student. */
export interface Concern {
  /** The same words for everyone with this concern: the overview groups by them. */
  heading: string;
  detail?: string;
}

export interface ItemTally {
  /** Unique in the tally. */
  key: number;
  name: string;
  hidden: boolean;
  checked: number;
  passed: number;
}

export interface CriterionTally {
  id: string;
  title: string;
  kind: string;
  maxScore: number;
  bonus?: true;
  /** How many students have a score here, how many of them have every point, and their total. */
  scored: number;
  full: number;
  points: number;
  items: Map<string, ItemTally>;
}

export interface StudentSummary extends Pick<
  Result,
  "student" | "name" | "group" | "status" | "score" | "maxScore" | "lateness" | "sandbox"
> {
  concerns: Concern[];
  /** The titles of the refusals and load errors that cost the student something. */
  blockers: string[];
  /** One of them cost every test, and nobody has looked yet. */
  isWhollyBlocked: boolean;
  /** The keys of the items that did not pass. */
  failures: number[];
}

/** All that the class overview shows. */
export interface Overview {
  title: string;
  maxScore: number;
  tally: ClassTally;
  /** Most alike first. */
  similarPairs: readonly SimilarPair[];
  /** The source of each student who is the left or the right of a pair. */
  sources: ReadonlyMap<string, Files>;
  /** What was handed out. A folder that the first release wrote has none. */
  template?: Files;
  /** What was in the download but belongs to nobody. */
  strays: readonly Stray[];
  /** About the class as a whole. */
  warnings: readonly string[];
}

/** The path from the overview to a student's staff report. These have their own folder, so that an id may be "index". */
export function staffPagePath(student: string): string {
  return `students/${student}.html`;
}

const STATUS_CONCERNS: Partial<Record<ResultStatus, string>> = {
  "grader-error": "The grader failed, so there is no score",
  missing: "Nothing was handed in",
};

function whyNoPoints({ notes, causes, criteria }: Result): string {
  if (notes.includes(UNTOUCHED_NOTE)) return "The work is not started: it is the untouched template.";
  const fault = causes.find(({ kind }) => kind !== "not-started" && kind !== "needs");
  if (fault) return fault.title;
  // A test that ran has evidence, and has a cause if it met code that is not written.
  const ranWrittenCode = criteria.some(({ items }) =>
    items.some(({ evidence, cause }) => evidence && !cause),
  );
  const stub = causes.find(({ kind }) => kind === "not-started");
  return stub && !ranWrittenCode ? stub.title : "An attempt was made, but it earns nothing in the tests.";
}

/** The cause that cost more than a third of the assignment's points, if one did. Work that is not started is no error. */
function costlyCause({ causes, criteria, maxScore }: Result): Cause | undefined {
  const costOf = ({ id }: Cause): number =>
    criteria.reduce((sum, { items, score, maxScore: most }) => {
      const failures = items.filter(isFailure);
      const share = failures.filter(({ cause }) => cause === id).length / (failures.length || 1);
      return sum + share * (most - (score ?? most));
    }, 0);
  // What only waits for other criteria to pass is lost to the same error.
  const waiting = causes.filter(({ kind }) => kind === "needs").reduce((sum, each) => sum + costOf(each), 0);
  return causes
    .filter(({ kind }) => kind !== "not-started" && kind !== "needs")
    .map((cause) => ({ cause, cost: costOf(cause) }))
    .sort((a, b) => b.cost - a.cost)
    .find(({ cost }) => cost > 0 && cost + waiting > maxScore / 3)?.cause;
}

export function concernsOf(result: Result): Concern[] {
  const { status, score, error, review, causes, adjustments = [], lateness } = result;
  const concerns: Concern[] = [];
  const raise = (heading: string, details: (string | undefined)[]): void => {
    if (details.length > 0) concerns.push({ heading, detail: details.join(" ") || undefined });
  };
  const statusHeading = STATUS_CONCERNS[status];
  if (statusHeading) raise(statusHeading, [error, ...review]);
  else raise(score === null ? "Held for review, with no score" : "Scored, but needs review", review);
  for (const { title } of unmarkedIn(result)) {
    concerns.push({ heading: `Waiting for a mark: ${title}` });
  }
  raise(
    "The submission has changed since it was adjusted",
    adjustments.filter(({ stale }) => stale).map(({ reason }) => reason),
  );
  raise(
    "The code under a comment has changed",
    (result.comments ?? []).filter(({ stale }) => stale).map(({ location }) => placeOf(location)),
  );
  raise(
    "The code uses something that is not allowed",
    causes.filter(({ kind }) => kind === "refused").map(({ title }) => title),
  );
  if (result.subtotal === 0) raise("Earned no points", [whyNoPoints(result)]);
  const costly = result.subtotal === 0 ? undefined : costlyCause(result);
  if (costly) raise("Lost many points to one error", [costly.title]);
  if (lateness?.status === "unknown" && score !== null) {
    concerns.push({ heading: "The hand-in time is unknown, so no late penalty was applied" });
  }
  return concerns;
}

/** Takes a class one result at a time and keeps only a little of each, so that any class fits in memory. */
export class ClassTally {
  readonly students: StudentSummary[] = [];
  readonly criteria: Map<string, CriterionTally> = new Map();
  readonly findings: FindingTally = new FindingTally();
  #itemCount = 0;

  /** `concerns` are further reasons to look, which the result itself does not show. */
  add(result: Result, concerns: readonly Concern[] = []): void {
    const { student, name, group, status, score, maxScore, lateness } = result;
    this.findings.add(result);
    this.students.push({
      student,
      name,
      group,
      status,
      score,
      maxScore,
      lateness,
      sandbox: result.sandbox,
      concerns: [...concerns, ...concernsOf(result)],
      blockers: [...new Set(result.causes.filter(mayBeGradersFault).map(({ title }) => title))],
      isWhollyBlocked: result.reviewIds?.includes(WHOLLY_BLOCKED) === true,
      failures: result.criteria.flatMap((criterion) => this.#count(criterion)),
    });
  }

  /** Returns the keys of the items that failed. */
  #count(criterion: CriterionResult): number[] {
    const { id, kind, score, maxScore, bonus, items } = criterion;
    const title = titleWithBonus(criterion);
    const tally = this.criteria.get(id) ?? { id, title, kind, maxScore, bonus, ...emptyCounts() };
    this.criteria.set(id, tally);
    if (score === null) return [];
    tally.scored += 1;
    tally.points += score;
    if (score >= maxScore && !items.some(isFailure)) tally.full += 1;

    const repeats = new Map<string, number>();
    return items.flatMap((item) => {
      const repeat = repeats.get(item.name) ?? 0;
      repeats.set(item.name, repeat + 1);
      const identity = `${repeat} ${item.name}`;
      const counts = tally.items.get(identity) ?? this.#newItem(item.name, item.hidden ?? false);
      tally.items.set(identity, counts);
      counts.checked += 1;
      if (!isFailure(item)) counts.passed += 1;
      return isFailure(item) ? [counts.key] : [];
    });
  }

  #newItem(name: string, hidden: boolean): ItemTally {
    return { key: this.#itemCount++, name, hidden, checked: 0, passed: 0 };
  }
}

function emptyCounts(): Pick<CriterionTally, "scored" | "full" | "points" | "items"> {
  return { scored: 0, full: 0, points: 0, items: new Map() };
}
