// Works out which decisions stand for each student, from the log and the rows of adjustments.csv. It is pure.
import type {
  Conflict,
  Decision,
  DecisionOf,
  Deduction,
  ListedDecision,
  StudentDecision,
} from "../../model/decision.js";
import { groupBy } from "../../model/group-by.js";
import { adjustmentKey, inEffect, type Adjustment, type AdjustmentRow } from "../adjustment.js";
import type { Tracking } from "../class-record.js";
import { summaryOf } from "./describe.js";
import { contentId, rowsOf, typedDecision, type FindStudents } from "./rows.js";
import { conflictsIn, standingBySubject, subjectOf } from "./subjects.js";

/** All that scoring needs to know of one student's decisions. It is plain data. */
export interface InForce {
  /** The rows that count. */
  adjustments: Adjustment[];
  /** One for each subject. Of those in conflict, this has the one that counts for the time being. */
  decisions: StudentDecision[];
  /** The shared deductions that those apply. */
  deductions: Deduction[];
  /** With those about such a deduction. */
  conflicts: Conflict[];
}

export interface StudentDecisions {
  inForce: InForce;
  /** Those of the log in its order, and then the typed rows. */
  all: StudentDecision[];
  standing: ReadonlyMap<string, StudentDecision[]>;
  /** By subject, the last row of the file, also where deductions have taken its place. */
  lastRows: ReadonlyMap<string, { row: Adjustment; decision: StudentDecision }>;
  /** The ids of the logged decisions whose rows have been taken out of the file. */
  gone: ReadonlySet<string>;
}

export class ClassDecisions {
  /** By id, in the order of their first definition. */
  readonly deductions: Map<string, Deduction> = new Map();
  /** By subject, the decisions about the whole class that stand. */
  readonly standing: ReadonlyMap<string, Decision[]>;
  readonly classConflicts: Conflict[];
  readonly undone: ReadonlySet<string>;
  readonly #logged: Map<string, StudentDecision[]> = new Map();
  readonly #rows: Map<string, Adjustment[]>;
  readonly #students: Map<string, StudentDecisions> = new Map();

  constructor(
    readonly log: readonly Decision[],
    rows: readonly AdjustmentRow[],
    private readonly tracking: Tracking,
    private readonly find: FindStudents,
  ) {
    this.undone = new Set(log.flatMap((each) => (each.kind === "undo" ? each.decisions : [])));
    this.#rows = groupBy(
      rows.flatMap(({ adjustments }) => adjustments),
      ({ student }) => student,
    );
    for (const decision of log) {
      if (!("student" in decision)) continue;
      for (const { id } of find(decision.student))
        this.#logged.set(id, [...(this.#logged.get(id) ?? []), decision]);
    }
    const ofClass = log.filter(({ kind }) => kind === "define" || kind === "share");
    this.standing = standingBySubject(ofClass, ({ id }) => !this.undone.has(id));
    this.classConflicts = conflictsIn(this.standing);
    for (const subject of new Set(ofClass.map(subjectOf))) {
      const latest = this.standing.get(subject)?.at(-1);
      if (latest?.kind !== "define" || latest.removed) continue;
      const { deduction: id, criterion, points, text } = latest;
      this.deductions.set(id, { id, criterion, points, text });
    }
  }

  get sharing(): DecisionOf<"share"> | undefined {
    return this.standing.get("share")?.findLast((each) => each.kind === "share");
  }

  of(student: string): StudentDecisions {
    const decisions = this.#students.get(student) ?? this.#resolve(student);
    this.#students.set(student, decisions);
    return decisions;
  }

  /** The hash of the files that are graded in place of the student's. */
  replacementOf(student: string): string | undefined {
    if (!this.#logged.get(student)?.some(({ kind }) => kind === "replace")) return undefined;
    return this.of(student).inForce.decisions.find((each) => each.kind === "replace")?.replacement;
  }

  /** Every replacement of these students that counts, or that an undo can bring back. */
  replacementsOf(students: readonly { id: string }[]): Set<string> {
    const decisions = students.flatMap(({ id }) => this.#logged.get(id) ?? []);
    return new Set(
      decisions.flatMap((each) =>
        each.kind === "replace" && !this.undone.has(each.id) ? each.replacement : [],
      ),
    );
  }

  /** The decisions about nobody in the class, such as a student who has left it. */
  unapplied(): StudentDecision[] {
    return this.log.flatMap((each) =>
      "student" in each && !this.undone.has(each.id) && this.find(each.student).length === 0 ? each : [],
    );
  }

  /** `student` is needed where the decision is a group's, since it may stand for only some members. */
  listed(decision: Decision, student?: string): ListedDecision {
    return { decision, summary: summaryOf(decision), state: this.#stateOf(decision, student) };
  }

  #stateOf(decision: Decision, student: string | undefined): ListedDecision["state"] {
    if (decision.kind === "undo") return "stands";
    const isThis = ({ id }: Decision): boolean => id === decision.id;
    const whose = "student" in decision ? (student ?? this.find(decision.student)[0]?.id) : undefined;
    const own = whose === undefined ? undefined : this.of(whose);
    if (decision.at !== "" && (this.undone.has(decision.id) || own?.gone.has(decision.id))) return "undone";
    if ("student" in decision && !own) return "stands";
    const conflicts = own?.inForce.conflicts ?? this.classConflicts;
    if (conflicts.some(({ decisions }) => decisions.some(isThis))) return "in-conflict";
    return (own ?? this).standing.get(subjectOf(decision))?.some(isThis) ? "stands" : "replaced";
  }

  #resolve(student: string): StudentDecisions {
    const [logged, rows] = [this.#logged.get(student) ?? [], this.#rows.get(student) ?? []];
    const present = new Set(rows.map(adjustmentKey));
    const keys = new Map(logged.map((each) => [each, rowsOf(each, student).map(adjustmentKey)]));
    const isGone = ([, own]: [StudentDecision, string[]]): boolean =>
      own.length > 0 && !own.some((key) => present.has(key));
    const gone = new Set([...keys].filter(isGone).map(([{ id }]) => id));
    const counts = ({ id }: Decision): boolean => !this.undone.has(id) && !gone.has(id);
    const standing = standingBySubject(logged, counts);

    const authors = new Map<string, StudentDecision>();
    for (const each of [...logged.filter(counts), ...[...standing.values()].flat()])
      for (const key of keys.get(each) ?? []) authors.set(key, each);
    for (const row of rows)
      if (!authors.has(adjustmentKey(row)))
        authors.set(adjustmentKey(row), typedDecision(row, this.tracking));

    // The file's last row on a subject counts, whoever wrote it, unless deductions were given in its place.
    const lastRows = new Map<string, { row: Adjustment; decision: StudentDecision }>();
    const adjustments = inEffect(rows).filter((row) => {
      const decision = authors.get(adjustmentKey(row));
      if (!decision) return true;
      const subject = subjectOf(decision);
      lastRows.set(subject, { row, decision });
      const rivals = standing.get(subject) ?? [];
      const deductions = rivals.filter((each) => each.kind === "deductions");
      if (deductions.some(({ replaces }) => replaces?.includes(contentId(row)))) return false;
      const others = rivals.includes(decision) ? rivals.filter((each) => each !== decision) : deductions;
      standing.set(subject, [...others, decision]);
      return true;
    });

    const decisions = [...standing.values()].flatMap((each) => each.slice(-1));
    const applied = decisions.flatMap((each) => (each.kind === "deductions" ? each.applied : []));
    const conflicts = [
      ...conflictsIn(standing, student),
      ...this.classConflicts.filter(({ subject }) =>
        applied.some(({ deduction }) => subject === `deduction/${deduction}`),
      ),
    ];
    const deductions = applied.flatMap(({ deduction }) => this.deductions.get(deduction) ?? []);
    const typed = [...authors.values()].filter(({ at }) => at === "");
    const inForce = { adjustments, decisions, deductions, conflicts };
    return { inForce, all: [...logged, ...typed], standing, lastRows, gone };
  }
}
