// What users stored with the first release, and the programs that they wrote against it, must keep working.
// When one of these tests fails, fix the engine or add a migration. The fixtures never change.
import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { parse } from "csv-parse/sync";
import ts from "typescript";
import { describe, expect, it } from "vitest";
import { inProcess } from "./support/in-process.js";
import { endsWith } from "./support/npm.js";
import { brokenTerms, changedFields, termsOfHelp, termsOfSchema } from "./support/released.js";
import { copyFolder, ROOT, run, scratch, shipshape } from "./support/shipshape.js";

const RELEASED = path.join(import.meta.dirname, "fixtures/release-1");
const OUT = path.join(RELEASED, "graded");

const read = (...parts) => readFileSync(path.join(...parts), "utf8");
const readJson = (...parts) => JSON.parse(read(...parts));
const readCsv = (...parts) => parse(read(...parts), { bom: true, columns: true });

/** A copy of the release's files, and a way to run the built command in it. */
function copyOfRelease(start = inProcess) {
  const folder = scratch();
  copyFolder(RELEASED, folder);
  const command = (code, line, env = {}) => endsWith(code, start(line.split(" "), { cwd: folder, env }));
  return { folder, out: path.join(folder, "graded"), command };
}

/** The column `review` holds sentences, which may be reworded. */
function gradesIn(out) {
  return readCsv(out, "grades.csv").map(({ review, ...cells }) => ({ ...cells, review: typeof review }));
}

function expectSameClass(out, released) {
  expect(gradesIn(out)).toMatchObject(gradesIn(released));
  const [columns, releasedColumns] = [out, released].map((each) =>
    Object.keys(readCsv(each, "grades.csv")[0]),
  );
  expect(columns.slice(0, 5)).toEqual(releasedColumns.slice(0, 5));
  expect(columns.filter((column) => releasedColumns.includes(column))).toEqual(releasedColumns);

  const adjustmentsIn = (each) =>
    readCsv(each, "adjustments.csv").sort((a, b) => a.student.localeCompare(b.student));
  expect(adjustmentsIn(out)).toMatchObject(adjustmentsIn(released));

  for (const { student } of gradesIn(released)) {
    const [before, now] = [released, out].map((each) => readJson(each, "results", `${student}.json`));
    expect(changedFields(before, now, student)).toEqual([]);
    const staleFlags = ({ adjustments = [] }) => adjustments.map(({ stale }) => stale === true);
    expect(staleFlags(now), student).toEqual(staleFlags(before));
  }
}

function expectPages(out) {
  for (const { student, name } of gradesIn(OUT)) {
    expect(read(out, "feedback", `${student}.html`)).toContain(name);
    expect(read(out, "staff/index.html")).toContain(student);
  }
}

const GRADEBOOKS = [
  { lms: "canvas", who: "ID", grade: "A bank account (502)" },
  { lms: "moodle", who: "Identifier", grade: "Grade" },
];

/** Compares who gets which grade, since the upload's other columns may come and go. */
async function expectSameExports({ folder, command }) {
  for (const { lms, who, grade } of GRADEBOOKS) {
    await command(0, `export graded --to ${lms} --gradebook ${lms}-gradebook.csv`);
    const uploaded = (from) =>
      readCsv(from, `${lms}-upload.csv`)
        .filter((row) => row[who] !== "" && row[grade] !== "")
        .map((row) => [row[who], Number(row[grade])]);
    expect(uploaded(RELEASED)).toHaveLength(4);
    expect(uploaded(path.join(folder, "graded"))).toEqual(uploaded(RELEASED));
  }
}

describe("what the first release stored", () => {
  it("regrades to the same grades, keeps adjustments and history, and exports the same", async () => {
    const copy = copyOfRelease();
    const { folder, out, command } = copy;
    // A changed test file ensures that the work is run again, and no stored result is reused.
    appendFileSync(path.join(folder, "course/graders/course/account/hidden/Account.test.ts"), "void 0;\n");
    await command(
      0,
      "batch download --course course --roster roster.csv --policy policy.json --times times.csv --out graded --jobs 1",
    );

    expectSameClass(out, OUT);
    expectPages(out);
    expectSameClass(path.join(out, "history/1"), path.join(OUT, "history/1"));
    expect(read(out, "history/1/changes.csv")).toBe(read(OUT, "history/1/changes.csv"));
    await expectSameExports(copy);
  });

  it("exports the same grades with no regrade", () => expectSameExports(copyOfRelease()));

  it("takes a new adjustment with no regrade, and keeps the old ones", async () => {
    const { out, command } = copyOfRelease();
    await command(0, "adjust graded student07 --mark style=2 --reason Tidy");

    const marked = { status: "graded", score: "9.67", style: "2" };
    expect(gradesIn(out)).toMatchObject(
      gradesIn(OUT).map((row) => (row.student === "student07" ? { ...row, ...marked } : row)),
    );
    expect(readCsv(out, "adjustments.csv")).toMatchObject([
      ...readCsv(OUT, "adjustments.csv"),
      { student: "student07", kind: "mark", criterion: "style", value: "2", reason: "Tidy" },
    ]);
  });

  it.each(["graded", "graded/history/1"])("rebuilds %s whole with merge", async (from) => {
    const { folder, command } = copyOfRelease();
    await command(0, `merge ${from} --out merged`);
    expectSameClass(path.join(folder, "merged"), path.join(RELEASED, from));
    expectPages(path.join(folder, "merged"));
  });

  it("checks work against the old kit, with the same JSON and exit code 1", async () => {
    const { stdout } = await copyOfRelease().command(1, "check download/student03 --kit kit --format json");
    expect(changedFields(readJson(RELEASED, "printed/check.json"), JSON.parse(stdout))).toEqual([]);
  });

  it("updates the old kit, whose record shows that the student has not edited the stub", async () => {
    const { folder, command } = copyOfRelease();
    for (const side of ["reference", "student-template"])
      appendFileSync(
        path.join(folder, "course", side, "account/src/Account.ts"),
        "\nexport const FEE = 0;\n",
      );
    await command(0, "release --course course --out kit");
    expect(read(folder, "kit/src/Account.ts")).toContain("FEE");
    expect(existsSync(path.join(folder, "kit/.shipshape/replaced"))).toBe(false);
  });

  it("verifies the old course, with its samples and its waiver", async () => {
    await copyOfRelease().command(0, "verify --audit --course course");
  });
});

describe("a program written against the first release", () => {
  it("gets the same student's view, and exit code 1 below --min-score", async () => {
    const { stdout } = await copyOfRelease().command(
      1,
      "grade download/student03 --course course -a account --format json --view student --min-score 15",
    );
    const released = readJson(RELEASED, "printed/grade-student-view.json");
    expect(changedFields(released, JSON.parse(stdout))).toEqual([]);
  });

  it("gets exit code 2 for bad input, and 3 with no score when the grader fails", async () => {
    const { folder, command } = copyOfRelease(shipshape);
    await command(2, "adjust graded student99 --points 1 --reason Unknown");

    // A file stands where the grader needs its temporary folder.
    const file = path.join(folder, "roster.csv");
    const env = { TMPDIR: file, TEMP: file, TMP: file };
    const { stdout } = await command(3, "grade download/student01 --course course --format json", env);
    expect(JSON.parse(stdout)).toMatchObject({
      view: "staff",
      status: "grader-error",
      score: null,
      error: expect.any(String),
    });
  });

  it("finds every command, with its arguments, flags, aliases and choices", async () => {
    for (const file of readdirSync(path.join(RELEASED, "printed/help"))) {
      const name = path.basename(file, ".txt");
      const released = termsOfHelp(read(RELEASED, "printed/help", file));
      const { stdout } = await endsWith(0, inProcess([name, "--help"]));
      expect(stdout).toMatch(new RegExp(`^shipshape ${name}\\b`));
      expect(released.accepts).toContain("--help alone");
      expect(brokenTerms(released, termsOfHelp(stdout)), name).toEqual([]);
    }
  });

  it("may use every rubric key and enum value, and needs no new key", () => {
    const released = termsOfSchema(readJson(RELEASED, "course/rubric.schema.json"));
    const now = termsOfSchema(readJson(ROOT, "rubric.schema.json"));
    expect(released.accepts).toContain("rubric.assignments[].criteria[](coverage).target: number");
    // A new kind, rule or optional object may require keys of its own.
    const isInReleasedObject = (key) => released.accepts.includes(key.replace(/\.[^.]+$/, ": object"));
    expect(brokenTerms(released, { ...now, requires: now.requires.filter(isInReleasedObject) })).toEqual([]);
  });

  it("imports the same values from the package", async () => {
    const program = `
      import { createRequire } from "node:module";
      import { grade, InputError, studentView } from "shipshape";
      const require = createRequire(import.meta.url);
      const [stored, course] = process.argv.slice(1);
      const options = { course, assignment: "account", student: "student01", sandbox: "auto" };
      console.log(JSON.stringify({
        name: require("shipshape/package.json").name,
        schema: require("shipshape/rubric.schema.json").type,
        isRefused: await grade("no-such-work", options).catch((error) => error instanceof InputError),
        view: studentView(require(stored)),
      }));`;
    const args = [path.join(OUT, "results/student03.json"), path.join(copyOfRelease().folder, "course")];
    const { stdout } = await endsWith(
      0,
      run(process.execPath, ["--input-type=module", "-e", program, ...args]),
    );
    const { view, ...rest } = JSON.parse(stdout);
    expect(rest).toEqual({ name: "shipshape", schema: "object", isRefused: true });
    expect(view).toMatchObject({ view: "student", student: "student03", score: 8.89 });
    // The stored result has a mark for the last criterion, and the printed one has none.
    const automatic = ({ criteria }) => ({ criteria: criteria.slice(0, -1) });
    const released = readJson(RELEASED, "printed/grade-student-view.json");
    expect(changedFields(automatic(released), automatic(view))).toEqual([]);
  });

  it("imports the same types, and meets no new status", () => {
    const entry = path.join(ROOT, readJson(ROOT, "package.json").exports["."].types);
    const program = ts.createProgram([entry], { module: ts.ModuleKind.NodeNext, noLib: true, types: [] });
    const checker = program.getTypeChecker();
    const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)));
    expect(exported.map(({ name }) => name)).toEqual(
      expect.arrayContaining([
        ...["Cause", "CriterionResult", "CustomRule", "Evidence", "GradeOptions", "Item", "ItemStatus"],
        ...["Result", "ResultStatus", "RuleContext", "SourceLocation", "StudentView"],
        ...["grade", "InputError", "studentView"],
      ]),
    );

    const typeNamed = (name) => checker.getDeclaredTypeOfSymbol(exported.find((each) => each.name === name));
    const statusOf = (name) => checker.getTypeOfSymbol(typeNamed(name).getProperty("status"));
    const valuesOf = (union) => union.types.map(({ value }) => value).sort();
    for (const type of [typeNamed("ItemStatus"), statusOf("Item")])
      expect(valuesOf(type)).toEqual(["blocked", "failed", "passed", "pending", "timed-out"]);
    for (const type of [typeNamed("ResultStatus"), statusOf("Result")])
      expect(valuesOf(type)).toEqual(["graded", "grader-error", "missing", "needs-review"]);
  });
});
