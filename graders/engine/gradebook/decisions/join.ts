// Joins the decisions of shards, or of copies of one class, for `merge`. It is pure.
import type { Decision } from "../../model/decision.js";
import { groupBy } from "../../model/group-by.js";
import { fingerprint } from "../../system/fingerprint.js";
import {
  adjustmentKey,
  describeWithStudent,
  slotOf,
  type Adjustment,
  type AdjustmentRow,
} from "../adjustment.js";
import type { EarlierClass } from "../earlier-class.js";
import type { DecidedClass } from "./decided-class.js";
import { logOf, type Action, type Log } from "./log.js";
import { rowsOf, TYPED_BY, typedDecision, typedId } from "./rows.js";

export interface Copy {
  root: string;
  decided: DecidedClass;
}

/** The students of a row, with what one folder knows of each. */
interface Given {
  adjustment: Adjustment;
  /** The latest decision of the log that gave it. Undefined for a typed row. */
  author?: Decision;
  from: Copy;
}

function slotKey(adjustment: Adjustment): string {
  return `${adjustment.student}\n${slotOf(adjustment)}`;
}

function givenIn(from: Copy, row: AdjustmentRow): Given[] {
  const { decisions } = from.decided;
  return row.adjustments.map((adjustment) => {
    const { student } = adjustment;
    const gaveIt = (each: Decision): boolean =>
      each.at !== "" &&
      !decisions.undone.has(each.id) &&
      rowsOf(each, student).map(adjustmentKey).includes(adjustmentKey(adjustment));
    return { adjustment, author: decisions.of(student).all.findLast(gaveIt), from };
  });
}

/** What one folder, or several together, have ever had. */
class Knowledge {
  readonly #keys: Set<string> = new Set();
  readonly #actions: Set<string> = new Set();

  learn({ record, rows, sources }: DecidedClass): this {
    const adjustments = [...rows.flatMap((row) => row.adjustments), ...(record.removed ?? [])];
    for (const key of [...Object.keys(record.adjustedSubmissions), ...adjustments.map(adjustmentKey)])
      this.#keys.add(key);
    for (const { action } of sources.log.actions) this.#actions.add(action);
    return this;
  }

  /** A row that was given anew is news, even if an equal one was known. */
  has({ adjustment, author }: Given): boolean {
    return this.#keys.has(adjustmentKey(adjustment)) && (!author || this.#actions.has(author.action));
  }
}

/** The decisions of a merged folder. Each folder's are added to those that it has so far. */
export class JoinedDecisions {
  readonly warnings: string[] = [];
  /** What the merged folder is to remember of its adjustments. */
  earlier: EarlierClass;
  #rows: Map<AdjustmentRow, Given[]>;
  readonly #actions: Action[];
  readonly #known: Knowledge;

  /** `now` dates the typed rows that have to be logged, for their conflict to last. */
  constructor(
    private readonly target: Copy,
    private readonly now: string,
  ) {
    const { decided } = target;
    const { writtenGrades } = decided.sources.earlier;
    this.earlier = { ...decided.record, writtenGrades };
    this.#rows = new Map(decided.rows.map((row) => [row, givenIn(target, row)]));
    this.#actions = [...decided.sources.log.actions];
    this.#known = new Knowledge().learn(decided);
  }

  get rows(): AdjustmentRow[] {
    return [...this.#rows.keys()];
  }

  get log(): Log {
    return logOf(this.#actions);
  }

  add(copy: Copy): void {
    const theirs = new Knowledge().learn(copy.decided);
    const rows = new Map(copy.decided.rows.map((row) => [row, givenIn(copy, row)]));
    const dropped = this.#dropWhatWent(copy, theirs);
    this.#addRows(rows, theirs);
    this.#addTracking(copy.decided, dropped);
    this.#actions.push(...copy.decided.sources.log.actions);
    this.#known.learn(copy.decided);
  }

  /** Takes out the rows that the copy once had and no longer has. Gives their keys. */
  #dropWhatWent({ root, decided }: Copy, theirs: Knowledge): Set<string> {
    const present = new Set(decided.rows.flatMap(({ adjustments }) => adjustments.map(adjustmentKey)));
    const removed = new Set(decided.record.removed?.map(adjustmentKey));
    const logged = new Set(this.#actions.map(({ action }) => action));
    const undos = decided.decisions.log.filter(({ action }) => !logged.has(action));
    const undone = new Set(undos.flatMap((each) => (each.kind === "undo" ? each.decisions : [])));
    const dropped = new Set<string>();
    const went = (each: Given): boolean => theirs.has(each) && !present.has(adjustmentKey(each.adjustment));
    const kept = [...this.#rows].flatMap(([row, given]): [AdjustmentRow, Given[]][] => {
      const first = given.find(went);
      if (!first) return [[row, given]];
      const id = first.author?.id ?? typedId(first.adjustment);
      // The folder that is merged into may have got the row back since, so only a logged undo takes it from there.
      if (first.from === this.target && !undone.has(id)) {
        const warning = `${describeWithStudent(first.adjustment)} has gone from ${root}, but stands in ${this.target.root}. If it should go there too, pass --undo ${id} to "shipshape adjust".`;
        if (removed.has(adjustmentKey(first.adjustment))) this.warnings.push(warning);
        return [[row, given]];
      }
      for (const { adjustment } of given.filter(went)) dropped.add(adjustmentKey(adjustment));
      // A member of a group may still have an equal row of their own.
      return given
        .filter((each) => !went(each))
        .map((each) => {
          const { adjustment } = each;
          return [{ who: adjustment.student, adjustments: [adjustment], toAdd: adjustment }, [each]];
        });
    });
    this.#rows = new Map(kept);
    return dropped;
  }

  #addRows(rows: ReadonlyMap<AdjustmentRow, Given[]>, theirs: Knowledge): void {
    const lastIn = (all: Iterable<Given[]>): Map<string, Given> =>
      new Map([...all].flat().map((each) => [slotKey(each.adjustment), each]));
    const [ours, last] = [lastIn(this.#rows.values()), lastIn(rows.values())];
    // A slot is taken over only if the row that counts in it is news. The rows before that come too, for an undo.
    const arriving = new Set<string>();
    for (const [slot, given] of last) {
      const rival = ours.get(slot);
      const differs = rival !== undefined && rival.adjustment.value !== given.adjustment.value;
      const isRivalSeen = rival === undefined || theirs.has(rival);
      if (this.#known.has(given)) continue;
      if (differs && !isRivalSeen)
        this.#actions.push(...[rival, given].flatMap((each) => this.#logged(each)));
      if (!rival || adjustmentKey(rival.adjustment) !== adjustmentKey(given.adjustment)) arriving.add(slot);
    }
    for (const [row, given] of rows) {
      const fresh = given.filter((each) => arriving.has(slotKey(each.adjustment)) && !this.#known.has(each));
      // A group's row stays one row, so that it reaches a member who joins later.
      const parts = fresh.length === given.length ? [fresh] : fresh.map((each) => [each]);
      for (const part of parts) {
        const content = part[0]?.adjustment ?? row.unapplied;
        if (!content || (part.length === 0 && this.#hasUnapplied(content))) continue;
        const who = part.length === given.length ? row.who : content.student;
        const adjustments = part.map(({ adjustment }) => adjustment);
        this.#rows.set(
          { ...row, who, adjustments, line: undefined, toAdd: { ...content, student: who } },
          part,
        );
      }
    }
  }

  #hasUnapplied(content: Adjustment): boolean {
    return this.rows.some(
      ({ unapplied }) => unapplied && adjustmentKey(unapplied) === adjustmentKey(content),
    );
  }

  /** A conflict is between decisions of the log, so a typed row that is in one is entered there. */
  #logged({ adjustment, author, from }: Given): Action[] {
    if (author) return [];
    const { decisions, record } = from.decided;
    const earlier = decisions.of(adjustment.student).all.filter((each) => each.at !== "");
    const replaces = earlier
      .filter((each) => rowsOf(each, adjustment.student).some((row) => slotKey(row) === slotKey(adjustment)))
      .map(({ id }) => id);
    const action = fingerprint([adjustmentKey(adjustment), this.now]).slice(0, 10);
    const decision = {
      ...typedDecision(adjustment, record),
      id: undefined,
      action: undefined,
      by: undefined,
      at: undefined,
    };
    return [
      { action, by: `${TYPED_BY} in ${from.root}`, at: this.now, decisions: [{ ...decision, replaces }] },
    ];
  }

  #addTracking({ record }: DecidedClass, dropped: ReadonlySet<string>): void {
    const { earlier } = this;
    const isNews = (each: Adjustment): boolean =>
      dropped.has(adjustmentKey(each)) || earlier.adjustedSubmissions[adjustmentKey(each)] === undefined;
    const once = <Each extends Adjustment>(all: Each[]): Each[] =>
      [...groupBy(all, adjustmentKey).values()].map(([first]) => first);
    this.earlier = {
      ...earlier,
      adjustedSubmissions: { ...record.adjustedSubmissions, ...earlier.adjustedSubmissions },
      markMaxima: { ...record.markMaxima, ...earlier.markMaxima },
      seen: earlier.seen?.filter((each) => !dropped.has(adjustmentKey(each))),
      removed: once([...(earlier.removed ?? []), ...(record.removed ?? []).filter(isNews)]),
      missed: once([...(earlier.missed ?? []), ...(record.missed ?? [])]),
    };
  }
}
