import { isMarkedByHand, judgesBehaviour } from "../../criteria/kinds.js";
import type { Finding } from "../../model/finding.js";
import { groupBy } from "../../model/group-by.js";
import type { SourceLocation } from "../../model/item.js";
import { placeOf } from "../../model/place.js";
import type { AppliedDeduction, LineComment } from "../../model/result.js";
import type { View } from "../../model/student-view.js";

/** Something to read beside one line of the student's code. */
export type LineNote = { file: string; line: number } & (
  | {
      kind: "finding";
      /** The finding's place in the result, from 0. */
      index: number;
      /** A finding's later places are only further suspects. */
      isLikeliest: boolean;
      text: string;
      /** The ids of the failing items that point here. */
      items: string[];
    }
  | { kind: "own-test"; text: string }
  | { kind: "comment"; comment: LineComment }
  | { kind: "deduction"; criterion: string; deduction: AppliedDeduction }
);

type Spot = Omit<Extract<LineNote, { kind: "finding" }>, "kind" | "index">;

function at({ file, line }: SourceLocation): { file: string; line: number } {
  return { file, line };
}

export function isFromMarks(finding: Finding, { criteria }: View): boolean {
  return criteria.some((criterion) => finding.criteria.includes(criterion.id) && isMarkedByHand(criterion));
}

/** Each line that a finding's items point to, with their words. A test's reason says less than its name. */
function itemSpots(finding: Finding, { criteria }: View): Spot[] {
  const pointers = criteria.flatMap((criterion) =>
    criterion.items
      .filter(({ id = "" }) => finding.items.includes(id))
      .flatMap(({ id = "", name, reason = name, location, evidence, others = [] }) => {
        const first = {
          message: judgesBehaviour(criterion) ? name : reason,
          location: evidence?.thrownAt ?? location,
        };
        return [first, ...others].flatMap(({ message, location: where }) =>
          where ? { id, message, where } : [],
        );
      }),
  );
  return [...groupBy(pointers, ({ where }) => placeOf(where)).values()].flatMap(([first, ...rest]) => {
    if (!first) return [];
    const items = [...new Set([first, ...rest].map(({ id }) => id))];
    return {
      ...at(first.where),
      isLikeliest: true,
      text: items.length > 1 ? finding.title : first.message,
      items,
    };
  });
}

function findingNotes(finding: Finding, index: number, view: View): LineNote[] {
  const { kind, title, places, items } = finding;
  // Broken rules and type errors each have a line of their own, where tests that share a fault have one between them.
  const own = kind === "criterion" || places.length === 0 ? itemSpots(finding, view) : [];
  const shared = places.map((place, rank) => ({ ...at(place), isLikeliest: rank === 0, text: title, items }));
  return (own.length > 0 ? own : shared).map((spot) => ({ ...spot, kind: "finding", index }));
}

/** What staff wrote beside the code. */
export function staffNotesOf({ comments = [], criteria }: View): LineNote[] {
  return [
    ...criteria.flatMap(({ title, deductions = [] }) =>
      deductions.flatMap((deduction): LineNote[] =>
        deduction.location
          ? [{ ...at(deduction.location), kind: "deduction", criterion: title, deduction }]
          : [],
      ),
    ),
    ...comments.map((comment): LineNote => ({ ...at(comment.location), kind: "comment", comment })),
  ];
}

/** What the machine found and what staff wrote. */
export function lineNotesOf(view: View): LineNote[] {
  const setAside = (view.ownTests ?? []).flatMap(({ status, reason, location }): LineNote[] =>
    status !== "passed" && reason && location ? [{ ...at(location), kind: "own-test", text: reason }] : [],
  );
  return [
    ...view.findings.flatMap((finding, index) =>
      isFromMarks(finding, view) ? [] : findingNotes(finding, index, view),
    ),
    ...setAside,
    ...staffNotesOf(view),
  ];
}
