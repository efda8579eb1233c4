import { isDeepStrictEqual } from "node:util";
import type { StudentView } from "../../model/student-view.js";

const PERSONAL_PARTS_NOTE =
  "This page is for the whole group, so it leaves out late penalties, adjustments and comments that not every member has. Your own grade is in the gradebook.";

/** What every list has. One member's list shows nothing about the members who are not on the roster. */
function common<Item>([first = [], ...others]: readonly (readonly Item[] | undefined)[]): Item[] | undefined {
  const isInAll = (item: Item): boolean =>
    others.every((list) => list?.some((other) => isDeepStrictEqual(other, item)));
  const shared = others.length > 0 ? first.filter(isInAll) : [];
  return shared.length > 0 ? shared : undefined;
}

function allEqual<Value>([first, ...others]: readonly Value[]): Value | undefined {
  return others.every((other) => isDeepStrictEqual(other, first)) ? first : undefined;
}

/**
 * The result as every member of a group may read it: it names none of them, and has nothing that only some were given.
 * Undefined if the members differ in the criteria themselves.
 */
export function groupView(members: readonly StudentView[], group: string): StudentView | undefined {
  const shared = {
    student: group,
    name: undefined,
    group: undefined,
    notes: common(members.map(({ notes }) => notes)) ?? [],
    adjustments: common(members.map(({ adjustments }) => adjustments)),
    // Where no roster names the group, each member has their own copy of a comment, under another id.
    comments: common(members.map(({ comments }) => comments?.map((each) => ({ ...each, id: "" })))),
  };
  const scoring = members.map(({ score, lateness, scoreOverride, adjustments = [] }) => ({
    score,
    lateness,
    scoreOverride,
    points: adjustments.filter(({ kind }) => kind !== "mark"),
  }));
  const [{ scoreOverride, lateness, points = [] } = {}] = scoring;
  const isScoreShared =
    members.length > 1
      ? allEqual(scoring) !== undefined
      : !scoreOverride && !lateness?.freeDays && points.length === 0;
  const withoutScoring = ({ subtotal }: StudentView): Partial<StudentView> => ({
    score: subtotal,
    lateness: undefined,
    scoreOverride: undefined,
    adjustments: shared.adjustments?.filter(({ kind }) => kind === "mark"),
    notes: [PERSONAL_PARTS_NOTE, ...shared.notes],
  });
  return allEqual(
    members.map((view) => ({ ...view, ...shared, ...(!isScoreShared && withoutScoring(view)) })),
  );
}
