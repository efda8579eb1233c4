import { entriesOf, teamsOf, type Entry } from "../../gradebook/class-record.js";
import type { DecidedClass } from "../../gradebook/decisions/decided-class.js";
import { scrambled, sharesOf } from "../../gradebook/decisions/sharing.js";
import type { QueueRow, StudentRow } from "../../model/marking.js";

const orders = new WeakMap<readonly Entry[], string[]>();

/** Gives a student's row its place in the class: its alias, its team and its marker. */
export function queueRows(decided: DecidedClass): (row: StudentRow) => QueueRow {
  const { record, decisions } = decided;
  const { entries, assignment } = record;
  const order =
    orders.get(entries) ??
    scrambled(
      entries.map((each) => decided.handInOf(each)),
      assignment.id,
    );
  orders.set(entries, order);
  const graded = new Set(entries.flatMap((each) => (decided.workIdOf(each) ? decided.handInOf(each) : [])));
  const shares = sharesOf(
    order.filter((id) => graded.has(id)),
    decisions.sharing,
  );
  // Those who were shared out keep their numbers when late work is added.
  const numbered = new Set([...(decisions.sharing?.order ?? []), ...order]);
  const numbers = new Map([...numbered].map((id, index) => [id, index + 1]));
  const byId = new Map(entriesOf(record).map((entry) => [entry.id, entry]));
  const teamOf = teamsOf(entries);
  return (row) => {
    const entry = byId.get(row.student);
    const handIn = entry ? decided.handInOf(entry) : "";
    const team = entry ? teamOf(entry).map(({ id }) => id) : [];
    return { ...row, alias: `Submission ${numbers.get(handIn)}`, team, marker: shares.get(handIn) };
  };
}
