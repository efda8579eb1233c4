// Follows the rows of adjustments.csv from one command to the next. The file says what staff decided.
// The class record remembers what each row was decided against, and notices a row that goes.
import { groupBy } from "../model/group-by.js";
import { groupKey, only, People } from "../model/people.js";
import type { Assignment } from "../model/rubric.js";
import { adjustmentKey, inEffect, slotOf, type Adjustment, type AdjustmentRow } from "./adjustment.js";
import type { ClassRecord, Entry, RemovedAdjustment, Tracking } from "./class-record.js";
import type { EarlierClass } from "./earlier-class.js";

export interface Tracked {
  tracking: Required<Tracking>;
  /** Rows whose value was changed in the file. */
  edits: { before: Adjustment; after: Adjustment }[];
}

function byStudent<Item extends Adjustment>(items: readonly Item[]): (student: string) => Item[] {
  const groups = groupBy(items, ({ student }) => student);
  return (student) => groups.get(student) ?? [];
}

/** Shards and a single run meet the students in different orders, and must store the same bytes. */
function sortedByStudent<Item extends Adjustment>(items: readonly Item[]): Item[] {
  return items.toSorted((a, b) => (a.student < b.student ? -1 : Number(a.student > b.student)));
}

function maximumOf({ criteria }: Assignment, { kind, criterion }: Adjustment): number | undefined {
  return kind === "mark" ? criteria.find(({ id }) => id === criterion)?.points : undefined;
}

/** Whether `row` can be `gone` after someone typed over one of its cells. */
function replaces(row: Adjustment, gone: Adjustment): boolean {
  if (row.kind !== "points" || gone.kind !== "points") return slotOf(row) === slotOf(gone);
  return row.value === gone.value || row.reason === gone.reason;
}

/** A student's id changes when, for one, work under the LMS's id arrives for a member of the roster. */
function presentIds(entries: readonly Entry[]): (id: string) => string {
  const ids = new Set(entries.map(({ id }) => id));
  let people: People<Entry> | undefined;
  return (id) => (ids.has(id) ? id : (only((people ??= new People(entries)).withId(id))?.id ?? id));
}

/** What all the earlier members of a group were given, for each member who has joined since. */
function missedOnJoining(
  entries: readonly Entry[],
  earlier: readonly Entry[],
  effective: (student: string) => Adjustment[],
): Adjustment[] {
  const keyOf = ({ group }: Entry): string | undefined => group && groupKey(group);
  const before = new Map(earlier.map((entry) => [entry.id, entry]));
  const groups = groupBy(entries.filter(keyOf), keyOf);
  return [...groups.values()].flatMap((members) => {
    // The members who shared the group's work before, under whatever name the group then had.
    const founders = members.filter((member) => {
      const was = before.get(member.id);
      return was && (keyOf(was) === keyOf(member) || (was.work !== undefined && was.work === member.work));
    });
    const shared = effective(founders[0]?.id ?? "").filter(
      (each) => each.kind !== "dismiss" && founders.every(({ id }) => hasEqual(effective(id), each)),
    );
    const newcomers = members.filter((member) => !founders.includes(member));
    return newcomers.flatMap(({ id }) => shared.map((each) => ({ ...each, student: id })));
  });
}

/** Ignores whose they are. */
function hasEqual(adjustments: readonly Adjustment[], adjustment: Adjustment): boolean {
  return adjustments.some(
    (each) => adjustmentKey({ ...adjustment, student: each.student }) === adjustmentKey(each),
  );
}

/** Compares the file's rows with those that the command before saw. */
export function trackAdjustments(
  rows: readonly AdjustmentRow[],
  { entries, assignment }: Pick<ClassRecord, "entries" | "assignment">,
  earlier: EarlierClass,
): Tracked {
  const adjustedSubmissions = { ...earlier.adjustedSubmissions };
  const markMaxima = { ...earlier.markMaxima };
  const inherit = (heir: Adjustment, from: Adjustment): void => {
    const [key, fromKey] = [adjustmentKey(heir), adjustmentKey(from)];
    const [submission, maximum] = [adjustedSubmissions[fromKey], markMaxima[fromKey]];
    if (submission !== undefined) adjustedSubmissions[key] = submission;
    if (maximum !== undefined) markMaxima[key] = maximum;
  };
  const presentId = presentIds(entries);
  const renamed = <Item extends Adjustment>(items: readonly Item[] = []): Item[] =>
    items.map((item) => {
      const present = { ...item, student: presentId(item.student) };
      if (present.student !== item.student) inherit(present, item);
      return present;
    });

  const [was, is] = [renamed(earlier.seen), rows.flatMap(({ adjustments }) => adjustments)];
  const [wasKeys, isKeys] = [new Set(was.map(adjustmentKey)), new Set(is.map(adjustmentKey))];
  const isKnown = (adjustment: Adjustment): boolean => wasKeys.has(adjustmentKey(adjustment));
  const [wasOf, isOf, newOf] = [
    byStudent(was),
    byStudent(is),
    byStudent(is.filter((each) => !isKnown(each))),
  ];
  const replacementOf = (gone: Adjustment): Adjustment | undefined =>
    newOf(gone.student).findLast((row) => replaces(row, gone));

  // A member who joins a group takes over the group's row as it stands, flags and all.
  for (const { adjustments } of rows) {
    const known = adjustments.find(isKnown);
    if (known) for (const each of adjustments) if (!isKnown(each)) inherit(each, known);
  }

  const stillRemoved = renamed(earlier.removed).filter(
    (each) => !isKeys.has(adjustmentKey(each)) && !replacementOf(each),
  );
  const turn = 1 + stillRemoved.reduce((latest, each) => Math.max(latest, each.turn), 0);
  const removed: RemovedAdjustment[] = [];
  const edits: Tracked["edits"] = [];
  for (const gone of entries.flatMap(({ id }) => inEffect(wasOf(id)))) {
    const hasLostCriterion = gone.kind === "mark" && maximumOf(assignment, gone) === undefined;
    if (isKeys.has(adjustmentKey(gone)) || hasLostCriterion) continue;
    const row = replacementOf(gone);
    if (!row) removed.push({ ...gone, turn, confirmed: false });
    // New words for the reason, or words that a spreadsheet has corrupted, confirm nothing.
    else if (row.value === gone.value) inherit(row, gone);
    else edits.push({ before: gone, after: row });
  }

  // A mark that was typed in before the maximum rose may have been meant for either.
  for (const each of is) {
    const [maximum, before] = [maximumOf(assignment, each), maximumOf(earlier.assignment, each)];
    if (maximum === undefined) continue;
    const fitsEarlier = before !== undefined && before < maximum && Number(each.value) <= before;
    markMaxima[adjustmentKey(each)] ??= fitsEarlier ? before : maximum;
  }

  const effective = (student: string): Adjustment[] => inEffect(isOf(student));
  const earlierEntries = earlier.entries.map((entry) => ({ ...entry, id: presentId(entry.id) }));
  const groupOf = new Map(entries.map(({ id, group }) => [id, group]));
  const isStillMissed = (missed: Adjustment): boolean => {
    const group = groupOf.get(missed.student);
    if (isOf(missed.student).some((each) => slotOf(each) === slotOf(missed))) return false;
    if (!groupOf.has(missed.student)) return true;
    return entries.some((mate) => group && mate.group === group && hasEqual(effective(mate.id), missed));
  };
  const missed = [...renamed(earlier.missed), ...missedOnJoining(entries, earlierEntries, effective)];

  // What is known of a student who has left the class is kept, since a later run may bring them back.
  const absent = was.filter(({ student }) => !groupOf.has(student));
  const tracking = {
    adjustedSubmissions,
    markMaxima,
    seen: sortedByStudent([...is, ...absent]),
    removed: sortedByStudent([...stillRemoved, ...removed]),
    missed: sortedByStudent(missed.filter(isStillMissed)),
  };
  return { tracking, edits };
}
