import { groupBy } from "../../model/group-by.js";
import { nameOf, type Assignment } from "../../model/rubric.js";
import { roundPoints } from "../../model/scoring.js";
import { count, fewOf, listOf } from "../../model/wording.js";
import type { Charge } from "./other-members.js";

const HEADING =
  "These criteria also lose points for changes to members that they do not name. That does not fail the audit, but where\na test uses such a member only to set up or to look, try to narrow it:";

function memberLines(charges: readonly [Charge, ...Charge[]]): string[] {
  const [{ scope, change }] = charges;
  const lines = [...new Set(charges.map((each) => each.change.line))].sort((a, b) => a - b).map(String);
  const most = roundPoints(Math.max(...charges.map(({ points }) => points)));
  const summary = `${change.edit.in}: ${count(charges.length, "change")} at ${change.file}:${fewOf(lines)}, up to ${count(most, "point")}`;
  if (scope.called.has(change.edit.in)) return [`${summary}. The code under test calls it.`];
  const failing = [
    ...groupBy(
      charges.flatMap((each) => each.failing),
      nameOf,
    ),
  ];
  const [[commonest] = [""]] = failing.sort(([, a], [, b]) => b.length - a.length);
  return [
    summary,
    `  in "${commonest}"${failing.length > 1 ? ` and ${count(failing.length - 1, "more test")}` : ""}`,
  ];
}

function criterionLines(charges: readonly Charge[]): string[] {
  const scope = charges[0]?.scope;
  if (!scope) return [];
  const members = groupBy(charges, ({ change }) => change.edit.in);
  const about = scope.named.length > 0 ? `is about ${listOf(scope.named)}` : "names no member";
  return [
    `  "${scope.criterion.id}" ${about}:`,
    ...[...members.values()].flatMap(memberLines).map((line) => `    ${line}`),
  ];
}

/** Criterion by criterion, the changes to other members that cost it points. Empty if there are none. */
export function otherMembersText({ criteria }: Assignment, charges: readonly Charge[]): string {
  const lines = criteria.flatMap(({ id }) =>
    criterionLines(charges.filter(({ scope }) => scope.criterion.id === id)),
  );
  return lines.length > 0 ? [HEADING, ...lines].join("\n") : "";
}
