import { expect, it } from "vitest";
import { courseOf, graded, HIDDEN, MAIN, PRE } from "./pipeline.fixture.js";
import { memoryStore, StageCache } from "./stage-cache.js";

const HELPER = "tests/hidden/support.ts";
const WHOLE = [[PRE, HIDDEN]];
const ONLY_HIDDEN = [[HIDDEN]];
const HIDDEN_THEN_WHOLE = [...ONLY_HIDDEN, ...WHOLE];

const passed = { status: "passed", assertions: 1, lines: { [MAIN]: [1] } };
const failed = { status: "failed", failure: { message: "It is wrong.", frames: [] }, lines: { [MAIN]: [2] } };
const runaway = { status: "failed", runaway: { limit: "steps" } };
const editHidden = ({ prepared }) => (prepared.testFiles[HIDDEN] += " edited");

/** Grades, edits the course and grades again. Gives the staff tests' files in each request of the regrade. */
async function filesRun({ before = {}, after = {}, pre = passed, setUp = () => {}, edit = editHidden } = {}) {
  const grade = (records, { hidden = passed, log = {} }, ...edits) => {
    const course = courseOf();
    for (const change of edits) change(course);
    const staffTests = { [PRE]: { "main > adds": () => pre }, [HIDDEN]: { "main > takes": () => hidden } };
    const logFor = ({ trees }) => ("main" in trees ? log : {});
    return graded({ course, staffTests, logFor, cache: new StageCache(memoryStore(records)) });
  };
  const [kept, empty] = [new Map(), new Map()];
  await grade(kept, before, setUp);
  const again = await grade(kept, after, setUp, edit);
  const fresh = await grade(empty, after, setUp, edit);

  expect(JSON.stringify(again.result)).toBe(JSON.stringify(fresh.result));
  expect([...again.stages.keys]).toEqual([...fresh.stages.keys]);
  for (const [key, record] of empty) expect(JSON.stringify(kept.get(key))).toBe(JSON.stringify(record));
  return again.runner.requests
    .filter(({ trees }) => "main" in trees)
    .map(({ files }) => files.map(({ file }) => file));
}

it.each([
  ["still passes", {}],
  ["still fails", { before: { hidden: failed }, after: { hidden: failed } }],
  ["no longer fails", { before: { hidden: failed } }],
  ["now fails, beside an earlier failure", { pre: failed, after: { hidden: failed } }],
])("runs only the edited test file, which %s", async (_what, change) =>
  expect(await filesRun(change)).toEqual(ONLY_HIDDEN),
);

it("runs only a file that is new, wherever its tests stand", async () => {
  const setUp = ({ prepared }) => {
    prepared.added = prepared.tests.pop();
    delete prepared.testFiles[HIDDEN];
  };
  const edit = ({ prepared }) => {
    prepared.tests.unshift(prepared.added);
    Object.assign(prepared, { testFiles: { ...prepared.testFiles, [HIDDEN]: "" } });
  };
  expect(await filesRun({ setUp, edit, pre: failed })).toEqual(ONLY_HIDDEN);
});

it.each([
  ["is the first to fail, since a finding needs the lines of all", { hidden: failed }],
  ["runs away", { hidden: runaway }],
  ["is killed", { log: { kills: [{ seconds: 1 }] } }],
  ["meets a guard", { log: { refusals: [{ message: "No.", frames: [] }] } }],
  ["ran under another sandbox", { log: { sandbox: [] } }],
])("runs every file after all if the edited one %s", async (_what, after) =>
  expect(await filesRun({ after })).toEqual(HIDDEN_THEN_WHOLE),
);

it.each([
  ["a test ran away before", { before: { hidden: runaway } }],
  ["the code was killed before", { before: { log: { kills: [{ seconds: 1 }] } } }],
  ["a guard refused something before", { before: { log: { refusals: [{ message: "No.", frames: [] }] } } }],
  ["the wall clock decided before", { before: { log: { usedClock: true } } }],
  ["a helper was edited", { edit: ({ prepared }) => (prepared.testFiles[HELPER] = "edited") }],
  ["the reference was edited", { edit: ({ prepared }) => (prepared.measuredOn = "another") }],
  ...['import "../hidden/main.test.js"', 'import.meta.glob("../*/*")', "import(`./${name}.test.ts`)"].map(
    (text) => [`a file has ${text}`, { setUp: ({ prepared }) => (prepared.testFiles[HELPER] = text) }],
  ),
  ["the project is imported", { setUp: ({ material }) => (material.assignment.project = {}) }],
])("runs every file at once if %s", async (_what, change) => expect(await filesRun(change)).toEqual(WHOLE));
