// The examples, as they stand, from `import` to a graded class.
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { endsWith, npm, USER_ENV } from "./support/npm.js";
import { copyFolder, hasBubblewrap, ROOT, scratch, shipshape, writeFiles } from "./support/shipshape.js";

const EXAMPLES = path.join(ROOT, "graders/examples");
const SANDBOX = hasBubblewrap ? [] : ["--sandbox", "off"];

const textOf = (...parts: string[]) => readFileSync(path.join(...parts), "utf8");
const command = (code: number, ...args: string[]) => endsWith(code, shipshape(args, { env: USER_ENV }));

async function imported(project: string, ...flags: string[]) {
  const course = path.join(scratch(), "course");
  const { stdout } = await command(0, "import", project, "-a", "work", "--course", course, ...flags);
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
    const made = await imported(project, "--hidden", "test/errors.*", "--points", "10");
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

it("imports the React example, and charges a slip only to the file that has it", async () => {
  const project = path.join(EXAMPLES, "shopping-list");
  const { course } = await imported(project);
  const slip = textOf(project, "src/items.ts").replace("!item.isBought", "item.isBought");
  const [{ criteria }] = await gradeClass(course, project, { student01: { "src/items.ts": slip } });
  expect(criteria.filter(({ score, maxScore }) => score < maxScore).map(({ id }) => id)).toEqual(["toggled"]);
});

it("imports the command-line example, which is built for each submission", async () => {
  const project = path.join(EXAMPLES, "word-count");
  const { course } = await imported(project);
  const slip = textOf(project, "src/main.ts").replace("exit(1)", "exit(0)");
  const [{ score }] = await gradeClass(course, project, { student01: { "src/main.ts": slip } });
  expect(score).toBe(75);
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
