import { expect, it } from "vitest";
import { hiddenNames, withoutNamesInComments } from "./hide-name.js";
import { inOrder, keeperOf, progressOf, rowsAfter } from "./queue.js";

const row = (student, alias, more = {}) => ({
  ...{
    student,
    alias: `Submission ${alias}`,
    marks: [{ criterion: "style", score: null }],
    isUnmarked: true,
  },
  ...{ deductions: [], findings: [], ...more },
});
const marked = { marks: [{ criterion: "style", score: 1 }], isUnmarked: false };
const ROWS = [
  row("a", 10, { name: "Stüdent One", marker: "marker1", findings: ["bug:take"] }),
  row("b", 2, { ...marked, deductions: ["d1"] }),
  row("c", 2, marked),
  row("d", 1, { isUnmarked: false }),
];
const ids = (rows) => rows.map(({ student }) => student).join("");
const shown = (filter, hidesNames = false) =>
  ids(ROWS.filter(keeperOf({ show: "all", share: "", search: "", ...filter }, hidesNames)));

it("filters by state, deduction, finding, share and search", () => {
  const shows = ["marked", "unmarked:style", "deduction:d1", "finding:bug:take"];
  expect(shows.map((show) => shown({ show }))).toEqual(["bc", "a", "b", "a"]);
  expect([shown({ share: "marker1" }), shown({ search: "one STUDENT" })]).toEqual(["a", "a"]);
});

it("gives no hidden name away by its order or its search", () => {
  expect([ids(inOrder(ROWS, true)), shown({ search: "one" }, true), shown({ search: "2" }, true)]).toEqual([
    "dbca",
    "",
    "bc",
  ]);
});

it("goes round from the open student", () => {
  expect([ids(rowsAfter(ROWS, "c")), ids(rowsAfter(ROWS, undefined))]).toEqual(["dab", "abcd"]);
});

it("counts a group's work once, and leaves out what cannot be marked", () => {
  expect(progressOf(ROWS)).toEqual({ marked: 1, total: 2 });
});

it("blanks a name in comments, and never in code", () => {
  const text = "/** @author Stüdent ONE, 1001 */\nconst one = 1001; // someone\n";
  const rows = [{ student: "1001", name: "Stüdent One", team: ["1001"] }];
  const names = hiddenNames({ hidesNames: true, student: { row: rows[0] }, class: { rows } });
  expect(withoutNamesInComments(text, names)).toBe(
    "/** @author ███ ███, ███ */\nconst one = 1001; // someone\n",
  );
});
