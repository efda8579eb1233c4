import type { JSX } from "preact";
import type { Overview } from "../../../model/overview.js";
import { count } from "../../../model/wording.js";
import { histogram } from "../../class/figures.js";

const TALLEST_BAR = 130;

export function Histogram({ tally, maxScore }: Overview): JSX.Element {
  const bins = histogram(tally.students, maxScore);
  const most = Math.max(...bins.map(({ students }) => students));
  const unscored = tally.students.filter(({ score }) => score === null).length;
  if (most === 0) return <p class="card">Nobody has a score yet.</p>;
  return (
    <figure class="card">
      <ol class="histogram">
        {bins.map(({ from, to, students }) => (
          <li aria-label={`${from} to ${to} points: ${count(students, "student")}`}>
            <b>{students || ""}</b>
            <svg height={Math.ceil((TALLEST_BAR * students) / most)} aria-hidden="true" />
            <span data-to={to}>{from}</span>
          </li>
        ))}
      </ol>
      <figcaption>
        Students by points. A score on a boundary counts in the higher bar.
        {unscored > 0 && ` Left out: ${count(unscored, "student")} with no score.`}
      </figcaption>
    </figure>
  );
}
