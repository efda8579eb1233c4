// A course whose "source" is a list of words, graded with the fake runner and a fake analyst.
import { assignmentSchema } from "../criteria/rubric-schema.js";
import { FakeRunner, type FakeTests } from "../runner/fake-runner.fixture.js";
import { checkSubmission, gradeSubmission } from "./pipeline.js";
import { StageCache } from "./stage-cache.js";
import { StageRunner } from "./stage-runner.js";

export const MAIN = "src/main.ts";
export const PRE = "tests/pre/main.test.ts";
export const HIDDEN = "tests/hidden/main.test.ts";
export const OWN = "tests/own/main.test.ts";

/** A test that passes if the source has this word. */
export const has =
  (word: string, ...lines: number[]): FakeTests[string] =>
  ({ files, cover }) => (cover(...lines), files[MAIN].split(" ").includes(word));

export const GOOD_TESTS: FakeTests = { adds: has("add", 1, 2, 3, 4), takes: has("take", 5, 6, 7, 8) };

export const CRITERIA = [
  { id: "behaviour", title: "Behaviour", points: 4, kind: "tests", suites: ["main"] },
  { id: "shape", title: "Shape", points: 2, kind: "structure", rules: [{ rule: "uses-loop", in: "take" }] },
  { id: "types", title: "Types", points: 1, kind: "types", needs: ["tests"] },
  { id: "faults", title: "Faults", points: 2, kind: "mutants" },
  { id: "lines", title: "Lines", points: 1, kind: "coverage", needs: ["mutants"] },
];

export function courseOf(criteria: object[] = CRITERIA) {
  const words = ["add", "take"];
  const material = {
    assignment: assignmentSchema.parse({ id: "words", title: "Words", points: 10, criteria }),
    template: { [MAIN]: "add take are not written" },
    reference: { [MAIN]: "add take reference" },
    preTests: { [PRE]: "" },
    hiddenTests: { [HIDDEN]: "" },
    mutants: words.map((word) => ({
      id: `no-${word}`,
      in: word,
      find: word,
      replace: "",
      hint: `Try ${word}.`,
    })),
    typeSettings: {},
    customRules: {},
    packagesFrom: "here",
    cacheFolder: "",
  };
  const test = { criterion: criteria[0].id, steps: 1, milliseconds: Math.random() };
  const prepared = {
    tests: [
      { ...test, file: PRE, path: ["main", "adds"], hidden: false },
      { ...test, file: HIDDEN, path: ["main", "takes"], hidden: true, hint: "Take the oldest." },
    ],
    testFiles: { ...material.preTests, ...material.hiddenTests },
    mutants: words.map((word) => ({
      id: `no-${word}`,
      file: MAIN,
      text: material.reference[MAIN].replace(word, ""),
    })),
  };
  return { material, prepared };
}

/** Each rule passes if the source has the word "loop". */
function fakeInspection({ rules }, files) {
  const verdict = files[MAIN].includes("loop")
    ? { name: "take uses a loop", status: "passed" }
    : { name: "take uses a loop", status: "failed", reason: "It has none.", hint: "Write one." };
  const structure = Object.fromEntries(
    Object.entries(rules).map(([id, uses]) => [id, uses.map(() => verdict)]),
  );
  return { syntaxErrors: [], typeErrors: [], members: [], functions: [], structure, variants: {} };
}

export async function graded({
  source = "add take loop",
  ownTests = GOOD_TESTS,
  staffTests = {},
  course = courseOf(),
  cache = new StageCache(),
  environment = {},
  inspect = fakeInspection,
  logFor = undefined,
  mode = "grade",
} = {}) {
  const testFiles = { [PRE]: { "main > adds": has("add") }, [HIDDEN]: { "main > takes": has("take") } };
  const runner = new FakeRunner({ ...testFiles, ...staffTests, [OWN]: ownTests }, logFor);
  const ran: string[] = [];
  const stages = new StageRunner(
    {
      runner,
      analyst: { inspect: async (...input) => inspect(...input) },
      environment: { versions: {}, sandbox: ["language"], settings: "", ...environment },
    },
    cache,
  );
  const run = stages.run.bind(stages);
  stages.run = (stage, input) =>
    run({ ...stage, run: (...values) => (ran.push(stage.name), stage.run(...values)) }, input);

  const { material, prepared } = course;
  const submission = {
    kind: "ready",
    notes: [],
    files: { [MAIN]: source, [OWN]: Object.keys(ownTests).join() },
  };
  const preTests = { ...prepared, tests: prepared.tests.filter(({ hidden }) => !hidden) };
  const result = await (mode === "grade"
    ? gradeSubmission(material, prepared, submission, stages)
    : checkSubmission(material, { preTests, withOwnTests: true }, submission, stages));
  return {
    result,
    stages,
    runner,
    ran: ran.sort(),
    scores: Object.fromEntries(result.criteria.map(({ id, score }) => [id, score])),
    items: (id: string) => result.criteria.find((criterion) => criterion.id === id).items,
  };
}
