// Follows each LMS's recipe in docs/instructor.md through the built command.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { parse } from "csv-parse/sync";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { afterAll, describe, expect, it, vi } from "vitest";
import { CanvasMock, TOKEN } from "./support/canvas-mock.js";
import { inProcess } from "./support/in-process.js";
import { blocksUnder } from "./support/markdown.js";
import { BIN, shipshape, writeFiles } from "./support/shipshape.js";
import { NO_NEGATIVES, RIGHT, rubric, textsIn, tinyCourse } from "./support/tiny-class.js";

const mock = await CanvasMock.start();
afterAll(() => mock.close());

const { assignments, ...rest } = JSON.parse(rubric({ basics: 6 }));
const automatic = { ...assignments[0], points: 10, criteria: assignments[0].criteria.slice(0, 2) };
const cwd = tinyCourse({ "rubric.json": JSON.stringify({ ...rest, assignments: [automatic] }) });
const env = { CANVAS_TOKEN: TOKEN };

const read = (file: string) => readFileSync(path.join(cwd, file));
const page = (id: string) => read(`graded/feedback/${id}.html`).toString();
const rowsOf = (file: string) => parse(read(file), { columns: true });
const pagesInZip = () =>
  Object.fromEntries(
    Object.entries(unzipSync(read("feedback.zip"))).map(([name, bytes]) => [name, strFromU8(bytes)]),
  );
const download = (right: string, faulty: string) =>
  zipSync({ [right]: strToU8(RIGHT), [faulty]: strToU8(NO_NEGATIVES) });

function commandsOf(lms: string): string[][] {
  const lines = blocksUnder("docs/instructor.md", lms, "sh").flatMap((block) => block.split("\n"));
  return lines.map((line) =>
    line
      .replace(/\s+#.*/, "")
      .replace(/https?:\/\/[^/]+/g, mock.origin)
      .split(" ")
      .slice(2),
  );
}

/** Each class starts afresh, apart from the stored stages, so that the same code is run only once. */
async function follow(lms: string): Promise<string[]> {
  for (const name of ["state/class.json", "results"])
    rmSync(path.join(cwd, "graded", name), { recursive: true, force: true });
  vi.stubEnv("CANVAS_TOKEN", TOKEN);
  const printed = [];
  for (const args of commandsOf(lms)) {
    const { code, stdout, stderr } = await inProcess(args, { cwd });
    expect(code, `${args.join(" ")}\n${stderr}`).toBe(0);
    printed.push(stdout + stderr);
  }
  return printed;
}

describe("the recipe", () => {
  it("for Moodle gives the grades, a summary and the pages", async () => {
    const row = (id: number, name: string) =>
      `Participant ${id},${name},Submitted for grading,,10.00,Yes,"Monday, 5 October 2026, 9:14 PM",-,`;
    writeFiles(cwd, {
      "moodle.zip": download(
        "Student One_4101_assignsubmission_file/double.ts",
        "Student Two_4102_assignsubmission_file/double.ts",
      ),
      "worksheet.csv": [
        "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments",
        ...[row(4101, "Student One"), row(4102, "Student Two")],
      ].join("\n"),
    });
    expect((await follow("Moodle")).at(-1)).toMatch(/worksheet first, and then this zip/);
    expect(rowsOf("graded/moodle-upload.csv")).toMatchObject([
      { Grade: "10" },
      {
        Grade: "8",
        "Feedback comments": expect.stringMatching(/Score: 8 \/ 10<br>Edges: 2 \/ 4<br>Fix first/),
      },
    ]);
    expect(pagesInZip()).toEqual({
      "Student One_4101_assignsubmission_file_/feedback.html": page("4101"),
      "Student Two_4102_assignsubmission_file_/feedback.html": page("4102"),
    });
  });

  it("for Moodle leaves a folder for the lists after --earlier and --compare-with", async () => {
    writeFiles(cwd, {
      "web/src/double.ts": RIGHT,
      "policy.json": '{ "deadline": "2026-10-04T23:59Z", "freeLateDays": 3 }',
    });
    const options = "--policy policy.json --earlier graded --compare-with graded web --dry-run";
    const { stdout, stderr } = await inProcess(`batch moodle.zip ${options}`.split(" "), { cwd });
    expect(stdout, stderr).toContain("Free late days before this assignment: 3");
    expect(stderr).toMatch(/graded with no "freeLateDays"/);
  });

  it("for Brightspace gives the grades and the pages", async () => {
    const [one, two] = ["1001-2002 - Student One", "1002-2002 - Student Two"].map(
      (who) => `${who} - Oct 5, 2026 914 PM`,
    );
    const heading = "Doubling Points Grade <Numeric MaxPoints:10>";
    writeFiles(cwd, {
      "brightspace.zip": download(`${one}/double.ts`, `${two}/double.ts`),
      "brightspace.csv": `OrgDefinedId,Username,Last Name,First Name,${heading},End-of-Line Indicator\n#S1,#student01,One,Student,,#\n#S2,#student02,Two,Student,,#\n`,
    });
    await follow("Brightspace");
    expect(read("graded/brightspace-upload.csv").toString()).toBe(
      `OrgDefinedId,Username,${heading},End-of-Line Indicator\n#S1,#student01,10,#\n#S2,#student02,8,#\n`,
    );
    expect(pagesInZip()).toEqual({
      [`${one}/feedback.html`]: page("1001"),
      [`${two}/feedback.html`]: page("1002"),
    });
  });

  it("for Blackboard gives the grades and the findings, with nothing of a hidden test's", async () => {
    const heading = "Doubling [Total Pts: 10 Score] |3001";
    const entry = (user: string) => `Doubling_${user}_attempt_2026-10-05-21-14-07_double.ts`;
    writeFiles(cwd, {
      "blackboard.zip": download(entry("student01"), entry("student02")),
      "blackboard.csv": `"Username","${heading}","Feedback to Learner","Feedback Format"\n"student01","","",""\n"student02","","",""\n`,
    });
    await follow("Blackboard");
    expect(rowsOf("graded/blackboard-upload.csv")).toMatchObject([
      { Username: "student01", [heading]: "10" },
      {
        [heading]: "8",
        "Feedback to Learner": expect.stringMatching(/keeps the sign.*Think of debts/),
        "Feedback Format": "SMART_TEXT",
      },
    ]);
    expect(read("graded/blackboard-upload.csv").toString()).not.toMatch(/7351|14702/);
  });

  it("for Canvas posts the grades and the pages, once though a push is killed", async () => {
    mock
      .enrol(1001, "Student One")
      .enrol(1002, "Student Two")
      .enrol(1003, "Student Three", { excused: true });
    mock.handIn(1001, { "double.ts": RIGHT }).handIn(1002, { "double-1.ts": NO_NEGATIVES });
    const printed = await follow("Canvas");
    expect(printed[2]).toMatch(
      /^Students will see each grade and page at once.*1002 \(Student Two\): no grade → 8.*Nothing was changed/s,
    );
    const posted = () =>
      mock.students.map(({ entered, comments }) => [
        entered,
        ...comments.map(({ files }) => files[0].content),
      ]);
    const expected = [[10, page("1001")], [8, page("1002")], [undefined]];
    expect(posted()).toEqual(expected);
    expect(printed.join() + JSON.stringify(textsIn(cwd))).not.toContain(TOKEN);

    for (const student of mock.students) Object.assign(student, { entered: undefined, comments: [] });
    const args = commandsOf("Canvas").at(-1)!;
    const child = spawn(process.execPath, [BIN, ...args], {
      cwd,
      env: { ...process.env, ...env },
      stdio: "ignore",
    });
    mock.fail(/PUT/, () => void child.kill("SIGKILL"));
    await once(child, "close");
    expect(posted()).toEqual([expected[0], [undefined], [undefined]]);
    mock.fail(/PUT/, 400);
    const refused = await shipshape(args, { cwd, env });
    expect([refused.code, refused.stderr]).toEqual([
      3,
      expect.stringMatching(/Failed\. .* answered 400.*: 1002/),
    ]);
    expect(refused.stderr).not.toContain(TOKEN);
    expect(refused.stdout).toMatch(/1 to post, 1 up to date/);
    expect(posted()).toEqual([expected[0], [undefined], [undefined]]);
  });
});
