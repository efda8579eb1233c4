import { expect, it } from "vitest";
import { criterion, failed, graded } from "../results.fixture.js";
import { lineNotesOf } from "./line-notes.js";

const at = (line) => ({ file: "a.ts", line });
const finding = (kind, of, items, places = []) => ({
  kind,
  title: `A ${kind}`,
  criteria: [of],
  items,
  places,
});
const listed = (criteria, findings) =>
  lineNotesOf({ ...graded([]), criteria, findings }).map(({ line, kind, text, isLikeliest }) => [
    line,
    text ?? kind,
    isLikeliest,
  ]);

it("puts a bug at its suspect lines, and not where its tests point", () => {
  const tests = {
    ...criterion("Tests", 1, []),
    id: "t",
    items: [failed("takes", { id: "1", location: at(9) })],
  };
  expect(listed([tests], [finding("bug", "t", ["1"], [at(3), at(5)])])).toEqual([
    [3, "A bug", true],
    [5, "A bug", false],
  ]);
});

it("puts each breach of a rule at its own line, with its own words", () => {
  const item = failed("no loops", {
    id: "1",
    reason: "A loop.",
    location: at(2),
    others: [{ message: "Another.", location: at(7) }],
  });
  const rules = { ...criterion("Rules", 1, [], "structure"), id: "r", items: [item] };
  expect(listed([rules], [finding("criterion", "r", ["1"], [at(2)])])).toEqual([
    [2, "A loop.", true],
    [7, "Another.", true],
  ]);
});

it("shows a deduction once, although it also makes a finding", () => {
  const items = [failed("Marked by hand", { id: "1", location: at(4) })];
  const style = {
    ...criterion("Style", 1, [], "manual"),
    id: "s",
    items,
    deductions: [{ points: 1, location: at(4) }],
  };
  expect(listed([style], [finding("criterion", "s", ["1"], [at(4)])])).toEqual([[4, "deduction", undefined]]);
});
