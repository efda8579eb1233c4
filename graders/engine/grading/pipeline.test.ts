import { describe, expect, it } from "vitest";
import { InputError } from "../model/errors.js";
import { ChildDied } from "../system/child.js";
import { courseOf, CRITERIA, GOOD_TESTS, graded, has, HIDDEN } from "./pipeline.fixture.js";
import { StageCache } from "./stage-cache.js";

const ALL_STAGES = ["analyse", "coverage", "mutants", "own tests", "staff tests"];

it("gives correct work every point, through every stage", async () => {
  const { result, ran } = await graded();
  expect(result).toMatchObject({ status: "graded", score: 10, review: [], sandbox: ["language"] });
  expect(ran).toEqual(ALL_STAGES);
});

it("runs no stage that the rubric has no use for", async () => {
  const course = courseOf(CRITERIA.slice(0, 1));
  course.prepared.mutants = [];
  expect((await graded({ course })).ran).toEqual(["analyse", "staff tests"]);
});

it("checks with the pre-tests and the student's own code alone", async () => {
  const { runner, items } = await graded({ mode: "check", source: "add" });
  expect(JSON.stringify(runner.requests)).not.toContain("reference");
  expect(runner.requests.flatMap(({ files }) => files).map(({ file }) => file)).not.toContain(HIDDEN);
  expect(items("faults").map(({ name, status }) => `${name} ${status}`)).toEqual([
    "adds passed",
    "takes failed",
  ]);
});

describe("a stored stage", () => {
  async function regraded(change: object, edit = () => {}) {
    const cache = new StageCache();
    await graded({ cache, source: "add" });
    const course = courseOf();
    edit(course);
    const again = await graded({ cache, source: "add", course, ...change });
    const fresh = await graded({ source: "add", course, ...change });
    expect(JSON.stringify(again.result)).toBe(JSON.stringify(fresh.result));
    return again;
  }

  it("is not run again for other titles, hints or points, or in another folder", async () => {
    const { ran, items } = await regraded({ ownTests: GOOD_TESTS }, ({ material, prepared }) => {
      for (const criterion of material.assignment.criteria)
        Object.assign(criterion, { title: "T", hint: "H", points: 3 });
      Object.assign(material.assignment.criteria[1].rules[0], { title: "Loops", hint: "See page 3." });
      material.mutants[0].hint = "Another.";
      material.packagesFrom = "there";
      prepared.tests[1].hint = "Take the first.";
    });
    expect(ran).toEqual([]);
    expect(items("shape")).toMatchObject([{ name: "Loops", hint: "See page 3." }]);
    expect(items("behaviour")[1].hint).toBe("Take the first.");
  });

  it.each([
    ["a hidden test", ({ prepared }) => (prepared.testFiles[HIDDEN] = "edited"), ["staff tests"]],
    ["a rule", ({ material }) => (material.assignment.criteria[1].rules[0].in = "add"), ["analyse"]],
    ["a mutant", ({ prepared }) => (prepared.mutants[0].text = "take"), ["mutants", "own tests"]],
  ])("is run again only if it reads %s that was edited", async (_what, edit, stages) => {
    expect((await regraded({}, edit)).ran).toEqual(stages);
  });

  it("is run again only if it reads what the student changed", async () => {
    expect((await regraded({ source: "take" })).ran).toEqual(["analyse", "coverage", "staff tests"]);
    expect((await regraded({ ownTests: { one: has("add") } })).ran).toEqual([
      "coverage",
      "mutants",
      "own tests",
    ]);
  });

  it.each([
    { sandbox: ["language", "bubblewrap"] },
    { versions: { vitest: "5" } },
    { settings: "other limits" },
  ])("is run again under %j", async (environment) =>
    expect((await regraded({ environment })).ran).toEqual(ALL_STAGES),
  );

  it("is run once for equal submissions that are graded at the same time", async () => {
    const cache = new StageCache();
    const [first, second] = await Promise.all([graded({ cache }), graded({ cache })]);
    expect([...first.ran, ...second.ran].sort()).toEqual(ALL_STAGES);
    expect(second.result).toEqual(first.result);
  });

  it("is never one that the wall clock decided", async () => {
    const cache = new StageCache();
    const logFor = ({ trees }) => ({ usedClock: "main" in trees });
    expect((await graded({ cache, logFor })).stages.deservesRetry).toBe(true);
    const again = await graded({ cache });
    expect([again.ran, again.stages.deservesRetry]).toEqual([["staff tests"], false]);
  });

  it("is never an analysis that a busy machine starved", async () => {
    const cache = new StageCache();
    const inspect = () => Promise.reject(Object.assign(new ChildDied(), { mayBeStarved: true }));
    expect((await graded({ cache, inspect })).result.reviewIds).toEqual(["not-analysed"]);
    expect(await graded({ cache })).toMatchObject({ ran: ["analyse"], result: { status: "graded" } });
  });

  it("keeps the kills of earlier stages in force for later ones", async () => {
    const kill = { seconds: 5, blamed: "time" };
    const { runner } = await graded({ logFor: ({ trees }) => ({ kills: "main" in trees ? [kill] : [] }) });
    expect(runner.requests.map(({ earlierKills }) => earlierKills)).toEqual([[], [kill], [kill], [kill]]);
  });
});

it("takes a rule that fails on one submission for a fault of the grader, not of the input", async () => {
  const inspect = () => Promise.reject(new InputError("The custom rule short.ts must be fixed"));
  await expect(graded({ inspect })).rejects.toMatchObject({
    name: "GraderError",
    message: expect.stringContaining("short.ts"),
  });
});
