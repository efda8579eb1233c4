import {
  adjustmentKey,
  describeAdjustment,
  describeWithStudent,
  parseAdjustment,
  type Adjustment,
  type AdjustmentText,
} from "../../gradebook/adjustment.js";
import { appendAdjustments, readAdjustments } from "../../gradebook/adjustments-file.js";
import { changeBetween, type Change } from "../../gradebook/changes.js";
import { describeShard, entriesOf, type ClassRecord, type Entry } from "../../gradebook/class-record.js";
import { Directory } from "../../gradebook/directory.js";
import { dismissalValue } from "../../gradebook/dismissal.js";
import { OutFolder, PATHS } from "../../gradebook/out-folder.js";
import { restorable } from "../../gradebook/removed-adjustments.js";
import { latest } from "../../gradebook/times.js";
import { InputError } from "../../model/errors.js";
import { groupKey } from "../../model/people.js";
import type { Result } from "../../model/result.js";
import { reviewReasonsOf } from "../../model/review.js";
import { REMOVAL } from "../stages/8-decisions.js";
import { Publisher } from "./publisher.js";

export interface AdjustRequest {
  /** A student or a group. With none, the edits of the adjustments file are applied. */
  student?: string;
  adjustments: AdjustmentText[];
  /** Also clears the reasons for review that are left after those adjustments. */
  dismiss?: { reason: string };
  /** Puts back the rows that last went from the file. */
  restore?: boolean;
}

export interface AdjustOutcome {
  /** Of everyone whose result moved, also by an edit of the adjustments file. */
  changes: Change[];
  remarks: string[];
  warnings: string[];
}

/** Whom a command is about. */
interface Target {
  entries: Entry[];
  /** What the rows that it adds have as their student. */
  names: string[];
}

function findTarget(out: OutFolder, record: ClassRecord, student: string): Target {
  const directory = new Directory(record.entries);
  const entries = directory.find(student, out.root);
  if (entries.length === 0)
    throw new InputError(`In ${out.root}, ${directory.unknown(student)} The ids are in grades.csv.`);
  const ours = new Set(entriesOf(record));
  if (!entries.every((entry) => ours.has(entry))) {
    throw new InputError(
      `${out.root} holds ${describeShard(record.shard)}, and ${student} is in another. Merge the shards, then adjust.`,
    );
  }
  // A row for the group reaches members who join later. Only a roster gives a group a name that lasts.
  const group = entries[0]?.group ?? "";
  const isGroup =
    groupKey(group) === groupKey(student) && record.roster?.some((member) => member.group === group);
  return { entries, names: isGroup ? [student.trim()] : entries.map(({ id }) => id) };
}

function remarksOn({ entries, names }: Target, results: readonly Result[]): string[] {
  const [only] = entries.length === 1 && names[0] === entries[0]?.id ? entries : [];
  return [
    ...(only?.group
      ? [`Only ${only.id} is adjusted. To adjust the whole group, name it: "${only.group}".`]
      : []),
    ...results.flatMap(({ student, status, score, lateness, adjustments }) => {
      if (score === null)
        return `${student} has no score (${status}). The adjustment applies once there is one.`;
      const due = adjustments?.find(({ kind }) => kind === "due")?.value.toString();
      if (due && latest([lateness?.due, due]) !== due)
        return `${student} has the later deadline ${lateness?.due}, which counts instead.`;
      return due && lateness?.status === "unknown"
        ? `${student} has no hand-in time, so no deadline matters.`
        : [];
    }),
  ];
}

/** One run of `adjust`. It adds its rows to the file, and then has the whole file applied. */
class Adjuster {
  readonly #remarks: string[] = [];
  /** One for each student who is reached. */
  readonly #given: Adjustment[] = [];

  constructor(
    private readonly out: OutFolder,
    private readonly record: ClassRecord,
    private readonly target: Target,
    private readonly request: AdjustRequest,
  ) {}

  async run(): Promise<AdjustOutcome> {
    const { student, adjustments, dismiss, restore } = this.request;
    await this.#give(adjustments);
    if (restore) await this.#restore();
    if (dismiss) await this.#dismiss(dismiss.reason);
    const publisher = await this.#open();
    if (dismiss) this.#confirmFlagged(publisher);
    if (student === undefined && !restore) this.#confirmRemovals(publisher);

    const changes: Change[] = [];
    const results: Result[] = [];
    const { warnings } = await publisher.finish({
      redraw: false,
      visit: ({ entry, result, replaced }) => {
        const change = replaced && changeBetween(replaced, result);
        if (change) changes.push(change);
        if (this.target.entries.includes(entry)) results.push(result);
      },
    });
    const remarks = adjustments.length > 0 ? remarksOn(this.target, results) : [];
    return { changes, remarks: [...this.#remarks, ...remarks], warnings };
  }

  /** Giving an adjustment again confirms it, for the submission and the maximum as they are now. */
  async #open(): Promise<Publisher> {
    const publisher = await Publisher.open(this.out, this.record);
    publisher.confirmSubmissions(this.#given);
    publisher.confirmMaxima(this.#given);
    return publisher;
  }

  async #give(texts: readonly AdjustmentText[]): Promise<void> {
    const { out, record, target } = this;
    const asked = texts.map((text) => parseAdjustment(text, record, `--${text.kind}`));
    const { byStudent } = await readAdjustments(out, record);
    const recorded = new Set([...byStudent.values()].flat().map(adjustmentKey));
    const rows = asked.flatMap((decision) => {
      const given = target.entries.map(({ id }) => ({ student: id, ...decision }));
      const fresh = given.filter((each) => !recorded.has(adjustmentKey(each)));
      this.#given.push(...given);
      if (fresh.length < given.length) {
        const whom = fresh.length > 0 ? " for some of them" : "";
        this.#remarks.push(`That was already recorded${whom} with the same reason, and counts once.`);
      }
      return fresh.length > 0 ? target.names.map((student) => ({ student, ...decision })) : [];
    });
    await appendAdjustments(
      out,
      rows.filter((row) => !recorded.has(adjustmentKey(row))),
    );
  }

  async #dismiss(reason: string): Promise<void> {
    const publisher = await this.#open();
    const rows = new Map<string, Adjustment>();
    for (const entry of this.target.entries) {
      const { result, holds, submission } = await publisher.standingOf(entry);
      if (result.score === null) {
        this.#remarks.push(
          `${entry.id} has no score (${result.status}), so there is none to sign off. Fix the work in a copy, and grade that with "shipshape batch --add".`,
        );
        continue;
      }
      const open = [...holds, ...reviewReasonsOf(result)];
      for (const each of open.filter(({ id }) => id !== REMOVAL)) {
        const text = { kind: "dismiss", criterion: "", value: dismissalValue(each, submission), reason };
        const student = this.target.names.length === 1 ? (this.target.names[0] ?? entry.id) : entry.id;
        const row = { student, ...parseAdjustment(text, this.record, "--dismiss") };
        rows.set(adjustmentKey(row), row);
      }
      const stale = (result.adjustments ?? []).filter((each) => each.stale);
      const unmarked = result.criteria.filter(({ score }) => score === null);
      this.#remarks.push(
        ...open.map(({ text }) => `Dismissed for ${entry.id}: ${text}`),
        ...stale.map(
          (each) =>
            `Confirmed for the present files of ${entry.id}: ${describeAdjustment({ ...each, student: entry.id })}.`,
        ),
        ...(open.length + stale.length === 0 ? [`${entry.id} has no reason for review to dismiss.`] : []),
        ...unmarked.map(({ id }) => `${entry.id} still waits for a mark. Give it with --mark ${id}=<n>.`),
      );
    }
    await appendAdjustments(this.out, [...rows.values()]);
  }

  /** Two flags are kept in the class record, and need no row to be dismissed. */
  #confirmFlagged(publisher: Publisher): void {
    for (const { id } of this.target.entries) {
      publisher.confirmSubmissions(publisher.adjustments.byStudent.get(id) ?? []);
      publisher.confirmRemovals(publisher.removed.filter(({ student }) => student === id));
    }
  }

  /** Whoever asks for their edits to be applied means their deletions too. */
  #confirmRemovals(publisher: Publisher): void {
    const open = publisher.removed.filter(({ confirmed }) => !confirmed);
    if (open.length === 0) return;
    publisher.confirmRemovals(open);
    this.#remarks.push(
      `Gone from ${PATHS.adjustments}, and no longer applied:`,
      ...open.map((each) => `  ${describeWithStudent(each)}`),
      `If you did not delete that, get it back with "shipshape adjust ${this.out.root} --restore".`,
    );
  }

  async #restore(): Promise<void> {
    const ids = new Set(this.target.entries.map(({ id }) => id));
    const { removed } = await this.#open();
    const rows = restorable(removed.filter(({ student }) => ids.size === 0 || ids.has(student)));
    await appendAdjustments(this.out, rows);
    this.#remarks.push(...rows.map((each) => `Restored ${describeWithStudent(each)}.`));
    if (rows.length === 0) this.#remarks.push(`No row has gone from ${PATHS.adjustments}.`);
  }
}

/** Records adjustments, if any are asked for, and applies the whole adjustments file. */
export function adjustClass(
  root: string,
  request: AdjustRequest,
  tell: (news: string) => void,
): Promise<AdjustOutcome> {
  const out = new OutFolder(root);
  return out.revised((record) => {
    const { student } = request;
    const target = student === undefined ? { entries: [], names: [] } : findTarget(out, record, student);
    return new Adjuster(out, record, target, request).run();
  }, tell);
}
