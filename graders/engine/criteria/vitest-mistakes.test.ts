import { expect, it } from "vitest";
import { withMistakeNamed } from "./vitest-mistakes.js";

const violationOf = (message: string, file = "tests/own/a.test.ts") =>
  withMistakeNamed({ status: "failed", failure: { message, frames: [{ file, line: 3 }] } }).failure.violation;

it.each([
  "ReferenceError: SECRET is not defined",
  "Error: Invalid Chai property: SECRET",
  "SECRET vi.mock is not a function",
])("passes on no text of a run: %s", (message) => {
  expect(violationOf(message).location.line).toBe(3);
  expect(JSON.stringify(violationOf(message))).not.toContain("SECRET");
});

it("leaves alone what the code under test threw", () => {
  expect(violationOf("ReferenceError: assert is not defined", "src/a.ts")).toBeUndefined();
});
