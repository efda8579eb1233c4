// The examples, as they stand, from `import` to a graded class.
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { openAssignment } from "../engine/course/material.js";
import { Grader } from "../engine/grading/grader.js";
import { readSubmission } from "../engine/intake/submission.js";
import { importProject } from "../engine/release/import/import-project.js";
import { inProcess } from "./support/in-process.js";
import { endsWith, npm, USER_ENV } from "./support/npm.js";
import { copyFolder, hasBubblewrap, ROOT, scratch, shipshape, writeFiles } from "./support/shipshape.js";

const EXAMPLES = path.join(ROOT, "graders/examples");
const SANDBOX = hasBubblewrap ? [] : ["--sandbox", "off"];

const textOf = (...parts: string[]) => readFileSync(path.join(...parts), "utf8");
const command = (code: number, ...args: string[]) => endsWith(code, inProcess(args));

beforeEach(() => {
  for (const [name, value] of Object.entries(USER_ENV)) vi.stubEnv(name, value);
});

async function imported(project: string, flags: string[] = [], start = inProcess) {
  const course = path.join(scratch(), "course");
  const { stdout } = await endsWith(
    0,
    start(["import", project, "-a", "work", "--course", course, ...flags]),
  );
  return { course, stdout, assignment: JSON.parse(textOf(course, "rubric.json")).assignments[0] };
}

/** Each student hands in the project, with these files changed. */
async function gradeClass(course: string, project: string, changes: Record<string, Record<string, string>>) {
  const [handIns, out] = [scratch(), path.join(scratch(), "out")];
  for (const [student, files] of Object.entries(changes)) {
    copyFolder(project, path.join(handIns, student));
    writeFiles(path.join(handIns, student), files);
  }
  await command(0, "batch", handIns, "--course", course, "--out", out, ...SANDBOX);
  return Object.keys(changes).map((student) => JSON.parse(textOf(out, "results", `${student}.json`)));
}

describe("the Express example", () => {
  const project = path.join(EXAMPLES, "notes-api");
  let course = "";

  it("gets a criterion for each suite, and stubs that give nothing away", async () => {
    const made = await imported(project, ["--hidden", "test/errors.*", "--points", "10"], shipshape);
    ({ course } = made);
    expect(made.assignment.criteria.map(({ id, points }) => [id, points])).toEqual([
      ["post-notes", 2],
      ["get-notes", 4],
      ["bad-requests", 4],
    ]);
    expect(made.stdout).toContain("Verified: work.");
    expect(textOf(course, "student-template/work/src/app.js")).not.toContain("/notes");
  });

  it("grades with the instructor's tests and settings, whatever is handed in", async () => {
    const faulty = {
      "src/app.js": textOf(project, "src/app.js").replace("404", "200"),
      "test/errors.test.js": 'test("fine", () => {});',
      "package.json": '{ "scripts": { "test": "true" }, "jest": { "testMatch": [] } }',
    };
    const results = await gradeClass(course, project, { student01: {}, student02: faulty });
    expect(results.map(({ status, score }) => [status, score])).toEqual([
      ["graded", 10],
      ["graded", 8],
    ]);
  });

  it("gives a kit with no hidden test, in which check fails on the stubs and passes on a solution", async () => {
    const kit = path.join(scratch(), "kit");
    await command(0, "release", "--course", course, "--out", kit);
    expect(readdirSync(path.join(kit, "test"))).toEqual(["notes.test.js"]);
    await endsWith(0, npm(["install"], kit));
    await endsWith(1, npm(["run", "check"], kit));
    cpSync(path.join(project, "src/app.js"), path.join(kit, "src/app.js"));
    await endsWith(0, npm(["run", "check"], kit));
  });
});

// `import` ends with `verify`, which would run these slow projects' tests several more times, so these call its parts.
describe.each([
  {
    example: "shopping-list",
    what: "charges a slip only to the file that has it",
    slip: { file: "src/items.ts", find: "!item.isBought", replace: "item.isBought" },
    grades: [["src/ShoppingList.tsx"], ["src/items.ts"], ["src/items.ts"]],
    scores: [40, 40, 0],
  },
  {
    example: "word-count",
    what: "builds each submission",
    slip: { file: "src/main.ts", find: "exit(1)", replace: "exit(0)" },
    grades: [undefined, undefined],
    scores: [50, 25],
  },
])("the example $example", ({ example, what, slip, grades, scores }) => {
  const project = path.join(EXAMPLES, example);
  const course = path.join(scratch(), "course");

  it("gets stubs that earn nothing, and criteria that name the files which they grade", async () => {
    const options = { id: "work", points: 100, hidden: [], sandbox: "optional" as const };
    const { entry, trial } = await importProject(project, course, options);
    expect(entry.criteria.map((criterion) => criterion.grades)).toEqual(grades);
    expect(trial.tests.filter(({ passesOnStubs }) => passesOnStubs)).toEqual([]);
  });

  it(`${what}, with a template and tests that verify would accept`, async () => {
    const { material } = await openAssignment({ course });
    const grader = new Grader(material, { sandbox: "optional" });
    onTestFinished(() => grader.close());
    const work = scratch();
    copyFolder(project, work);
    writeFiles(work, { [slip.file]: textOf(project, slip.file).replace(slip.find, slip.replace) });
    const { status, criteria } = await grader.grade(await readSubmission(work, material), "student01");
    expect([status, criteria.map(({ score }) => score)]).toEqual(["graded", scores]);
    expect(await grader.analyst.stubs(material)).toEqual(material.template);
    expect(await grader.analyst.staffTestProblems(material)).toEqual([]);
  });
});

describe("a project with no framework", () => {
  const solution = "export const twice = (text) => text + text;\n";
  const tests = `import { twice } from "./twice";
describe("twice", () => {
  test("repeats", () => expect(twice("a")).toBe("aa"));
  test("needs a value that can be text", () => expect(() => twice(Symbol())).toThrow());
  xtest("comes later", () => expect(twice(1)).toBe("11"));
});`;

  it("runs on the fast runner, and still takes work that needs the project runner", async () => {
    const project = scratch({ "twice.js": solution, "twice.spec.js": tests });
    const { course, assignment, stdout } = await imported(project);
    expect(assignment.project.runner).toBe("fast");
    expect(stdout).toContain('Left out 1 skipped test: "twice > comes later"');
    const withNode =
      'import { format } from "node:util";\nexport const twice = (text) => format("%s", text + text);';
    const stub = textOf(course, "student-template/work/twice.js");
    const results = await gradeClass(course, project, {
      student01: { "twice.js": withNode },
      student02: { "twice.js": stub },
      student03: { "twice.js": 'export const twice = (text) => text + "";' },
    });
    expect(results.map(({ score }) => score)).toEqual([100, 0, 0]);
    expect(results[2].findings[0].example).toMatchObject({ calls: ['twice("a");'], expected: '"aa"' });
  });

  it("is refused if its own tests fail, and no course is made", async () => {
    const project = scratch({
      "twice.js": solution.replace("text + text", "`${text}`"),
      "twice.spec.js": tests,
    });
    const folder = scratch();
    const { stderr } = await command(
      2,
      "import",
      project,
      "-a",
      "work",
      "--course",
      path.join(folder, "course"),
    );
    expect(stderr).toContain('The test "twice > repeats" in twice.spec.js fails');
    expect(readdirSync(folder)).toEqual([]);
    expect(existsSync(path.join(project, "node_modules"))).toBe(false);
  });
});
