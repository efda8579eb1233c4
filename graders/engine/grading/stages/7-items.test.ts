import { describe, expect, it } from "vitest";
import { studentView } from "../../model/student-view.js";
import { ChildDied } from "../../system/child.js";
import { courseOf, CRITERIA, graded, HIDDEN, MAIN, PRE } from "../pipeline.fixture.js";

const idsOf = ({ result }) => result.criteria.flatMap(({ items }) => items.map(({ id }) => id));
const inspection = (more) => () => ({
  syntaxErrors: [],
  typeErrors: [],
  members: [],
  structure: {},
  variants: {},
  ...more,
});
const both = (outcome) => ({
  [PRE]: { "main > adds": () => outcome },
  [HIDDEN]: { "main > takes": () => outcome },
});

describe("the ids of items", () => {
  it("are unique, and the same whatever the verdicts and the wording", async () => {
    const ids = idsOf(await graded());
    expect(new Set(ids).size).toBe(7);
    const course = courseOf();
    course.material.assignment.criteria[1].rules[0].title = "Loops";
    course.material.assignment.criteria[4].target = 50;
    expect(idsOf(await graded({ course, source: "", ownTests: {} }))).toEqual(ids);
  });

  it("stay when other items come, go or move", async () => {
    const course = courseOf();
    course.material.assignment.criteria[1].rules.unshift({ rule: "no-recursion", in: "add" });
    for (const list of [course.prepared.tests, course.prepared.mutants, course.material.mutants])
      list.reverse();
    const [before, after] = [await graded(), await graded({ course })];
    expect(idsOf(after)).toEqual(expect.arrayContaining(idsOf(before)));
    expect(after.items("faults")[0].id).toBe(before.items("faults")[1].id);
  });

  it("differ for a rule that is given twice", async () => {
    const course = courseOf();
    course.material.assignment.criteria[1].rules.push({ rule: "uses-loop", in: "take" });
    const [first, second] = (await graded({ course })).items("shape");
    expect(second.id).toBe(`${first.id}-2`);
  });

  it("never change, since stored decisions name them", async () => {
    expect(idsOf(await graded())).toMatchInlineSnapshot(`
      [
        "behaviour/d4923642",
        "behaviour/1ecf480a",
        "shape/84568068",
        "types/f7ddc3c2",
        "faults/89b569c4",
        "faults/8f7062e6",
        "lines/e1e4263c",
      ]
    `);
  });
});

describe("a review", () => {
  it("is asked for by a rule that cannot decide, which keeps its points", async () => {
    const verdict = { name: "take uses a loop", status: "passed", unsure: true, reason: "Too large." };
    const { result, items } = await graded({ inspect: inspection({ structure: { shape: [verdict] } }) });
    expect(result).toMatchObject({
      status: "needs-review",
      score: 10,
      review: [expect.stringMatching(/"take uses a loop". Too large./)],
      reviewIds: [`unsure/${items("shape")[0].id}`],
    });
  });

  it("is asked for when the compiler gives up or the time runs out, with the points so far", async () => {
    const { result, stages } = await graded({
      inspect: () => Promise.reject(new ChildDied()),
      logFor: () => ({ isCutShort: true, usedClock: true }),
    });
    expect(result).toMatchObject({
      status: "needs-review",
      score: 7,
      reviewIds: ["cut-short", "not-analysed"],
    });
    expect(stages.deservesRetry).toBe(false);
  });
});

describe("needs", () => {
  it("block a criterion until something that it needs has passed", async () => {
    const { scores, result } = await graded({ source: "loop" });
    expect(scores).toMatchObject({ behaviour: 0, shape: 2, types: 0 });
    expect(result.causes.map(({ title }) => title)).toEqual([
      "These earn points once a behaviour test passes",
    ]);
  });

  it("work for an id that is also a property of every object", async () => {
    const course = courseOf([
      { ...CRITERIA[0], id: "constructor" },
      { ...CRITERIA[2], needs: ["constructor"] },
    ]);
    const { result } = await graded({ course, source: "" });
    expect(result.causes[0].title).toBe('These earn points once something passes in "constructor"');
  });

  it("do not hide a type error", async () => {
    const { items } = await graded({
      source: "",
      inspect: inspection({ typeErrors: [{ message: "Not a number." }] }),
    });
    expect(items("types")).toEqual([expect.not.objectContaining({ cause: expect.anything() })]);
    expect(items("types")[0].reason).toBe("Not a number.");
  });
});

describe("one cause explains every test that it fails:", () => {
  const location = { file: MAIN, line: 1 };
  const failure = (more) => ({ status: "failed", failure: { message: "Boom", frames: [location], ...more } });

  it.each([
    [
      "a syntax error",
      failure({ violation: { kind: "syntax-error", message: "Oops", location } }),
      "syntax-error",
    ],
    ["a refusal", failure({ violation: { kind: "refused", message: "Refused: eval" } }), "refused"],
    ["an error as the file loads", { ...failure(), during: "load" }, "load-error"],
    ["an error in the set-up", { ...failure(), during: "set-up" }, "set-up"],
    ["a loop", { status: "failed", runaway: { limit: "steps", loop: `${MAIN}:1` } }, "runaway"],
    ["a stack overflow", failure({ message: "Maximum call stack size exceeded" }), "runaway"],
  ])("%s", async (_name, outcome, kind) => {
    const { result, items } = await graded({ staffTests: both(outcome) });
    expect(result.causes[0].kind).toBe(kind);
    expect(items("behaviour").map(({ cause }) => cause)).toEqual([result.causes[0].id, result.causes[0].id]);
  });

  it("a member that is still a stub", async () => {
    const members = [{ symbol: "take", file: MAIN, state: "stub", location, lastLine: 1 }];
    const { result } = await graded({ staffTests: both(failure()), inspect: inspection({ members }) });
    expect(result.causes[0]).toMatchObject({ kind: "not-started", title: "take is not written yet" });
  });
});

it("keeps what a hidden test threw out of the student's view", async () => {
  const failure = { message: "SECRET", expected: "SECRET", frames: [{ file: MAIN, line: 1 }] };
  const outcome = { status: "failed", during: "set-up", failure, logs: [{ stream: "log", text: "SECRET" }] };
  const { result } = await graded({ staffTests: { [HIDDEN]: { "main > takes": () => outcome } } });
  expect(JSON.stringify(result)).toContain("SECRET");
  expect(JSON.stringify(studentView(result))).not.toContain("SECRET");
});

it("keeps a field that nobody has listed out of the student's view, at every level", async () => {
  const { result } = await graded({ source: "loop" });
  const parts = [...result.criteria, ...result.criteria.flatMap(({ items }) => items), ...result.causes];
  const evidence = result.criteria[0].items[0].evidence;
  for (const part of [result, ...parts, ...result.ownTests, ...result.coverage, evidence])
    part.added = "SECRET";
  expect(JSON.stringify(studentView(result))).not.toContain("SECRET");
});

describe("a loss that the grader may have caused", () => {
  const atLoad = (violation) => ({
    status: "failed",
    during: "load",
    failure: { message: "No.", frames: [], violation },
  });
  const location = { file: MAIN, line: 1 };
  const refused = atLoad({ kind: "refused", message: "Refused: fetch." });
  const unparsed = atLoad({ kind: "syntax-error", message: "Unexpected token", location });
  const members = [{ symbol: "add", file: MAIN, state: "written" }];

  it.each([
    ["a refusal", refused],
    ["an error as the code loads", atLoad(undefined)],
    ["a syntax error that TypeScript does not see", unparsed],
  ])("is flagged when %s costs every test", async (_what, outcome) => {
    const { result } = await graded({ staffTests: both(outcome), inspect: inspection({ members }) });
    expect(result).toMatchObject({ status: "needs-review", reviewIds: ["wholly-blocked"] });
  });

  it("is not flagged for a syntax error, while a test passes, or in a check", async () => {
    const inspect = inspection({ members, syntaxErrors: [{ message: "'}' expected.", location }] });
    const results = await Promise.all([
      graded({ staffTests: both(unparsed), inspect }),
      graded({ staffTests: { [PRE]: both(refused)[PRE] } }),
      graded({ staffTests: both(refused), mode: "check" }),
    ]);
    expect(results.map(({ result }) => result.review)).toEqual([[], [], []]);
  });

  it("is flagged when a test was stopped early", async () => {
    const { result } = await graded({ logFor: () => ({ stoppedEarly: true }) });
    expect(result).toMatchObject({ status: "needs-review", reviewIds: ["stopped-early"] });
  });
});

it("tells a stopped loop once, by its rough number of turns", async () => {
  const stopped = (turns) => () => ({
    status: "failed",
    runaway: { limit: "steps", loop: `${MAIN}:1`, turns },
  });
  const staffTests = {
    [PRE]: { "main > adds": stopped(5_009_876) },
    [HIDDEN]: { "main > takes": stopped(7e6) },
  };
  const { causes } = (await graded({ staffTests })).result;
  expect(causes.filter(({ kind }) => kind === "runaway").map(({ title }) => title)).toEqual([
    "The loop at src/main.ts:1 was stopped after at least 5,000,000 turns: it is endless or too slow",
  ]);
});
