import type { Finding } from "../../model/finding.js";
import type { SourceLocation } from "../../model/item.js";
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

function at({ file, line }: SourceLocation): { file: string; line: number } {
  return { file, line };
}

function findingNotes(finding: Finding, index: number, view: View): LineNote[] {
  const { kind, title, places, items: ids } = finding;
  const failures = view.criteria.flatMap(({ items }) => items).filter(({ id = "" }) => ids.includes(id));
  // A broken rule or a type error has a line and words of its own, where tests that share a fault have one between them.
  const own =
    kind === "criterion" || places.length === 0
      ? failures.flatMap(({ id = "", name, reason, location, others = [] }) =>
          [{ message: reason ?? name, location }, ...others].flatMap(({ message, location: where }) =>
            where ? { ...at(where), isLikeliest: true, text: message, items: [id] } : [],
          ),
        )
      : [];
  const shared = places.map((place, rank) => ({
    ...at(place),
    isLikeliest: rank === 0,
    text: title,
    items: ids,
  }));
  return (own.length > 0 ? own : shared).map((note) => ({ ...note, kind: "finding", index }));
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
    ...view.findings.flatMap((finding, index) => findingNotes(finding, index, view)),
    ...setAside,
    ...staffNotesOf(view),
  ];
}
