import { renderToString } from "preact-render-to-string";
import { expect, it } from "vitest";
import { ClassTally } from "../../model/overview.js";
import type { Result } from "../../model/result.js";
import { CommonFindings } from "../html/overview/common-findings.js";
import { EXAMPLE, MIXED, UNSCORED, withOneBug } from "../results.fixture.js";
import { commonFindingLines } from "./common-findings.js";

function tallyOf(results: Result[]): ClassTally {
  const tally = new ClassTally();
  for (const result of results) tally.add(result);
  return tally;
}

const CLASS = [
  withOneBug({ ...EXAMPLE, calls: ["a();", "b();", "c();"] }),
  withOneBug({ ...EXAMPLE, calls: ["shortest();"], hidden: true }),
  withOneBug(),
  MIXED,
  ...UNSCORED,
].map((result, index) => ({ ...result, student: `student0${index + 1}` }));

it("groups the class by finding, each with its shortest example or else a failing test", () => {
  const text = renderToString(CommonFindings({ tally: tallyOf(CLASS) })).replace(/<[^>]+>/g, "");
  expect(text).toMatch(
    /3 students: Queue.take gives the newest item10 points on average.{0,70}student02.{0,70}shortest\(\)/,
  );
  expect(text).toMatch(/1 student: Not fully met: Drawing4 points.*Not passed: draws each slot/);
});

it("picks the same example in whatever order the class was graded", () => {
  const instances = (results: Result[]) =>
    tallyOf(results)
      .findings.groups()
      .map(({ instance }) => instance);
  expect(instances(CLASS.toReversed())).toEqual(instances(CLASS));
});

it("names in the terminal only what several submissions share", () => {
  expect(commonFindingLines(tallyOf(CLASS).findings).slice(1)).toEqual([
    "  3 students: Queue.take gives the newest item",
    "  3 students: Your tests do not catch every faulty version",
    "",
  ]);
  expect(commonFindingLines(tallyOf(CLASS.map((each) => ({ ...each, group: "A" }))).findings)).toEqual([]);
});
