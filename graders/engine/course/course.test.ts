import path from "node:path";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { ROOT, scratch } from "../../tests/support/shipshape.js";
import { rubricSchema } from "../criteria/rubric-schema.js";
import { chooseAssignment, loadCourse } from "./course.js";

const tests = { id: "order", title: "Order", points: 5, kind: "tests", suites: ["Queue"] };

function rubricWith(...criteria: object[]): string {
  return JSON.stringify(
    { schemaVersion: 1, assignments: [{ id: "queue", title: "Queue", points: 5, criteria }] },
    null,
    2,
  );
}

const load = (rubric: string | Uint8Array) => loadCourse(scratch({ "rubric.json": rubric }));

describe("a mistake in a rubric", () => {
  it.each([
    [
      "a mistyped key",
      rubricWith({ ...tests, alOrNothing: true }),
      'assignments[0].criteria[0].alOrNothing: unknown key "alOrNothing". Did you mean "allOrNothing"?',
    ],
    [
      "a mistyped kind",
      rubricWith({ ...tests, kind: "test" }),
      /criteria\[0\]\.kind: expected "tests", .* but found "test"\. Did you mean "tests"\?/,
    ],
    [
      "a mistyped rule",
      rubricWith({ ...tests, kind: "structure", suites: undefined, rules: [{ rule: "delegate" }] }),
      /rules\[0\]\.rule: .*Did you mean "delegates"\?/,
    ],
    [
      "a mistyped option of a rule",
      rubricWith({
        ...tests,
        kind: "structure",
        suites: undefined,
        rules: [{ rule: "delegates", in: "a", paramter: "b" }],
      }),
      'Did you mean "parameter"?',
    ],
    [
      "a value of the wrong type",
      rubricWith({ ...tests, points: "5" }),
      'points: expected a number, but found "5".',
    ],
    [
      "a missing key",
      rubricWith({ ...tests, title: undefined }),
      "title: expected a string, but it is missing.",
    ],
    ["a repeated id", rubricWith(tests, tests), 'criteria[1].id: "order" is already taken.'],
    ["an unknown need", rubricWith({ ...tests, needs: ["ordr"] }), 'Did you mean "order"?'],
    [
      "a circle of needs",
      rubricWith({ ...tests, needs: ["b"] }, { ...tests, id: "b", needs: ["order"] }),
      "needing itself",
    ],
    [
      "a repeated key",
      rubricWith(tests).replace('"points": 5,', '"points": 5, "points": 6,'),
      /line 7: the key "points" appears twice/,
    ],
    ["a trailing comma", '{\n"schemaVersion": 1,\n}', "not valid JSON at line 3"],
    [
      "a newer format",
      rubricWith(tests).replace('"schemaVersion": 1', '"schemaVersion": 2'),
      "Install a newer Shipshape.",
    ],
    ["endless nesting", "[".repeat(100) + "]".repeat(100), "nests more than 64 levels"],
    ["an empty file", "", "is empty"],
  ])("%s is named", async (_name, rubric, message) => {
    await expect(load(rubric)).rejects.toThrow(message);
  });
});

it("reads a rubric that PowerShell saved as UTF-16", async () => {
  const course = await load(Buffer.from(`\ufeff${rubricWith(tests).replaceAll("\n", "\r\n")}`, "utf16le"));
  expect(chooseAssignment(course).id).toBe("queue");
});

it("keeps rubric.schema.json equal to the schema that checks rubrics", async () => {
  const schema = z.toJSONSchema(rubricSchema, { io: "input", target: "draft-7" });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
    path.join(ROOT, "rubric.schema.json"),
  );
});
