import { rmSync } from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { readWork } from "../engine/course/material.js";
import { inProcess } from "./support/in-process.js";
import { ROOT, scratch, shipshape } from "./support/shipshape.js";
import { NO_NEGATIVES, tinyCourse } from "./support/tiny-class.js";

describe("a Battleship report", () => {
  it("shows a student the whole board, with the first difference marked, and nothing of a hidden test", async () => {
    const reference = await readWork(path.join(ROOT, "reference/battleship"));
    const board = reference["src/Board.ts"].replace('.join("\\n")', '.join("\\n").replace(/ $/, "")');
    expect(board).not.toBe(reference["src/Board.ts"]);
    const folder = scratch({ ...reference, "src/Board.ts": board });
    const { stdout, code } = await inProcess([
      "grade",
      folder,
      "-a",
      "battleship",
      "--view",
      "student",
      "--min-score",
      "100",
    ]);
    expect(code).toBe(1);
    expect(stdout.split("\n")[1]).toMatch(/^Score: 9\d(\.\d+)? \/ 100$/);
    expect(stdout).toMatch(/expect\(.*show\(true\)/);
    expect(stdout).toMatch(/row \d+, column \d+/);
    expect(stdout).toMatch(/src\/Board\.ts:\d+/);
    expect(stdout).not.toMatch(/node_modules|tests\/hidden|__vi/);
  });
});

describe("grade", () => {
  const course = tinyCourse({ "work/src/double.ts": NO_NEGATIVES });

  it("finds the course from a sub-folder, and holds the result while a mark is pending", async () => {
    const { stdout, code } = await shipshape(["grade", ".", "--format", "json", "--min-score", "6"], {
      cwd: path.join(course, "work"),
    });
    expect(code).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      schemaVersion: 1,
      assignment: "double",
      student: "work",
      status: "needs-review",
      score: 6,
      maxScore: 10,
    });
  });

  it("folds the untouched template into one line of 'not started'", async () => {
    const { stdout, code } = await inProcess(["grade", "student-template/double"], { cwd: course });
    expect(code).toBe(0);
    expect(stdout).toMatch(/Score.*: 0 \/ 10/);
    expect(stdout).toMatch(/Begin here: double/);
    expect(stdout).not.toContain("is not implemented\n");
  });

  it("fails --min-score when there is no score", async () => {
    const { stdout, code } = await inProcess([
      "grade",
      path.join(scratch({ "a.zip": "PK" }), "a.zip"),
      "--course",
      course,
      "--format",
      "json",
      "--min-score",
      "0",
    ]);
    expect([code, JSON.parse(stdout).score]).toEqual([1, null]);
  });

  it.each([
    ["a missing folder", ["grade", "nowhere", "-a", "battleship"], "nowhere"],
    ["an unknown assignment", ["grade", ".", "-a", "battelship"], 'Did you mean "battleship"?'],
    ["no assignment", ["grade", "."], "--assignment"],
    ["a folder that is no course", ["grade", ".", "--course", "docs"], "no rubric.json"],
    [
      "a bad rubric",
      ["grade", ".", "--course", scratch({ "rubric.json": "{}" })],
      "assignments: expected an array",
    ],
    ["a bad rubric in verify", ["verify", "--course", scratch({ "rubric.json": "{" })], "not valid JSON"],
    ["a bad number", ["grade", ".", "--min-score", "half"], "--min-score takes a number"],
    ["an unknown format", ["grade", ".", "--format", "pdf"], "format"],
    [
      "a repeated option",
      ["grade", ".", "--output", "a", "--output", "b"],
      "--output is given more than once",
    ],
    ["an unknown command", ["grades"], "Did you mean grade?"],
  ])("refuses %s with exit code 2 and one message", async (_name, args, message) => {
    const outcome = await inProcess(args);
    expect(outcome).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
    expect(outcome.stderr).not.toMatch(/\n\s+at /);
  });

  it("refuses, and gives no zero, when a hidden test file has gone", async () => {
    const damaged = tinyCourse();
    rmSync(path.join(damaged, "graders/course/double/hidden/double.test.ts"));
    const outcome = await inProcess(["grade", path.join(damaged, "reference/double"), "--course", damaged]);
    expect(outcome).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining("is a file missing?"),
    });
  });
});
