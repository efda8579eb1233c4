import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { assignmentSchema } from "../../criteria/rubric-schema.js";
import { studentView } from "../../model/student-view.js";
import { FakeRunner } from "../../runner/fake-runner.fixture.js";
import { gradeSubmission } from "../pipeline.js";
import { courseProblems } from "../prepare/prepare-course.js";
import { StageCache } from "../stage-cache.js";
import { StageRunner } from "../stage-runner.js";
import { proveGrades } from "./grades-proof.js";
import { reachedFrom } from "./imported-files.js";
import { swapFiles, swapVariants } from "./swap-files.js";

// Three files, in which top uses middle and middle uses base. A test fails if a file has the word that it looks for.
const NAMES = ["top", "middle", "base"];
const IMPORTS = { top: 'import "./middle.js";', middle: 'import "./base.js";', base: "" };
const fileOf = (name: string) => `src/${name}.ts`;
const filesOf = (words: Record<string, string | null>, usual: string, imports = IMPORTS) =>
  Object.fromEntries(
    NAMES.filter((name) => words[name] !== null).map((name) => [
      fileOf(name),
      `${imports[name]} ${words[name] ?? usual}`,
    ]),
  );
const lacks =
  (word: string, ...names: string[]) =>
  ({ files }) =>
    names.every((name) => ![word, "stub"].some((bad) => (files[fileOf(name)] ?? "stub").includes(bad)));
const TESTS = {
  top: { "top > all": lacks("bug", ...NAMES), "top > rare": lacks("rare", ...NAMES) },
  middle: { "middle > all": lacks("bug", "middle", "base") },
  base: { "base > all": lacks("bug", "base") },
};

function courseOf({ more = {}, imports = IMPORTS } = {}) {
  const criteria = NAMES.map((id) => ({
    ...{ id, title: id, points: 2, kind: "tests", suites: [id], grades: [fileOf(id)] },
    ...more[id],
  }));
  return {
    assignment: assignmentSchema.parse({ id: "three", title: "Three", points: 6, criteria }),
    template: filesOf({}, "stub", imports),
    reference: filesOf({}, "secret", imports),
    ...{ preTests: {}, hiddenTests: {}, mutants: [], typeSettings: {}, customRules: {} },
  };
}

async function graded(words, { tests = TESTS, more = {}, imports = IMPORTS, logFor = undefined } = {}) {
  const testFile = (name: string) => `tests/pre/${name}.test.ts`;
  const runner = new FakeRunner(
    Object.fromEntries(NAMES.map((name) => [testFile(name), tests[name]])),
    logFor,
  );
  const prepared = {
    tests: NAMES.flatMap((criterion) =>
      Object.keys(tests[criterion]).map((name) => ({
        ...{ criterion, file: testFile(criterion), path: name.split(" > ") },
        ...{ hidden: false, steps: 1, milliseconds: 1 },
      })),
    ),
    testFiles: {},
    mutants: [],
    carrying: { variants: {}, stubs: NAMES.map((symbol) => ({ symbol, file: fileOf(symbol) })) },
  };
  const inspect = async (_setting, files) => ({
    ...{ syntaxErrors: [], typeErrors: [], structure: {}, variants: {} },
    members: NAMES.map((symbol) => {
      const file = fileOf(symbol);
      const state = !(file in files) ? "missing" : files[file].includes("stub") ? "stub" : "written";
      return { symbol, file, state, location: { file, line: 1 } };
    }),
  });
  const environment = { versions: {}, sandbox: [], settings: "" };
  const stages = new StageRunner({ runner, analyst: { inspect }, environment }, new StageCache());
  const submission = { kind: "ready", notes: [], files: filesOf(words, "fine", imports) };
  const result = await gradeSubmission(courseOf({ more, imports }), prepared, submission, stages);
  const items = result.criteria.flatMap((criterion) => criterion.items);
  return {
    result,
    scores: result.criteria.map(({ score }) => score),
    forgiven: Object.fromEntries(items.flatMap(({ name, forgiven }) => (forgiven ? [[name, forgiven]] : []))),
    reruns: runner.requests.filter(({ trees }) => JSON.stringify(trees).includes("secret")).length,
  };
}

describe("carrying errors forward", () => {
  it("charges a fault only in its own file, and names that file", async () => {
    expect(await graded({ base: "bug" })).toMatchObject({
      scores: [2, 2, 0],
      forgiven: { "top > all": ["src/base.ts"], "middle > all": ["src/base.ts"] },
      reruns: 2,
    });
  });

  it("still charges a second fault", async () => {
    expect((await graded({ base: "bug", middle: "bug" })).scores).toEqual([2, 0, 0]);
    expect((await graded({ base: "bug", top: "bug" })).scores).toEqual([1, 2, 0]);
  });

  it("does not swap a file that has lost nothing of its own", async () => {
    expect(await graded({ middle: "rare" })).toMatchObject({ scores: [1, 2, 2], reruns: 0 });
    expect((await graded({ base: "bug", middle: "rare" })).scores).toEqual([1, 2, 0]);
    expect((await graded({ base: "bug" }, { more: { base: { points: 0 } } })).scores).toEqual([1, 0, 0]);
  });

  it.each([null, "stub"])("never puts the reference in the place of a file that is %s", async (base) => {
    expect(await graded({ base })).toMatchObject({ scores: [0, 0, 0] });
  });

  it("runs nothing again for a criterion without grades, or for correct work", async () => {
    const more = { top: { grades: undefined } };
    expect(await graded({ middle: "bug" }, { more })).toMatchObject({ scores: [1, 0, 2], reruns: 0 });
    expect(await graded({})).toMatchObject({ scores: [2, 2, 2], reruns: 0 });
  });

  it("does not forgive a test that fails because of what an earlier test left behind", async () => {
    const top = {
      "top > first": ({ state }) => (state.isUsed = true),
      "top > second": ({ state }) => !state.isUsed,
    };
    expect((await graded({ base: "bug" }, { tests: { ...TESTS, top } })).scores).toEqual([1, 2, 0]);
  });

  it("lets nothing but the verdict out of a run beside the reference", async () => {
    const failure = (message: string) => ({ message, frames: [{ file: "src/top.ts", line: 1 }] });
    const tells = ({ files }) => {
      const text = files["src/base.ts"];
      return { status: "failed", failure: failure(text), logs: [{ stream: "log", text }] };
    };
    const logFor = ({ trees }) => ({
      refusals: [
        { ...failure(""), violation: { kind: "refused", message: trees.main.files["src/base.ts"] } },
      ],
    });
    const tests = { ...TESTS, top: { "top > tells": tells } };
    const { result, reruns } = await graded({ base: "bug" }, { tests, logFor });
    expect(reruns).toBe(2);
    expect(JSON.stringify(result)).not.toContain("secret");
    expect(studentView(result).criteria[1].items[0].forgiven).toEqual(["src/base.ts"]);
  });

  it("forgives only for files that end up losing points, even if all import each other", async () => {
    const imports = { ...IMPORTS, base: 'import "./top.js";' };
    // Each test passes for an arbitrary set of swaps, and always if nothing of the student's is left.
    const verdicts = fc.array(fc.boolean(), { minLength: 8, maxLength: 8 });
    const property = fc.asyncProperty(fc.tuple(verdicts, verdicts, verdicts), async (tables) => {
      const swapsIn = (files) =>
        NAMES.reduce((n, name) => 2 * n + +files[fileOf(name)].includes("secret"), 0);
      const tests = Object.fromEntries(
        NAMES.map((name, index) => [
          name,
          { [`${name} > it`]: ({ files }) => tables[index][swapsIn(files)] },
        ]),
      );
      const { scores, forgiven } = await graded({}, { tests, imports });
      const losing = NAMES.filter((_name, index) => scores[index] < 2).map(fileOf);
      expect(losing).toEqual(expect.arrayContaining(Object.values(forgiven).flat()));
      expect(losing.length === 0).toBe(tables.every(([asItIs]) => asItIs));
    });
    await fc.assert(property, { seed: 1, numRuns: 80 });
  });
});

describe("swapping files", () => {
  const reference = { "a.ts": 'import "./help.js"; ours', "b.ts": "ours", "help.ts": "our help", "c.ts": "" };
  const swap = { files: ["a.ts"], reference, privateFiles: ["help.ts", "c.ts"] };

  it.each([{ "help.ts": "their help" }, {}])("keeps the reference's helper apart from %o", (helper) => {
    expect(swapFiles({ "a.ts": "theirs", "b.ts": "theirs", ...helper }, swap)).toEqual({
      "a.ts": 'import "./(reference) help.js"; ours',
      "(reference) help.ts": "our help",
      "help.ts": helper["help.ts"] ?? "",
      "b.ts": "theirs",
    });
  });

  it("gives both sides the other initial values", () => {
    const changed = (student, ours) =>
      swapVariants({ "a.ts": "theirs", "b.ts": "theirs" }, swap, {
        student: { small: student },
        reference: { small: { files: ours } },
      }).small?.files;
    const both = (text: string) => ({ "a.ts": text, "b.ts": text });
    const problem = { message: "It is not declared." };
    expect(changed({ files: both("theirs 3") }, both("ours 3"))).toEqual({
      "a.ts": "ours 3",
      "b.ts": "theirs 3",
    });
    expect(changed({ problem }, { "a.ts": "ours 3" })).toEqual({ "a.ts": "ours 3", "b.ts": "theirs" });
    expect(changed({ problem }, both("ours 3"))).toBeUndefined();
  });

  it("follows imports through aliases", () => {
    const files = {
      "a.ts": 'import x from "@/lib/b";',
      "lib/b.ts": 'require("~/c")',
      "c/index.ts": "",
      "d.ts": "",
    };
    expect([...reachedFrom(["a.ts"], [files])]).toEqual(["a.ts", "lib/b.ts", "c/index.ts"]);
  });
});

describe("verifying grades", () => {
  it("refuses a file that the reference lacks, or that is given", () => {
    const material = courseOf({ more: { top: { grades: ["src/Top.ts"] } } });
    material.assignment.given = ["src/base.ts"];
    expect(courseProblems(material)).toEqual([
      expect.stringMatching(/"top" has "src\/Top.ts" .* Did you mean "src\/top.ts"/),
      expect.stringMatching(/"base" has "src\/base.ts" .* given/),
    ]);
  });

  it("finds a criterion whose tests do not depend on the files that it grades", async () => {
    const runTests = async (files, { criteria }) =>
      criteria.map((criterion) => ({
        test: { criterion },
        status: TESTS[criterion][`${criterion} > all`]({ files }) ? "passed" : "failed",
      }));
    const [proof] = await proveGrades(courseOf({ more: { base: { grades: ["src/top.ts"] } } }), { runTests });
    expect(proof.problems).toEqual([
      expect.stringContaining('"base" grades src/top.ts, but all its tests pass'),
    ]);
  });
});
