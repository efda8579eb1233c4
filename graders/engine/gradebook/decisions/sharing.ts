// Shares a class out among markers, and sums up what each has given. It is pure.
import type { DecisionOf } from "../../model/decision.js";
import { groupBy } from "../../model/group-by.js";
import type { MarkerSummary, QueueRow } from "../../model/marking.js";
import type { Assignment } from "../../model/rubric.js";
import { roundPoints } from "../../model/scoring.js";
import { fingerprint } from "../../system/fingerprint.js";

/** An order that is the same on every machine, and that neither gives away a name nor repeats between assignments. */
export function scrambled(ids: Iterable<string>, assignment: string): string[] {
  return [...new Set(ids)]
    .map((id) => ({ id, place: fingerprint([assignment, id]) }))
    .sort((a, b) => (a.place < b.place ? -1 : 1))
    .map(({ id }) => id);
}

/** The marker of each hand-in. They take turns, and hand-ins that came after the sharing carry the turns on. */
export function sharesOf(
  handIns: readonly string[],
  sharing: Pick<DecisionOf<"share">, "markers" | "order"> | undefined,
): Map<string, string | undefined> {
  const { markers = [], order = [] } = sharing ?? {};
  return new Map(
    [...new Set([...order, ...handIns])].map((id, turn) => [id, markers[turn % markers.length]]),
  );
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}

/** A group counts once. */
export function markerSummaries(
  rows: readonly QueueRow[],
  named: readonly string[],
  { criteria }: Assignment,
): MarkerSummary[] {
  const handIns = [...groupBy(rows, ({ alias }) => alias).values()];
  const marks = handIns.flatMap((team, handIn) => {
    const given = team
      .flatMap((row) => row.marks)
      .flatMap(({ criterion, score, by }) =>
        score === null || by === undefined ? [] : { handIn, criterion, score, by },
      );
    return [...groupBy(given, ({ criterion, by }) => `${criterion} ${by}`).values()].map(([first]) => first);
  });
  const maximumOf = (id: string): number => criteria.find((each) => each.id === id)?.points ?? 0;
  return [...new Set([...named, ...marks.map(({ by }) => by).sort()])].map((marker) => {
    const share = handIns.filter(([first]) => first.marker === marker);
    const own = marks.filter(({ by }) => by === marker);
    const possible = sum(own.map(({ criterion }) => maximumOf(criterion)));
    return {
      marker,
      assigned: share.length,
      unmarked: share.filter((team) => team.some(({ isUnmarked }) => isUnmarked)).length,
      marked: new Set(own.map(({ handIn }) => handIn)).size,
      meanPercent: possible > 0 ? roundPoints((100 * sum(own.map(({ score }) => score))) / possible) : null,
      criteria: criteria.flatMap(({ id }) => {
        const scores = own.filter(({ criterion }) => criterion === id).map(({ score }) => score);
        if (scores.length === 0) return [];
        return { criterion: id, marked: scores.length, mean: roundPoints(sum(scores) / scores.length) };
      }),
    };
  });
}
