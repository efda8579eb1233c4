import { count } from "../../model/wording.js";
import { NOT_STARTED, type CriterionLine, type TotalLine } from "../feedback/summary.js";
import { padEnd, TONE_MARKS, widest, type Layout } from "./layout.js";

const MOST_UNFOLDED = 6;

/** Students run a check often, so criteria that pass share one line, as do those that are not started. */
export function foldedCriteria(criteria: readonly CriterionLine[]): CriterionLine[] {
  const passing = criteria.filter(({ tone }) => tone === "good");
  const notStarted = criteria.filter(({ state }) => state === NOT_STARTED);
  return criteria.flatMap((line) => {
    const alike = [passing, notStarted].find((group) => group.length > MOST_UNFOLDED && group.includes(line));
    if (!alike) return [line];
    const state = alike === passing ? "all passed" : NOT_STARTED;
    return line === alike[0] ? [{ ...line, title: count(alike.length, "criterion", "criteria"), state }] : [];
  });
}

/** Pads scores such as "7.5 / 10" so that their slashes line up. */
function aligned(points: readonly string[]): string[] {
  const halves = points.map((text) => text.split(/(?= \/)/));
  const [left, right] = [
    widest(halves.map(([half = ""]) => half)),
    widest(halves.map(([, half = ""]) => half)),
  ];
  return halves.map(([earned = "", most = ""]) => earned.padStart(left) + most.padEnd(right));
}

export function criteriaLines(criteria: readonly CriterionLine[], layout: Layout): string[] {
  const figures = aligned(criteria.map(({ points = "" }) => points));
  const tails = criteria.map(({ points, state, tone }, index) =>
    [figures[index], tone === "good" && points ? "" : state].filter(Boolean).join("  ").trimEnd(),
  );
  const room = Math.max(16, layout.width - widest(tails) - 4);
  const titles = criteria.map(({ title }) => layout.cell(title, room));
  return criteria.map(({ tone }, index) => {
    const title = padEnd(titles[index] ?? "", widest(titles));
    return `${layout.tone(tone)(TONE_MARKS[tone])} ${title}  ${tails[index]}`;
  });
}

export function totalLines(totals: readonly TotalLine[], layout: Layout): string[] {
  const width = widest(totals.map(({ points = "" }) => points));
  return totals.flatMap(({ label, points = "" }) =>
    layout.hang(width > 0 ? `${points.padStart(width)}  ` : "", (inner) => inner.prose(label)),
  );
}
