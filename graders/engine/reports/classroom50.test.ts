import { expect, it } from "vitest";
import { classroom50Report, missingVariables } from "./classroom50.js";
import { checked, criterion, failed, passed } from "./results.fixture.js";

const NOW = new Date("2026-10-05T09:30:00.123Z");
const ENVIRONMENT = {
  CLASSROOM: "ts101",
  ASSIGNMENT: "week-1",
  ASSIGNMENT_TYPE: "team",
  USERNAME: "student02",
  SUBMISSION_TAG: "submit/abc",
  COMMIT_URL: "https://example.org/c",
  RELEASE_URL: "https://example.org/r",
  REVIEW_URL: "",
};

it("has exactly the format's keys, with a whole number for each check", () => {
  const result = checked([
    criterion("Adding", 2.5, [...passed(1), failed("adds two", { reason: "Too few." })]),
  ]);
  expect(JSON.parse(classroom50Report(result, ENVIRONMENT, NOW))).toEqual({
    schema: "classroom50/result/v1",
    classroom: "ts101",
    assignment: "week-1",
    assignment_type: "team",
    owner: "student02",
    submission: "submit/abc",
    commit: "https://example.org/c",
    release: "https://example.org/r",
    review: "https://example.org/c",
    datetime: "2026-10-05T09:30:00Z",
    score: 1,
    "max-score": 2,
    tests: [
      { "test-name": "Adding: works 1", passed: true, score: 1, "max-score": 1 },
      { "test-name": "Adding: adds two", passed: false, score: 0, "max-score": 1, output: "Too few." },
    ],
  });
});

it("fails work that could not be checked, with the reason", () => {
  const held = checked([], { status: "needs-review", review: ["There is no src folder."] });
  const { tests } = JSON.parse(classroom50Report(held, ENVIRONMENT, NOW));
  expect(tests).toMatchObject([{ passed: false, output: expect.stringContaining("no src folder") }]);
});

it("names the variables that it lacks", () => {
  expect(missingVariables(ENVIRONMENT)).toEqual([]);
  expect(missingVariables({ ...ENVIRONMENT, CLASSROOM: "" })).toEqual(["CLASSROOM"]);
});
