import { expect, it } from "vitest";
import { GOOD_TESTS, graded, has, MAIN } from "../pipeline.fixture.js";

const statusesOf = ({ result }) => result.ownTests.map(({ status }) => status);

it("gives credit for each faulty version that a test catches, and a hint for the rest", async () => {
  const { scores, items } = await graded({ ownTests: { adds: has("add") } });
  expect(scores.faults).toBe(1);
  expect(items("faults")).toMatchObject([
    { status: "passed", evidence: { message: '"no-add" is caught by "adds".' } },
    { status: "failed", hint: "Try take." },
  ]);
});

it("gives nothing for a test that fails on the reference, or that checks nothing", async () => {
  const silent = ({ files }) => (files[MAIN].includes("add") ? { status: "passed", assertions: 0 } : false);
  const outcome = await graded({ ownTests: { wrong: () => false, silent } });
  expect([outcome.scores.faults, statusesOf(outcome)]).toEqual([0, ["failed", "no-assertion"]]);
});

it("sets aside a test that fails whenever it is run again, with its coverage", async () => {
  let runs = 0;
  const counting = ({ cover }) => (cover(1, 2, 3, 4, 5, 6, 7, 8), ++runs === 1);
  const outcome = await graded({ ownTests: { counting, adds: has("add", 1, 2) } });
  expect(statusesOf(outcome)).toEqual(["unstable", "passed"]);
  expect(outcome.scores).toMatchObject({ faults: 1, lines: 0.25 });
});

it("does not count a catch that does not happen again", async () => {
  let failures = 0;
  const once = ({ files }) => files[MAIN].includes("add") || ++failures > 1;
  const outcome = await graded({ ownTests: { once } });
  expect([outcome.scores.faults, statusesOf(outcome)]).toEqual([0, ["unstable"]]);
});

it("does not run a test again that had to be stopped", async () => {
  let runs = 0;
  const endless = () => (runs++, { status: "failed", runaway: { limit: "steps" } });
  const outcome = await graded({ ownTests: { endless, ...GOOD_TESTS } });
  expect([runs, outcome.result.score]).toEqual([1, 10]);
});
