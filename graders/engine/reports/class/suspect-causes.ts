import { groupBy } from "../../model/group-by.js";
import type { StudentSummary } from "../../model/overview.js";
import { count, listOf, shorten } from "../../model/wording.js";
import { submissionsOf } from "./groups.js";

const MOST_CAUSES = 5;
const MOST_NAMED = 5;
const LONGEST_TITLE = 200;

function named(students: readonly StudentSummary[]): string {
  const rest = students.length - MOST_NAMED;
  const ids = students.slice(0, MOST_NAMED).map(({ student }) => student);
  return `${count(students.length, "student")} (${listOf(rest > 0 ? [...ids, `${rest} more`] : ids)})`;
}

/** Losses that may be the fault of the grader or the rubric. Staff hear of them before anything else. */
export function suspectCauseLines(students: readonly StudentSummary[]): string[] {
  const lostAll = students.filter(({ isWhollyBlocked }) => isWhollyBlocked);
  const hits = students.flatMap((student) => student.blockers.map((title) => ({ title, student })));
  const shared = [...groupBy(hits, ({ title }) => title)]
    .map(([title, each]) => ({ title, hit: each.map(({ student }) => student) }))
    .filter(({ hit }) => submissionsOf(hit) > 1)
    .sort((a, b) => b.hit.length - a.hit.length)
    .slice(0, MOST_CAUSES);
  return [
    ...(lostAll.length > 0
      ? [
          `${named(lostAll)} earned nothing in the tests, because the code was refused or did not load. The work may be correct, so look at it. Until then, export leaves it out.`,
        ]
      : []),
    ...shared.map(
      ({ title, hit }) =>
        `${named(hit)} lost tests to one cause, so check the rubric and the handout. ${shorten(title, LONGEST_TITLE)}`,
    ),
  ];
}
