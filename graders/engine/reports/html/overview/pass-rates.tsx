import type { JSX } from "preact";
import type { ClassTally, CriterionTally, ItemTally } from "../../../model/overview.js";
import { count } from "../../../model/wording.js";
import { failureGroups, hardItems, nearlyEveryoneFails, type FailureGroup } from "../../class/groups.js";
import { formatPoints, formatShare } from "../../feedback/points.js";
import { Bar, List } from "../page.js";
import { StudentLinks } from "./student-link.js";

const MOST_HARD_ITEMS_OPEN = 10;
const MOST_GROUPS = 25;

/** What was never checked has no rate, and comes last. */
function rateOf(passed: number, checked: number): number | undefined {
  return checked > 0 ? passed / checked : undefined;
}

/** Gives each row its rate and its place in the rubric, by which the page's script sorts it again. */
function worstFirst<Row>(
  rows: readonly Row[],
  rate: (row: Row) => number | undefined,
): { row: Row; keys: { "data-order": number; "data-rate"?: number } }[] {
  return rows
    .map((row, index) => ({ row, keys: { "data-order": index, "data-rate": rate(row) } }))
    .sort((a, b) => (a.keys["data-rate"] ?? 2) - (b.keys["data-rate"] ?? 2));
}

function Rate({ label, passed, checked }: { label: string; passed: number; checked: number }): JSX.Element {
  const isFlagged = nearlyEveryoneFails(passed, checked);
  return (
    <>
      <span class="grow">
        {label} {isFlagged && <span class="tag grader-error">nearly everyone fails</span>}
      </span>
      <Bar part={passed} whole={checked} tone={isFlagged ? "bad" : "open"} />
      <span class="figure rate" title={`${passed} of ${checked}`}>
        {checked > 0 ? formatShare(passed, checked) : "–"}
      </span>
    </>
  );
}

function ItemRates({ items }: { items: readonly ItemTally[] }): JSX.Element {
  return (
    <ul class="items">
      {worstFirst(items, ({ passed, checked }) => rateOf(passed, checked)).map(({ row, keys }) => (
        <li {...keys}>
          <Rate label={row.name} passed={row.passed} checked={row.checked} />
        </li>
      ))}
    </ul>
  );
}

function CriterionRates({ title, maxScore, scored, full, points, items }: CriterionTally): JSX.Element {
  return (
    <>
      <summary>
        <Rate label={title} passed={full} checked={scored} />
      </summary>
      <p class="quiet">
        {scored > 0
          ? `${full} of ${scored} have every point. The mean is ${formatPoints(points / scored, maxScore)}.`
          : "Nobody is marked yet."}
      </p>
      <ItemRates items={[...items.values()]} />
    </>
  );
}

export function PassRates({ tally }: { tally: ClassTally }): JSX.Element {
  const hard = hardItems(tally).map(({ criterion, item }) => ({
    ...item,
    name: `${criterion}: ${item.name}`,
  }));
  if (tally.criteria.size === 0) return <p class="card">Nothing has been graded yet.</p>;
  return (
    <>
      <p class="quiet">
        The share of graded students with every point. Open a criterion for each of its tests.
      </p>
      {hard.length > 0 && (
        <div class="card rows">
          <details open={hard.length <= MOST_HARD_ITEMS_OPEN}>
            <summary>
              <span class="count">{hard.length}</span>
              <b class="grow">Nearly everyone fails these. Is the test right, and the handout clear?</b>
            </summary>
            <ItemRates items={hard} />
          </details>
        </div>
      )}
      <div class="card rows" id="rates">
        <p class="sorters" role="group" aria-label="Sort the pass rates" hidden>
          <button type="button" value="order">
            Rubric order
          </button>
          <button type="button" value="rate" data-sort="ascending">
            Pass rate
          </button>
        </p>
        {worstFirst([...tally.criteria.values()], ({ full, scored }) => rateOf(full, scored)).map(
          ({ row, keys }) => (
            <details {...keys}>
              <CriterionRates {...row} />
            </details>
          ),
        )}
      </div>
    </>
  );
}

function Group({ failures, students }: FailureGroup): JSX.Element {
  return (
    <details>
      <summary>
        <span class="count">{students.length}</span>
        <span class="grow">
          {failures[0]}
          {failures.length > 1 && <span class="quiet"> and {failures.length - 1} more</span>}
        </span>
      </summary>
      <StudentLinks students={students} />
      {failures.length > 1 && <List lines={failures} />}
    </details>
  );
}

export function SameFailures({ tally }: { tally: ClassTally }): JSX.Element {
  const groups = failureGroups(tally);
  if (groups.length === 0) return <p class="card">No two submissions fail in just the same way.</p>;
  return (
    <>
      <p class="quiet">
        Students whose code fails exactly the same checks: one explanation may serve them all.
        {groups.length > MOST_GROUPS &&
          ` These are the largest ${MOST_GROUPS} of ${count(groups.length, "group")}.`}
      </p>
      <div class="card rows">{groups.slice(0, MOST_GROUPS).map(Group)}</div>
    </>
  );
}
