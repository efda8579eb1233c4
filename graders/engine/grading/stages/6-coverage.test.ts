import { expect, it } from "vitest";
import { courseOf, graded, has, MAIN } from "../pipeline.fixture.js";

const NO_ASSERTION = { status: "passed", assertions: 0 };
const setUp = ({ files, state, cover }) => {
  cover(1, 2, 3, 4, 5, 6, 7, 8);
  state.words = files[MAIN];
  return NO_ASSERTION;
};

it("counts no line that only a test with no assertion runs", async () => {
  const { scores } = await graded({ ownTests: { setUp, adds: has("add", 1, 2) } });
  expect(scores.lines).toBe(0.25);
});

it("counts the lines of such a test if one that counts builds on it", async () => {
  const builds = ({ state }) => state.words?.startsWith("add take") === true;
  const after = ({ cover }) => (cover(9, 10), NO_ASSERTION);
  const { scores, result } = await graded({ ownTests: { setUp, builds, after } });
  expect(scores).toMatchObject({ faults: 2, lines: 1 });
  expect(result.coverage[0].uncoveredLines).toEqual([9, 10]);
});

it("leaves out the files that students are given", async () => {
  const course = courseOf();
  course.material.assignment.given = [MAIN];
  expect((await graded({ course })).result.coverage).toBeUndefined();
});
