import { expect, it } from "vitest";
import { applyDecisions } from "../../grading/stages/8-decisions.js";
import { entry, record, work } from "../class.fixture.js";
import { gradeOf } from "./grade.js";

it("leaves out the late penalty on request, and keeps adjusted points", () => {
  const policy = { deadline: "2026-10-05T23:59:00Z", penalty: { percentPerDay: 10 } };
  const standing = applyDecisions({
    entry: entry("student01", { submitted: "2026-10-07T21:14:00Z" }),
    work: work(4),
    adjustments: [{ student: "student01", kind: "points", value: -1, reason: "Agreed" }],
    record: record({ policy }),
  });
  expect(gradeOf(standing, true)).toMatchObject({ score: 5, isPenalised: true });
  expect(gradeOf(standing, true, false)).toMatchObject({
    score: 7,
    isPenalised: false,
    cautions: expect.arrayContaining([expect.stringMatching(/late penalty is left out/)]),
  });
});

it("warns that an LMS which takes its own penalty must know of an extension", () => {
  const student = entry("student01", { extension: "2026-10-08T23:59:00Z" });
  const standing = applyDecisions({ entry: student, work: work(4), adjustments: [], record: record() });
  const said = (latePenalty) => gradeOf(standing, true, latePenalty).cautions.join();
  expect(said(false)).toMatch(/same extension in the LMS/);
  expect(said(true)).not.toMatch(/extension/);
});
