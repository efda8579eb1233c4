import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, it, vi } from "vitest";
import { openAssignment } from "../engine/course/material.js";
import { Grader } from "../engine/grading/grader.js";
import { memoryStore } from "../engine/grading/stage-cache.js";
import { readSubmission } from "../engine/intake/submission.js";
import { FastRunner } from "../engine/runner/fast/fast-runner.js";
import { scratch, writeFiles } from "./support/shipshape.js";
import { plainCourse, source } from "./support/tally-course.js";

const EDITED = "graders/course/tally/hidden/double.test.ts";

it("gives a fresh run's stages after an edit of one test file, to code that reads state, chance and the clock", async () => {
  const course = plainCourse();
  const submission = scratch({
    ...source({ top: "let calls = 0;", label: "return `${calls++} ${Math.random()} ${Date.now()}`;" }),
    "src/double.ts": `import { Tally } from "./Tally.js";
      export function double(n: number): number { throw new Error(new Tally().label(String(n))); }`,
  });
  const grade = async (records) => {
    const { material } = await openAssignment({ course });
    const grader = new Grader(material, { store: memoryStore(records) });
    return grader
      .grade(await readSubmission(submission, material), "student01")
      .finally(() => grader.close());
  };
  const [kept, empty] = [new Map(), new Map()];
  const first = await grade(kept);
  const text = readFileSync(path.join(course, EDITED), "utf8");
  writeFiles(course, { [EDITED]: text.replace("doubles", "gives twice as much") });

  const run = vi.spyOn(FastRunner.prototype, "run");
  const again = await grade(kept);
  expect(run.mock.lastCall[0].files.map(({ file }) => file)).toEqual(["tests/hidden/double.test.ts"]);
  const fresh = await grade(empty);
  expect([first.status, JSON.stringify(again)]).toEqual(["graded", JSON.stringify(fresh)]);
  expect(JSON.stringify(again)).toMatch(/gives twice as much.*0 0\.\d+ \d+/);
  expect(Object.fromEntries(kept)).toMatchObject(Object.fromEntries(empty));
});
