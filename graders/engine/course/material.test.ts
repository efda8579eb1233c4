import path from "node:path";
import { expect, it } from "vitest";
import { scratch } from "../../tests/support/shipshape.js";
import { InputError } from "../model/errors.js";
import { openAssignment } from "./material.js";

const HIDDEN = "graders/course/queue/hidden/Queue.test.ts";
const GIVEN = "student-template/queue/src/given.ts";
const SETTINGS = "student-template/queue/tsconfig.json";
const SUITE = 'import { Queue } from "../../src/Queue.js";\ndescribe("Queue", () => {});\n';

/** A sound course with these changes, where `null` takes a file away. */
function open(changes: Record<string, string | null>, kind = "manual") {
  const criteria = [{ id: "all", title: "All", points: 1, kind }];
  const assignment = { id: "queue", title: "Queue", points: 1, given: ["src/given.ts"], criteria };
  const files = Object.entries({
    "rubric.json": JSON.stringify({ schemaVersion: 1, assignments: [assignment] }),
    "reference/queue/src/given.ts": "export const SIZE = 2;\n",
    [GIVEN]: "export const SIZE = 2;\r\n",
    [SETTINGS]: "{}",
    [HIDDEN]: SUITE,
    ...changes,
  }).filter((entry): entry is [string, string] => entry[1] !== null);
  return openAssignment({ course: scratch(Object.fromEntries(files)) });
}

it.each<[string, Record<string, string | null>, string]>([
  ["no template", { [GIVEN]: null, [SETTINGS]: null }, 'Run "shipshape template -a queue" to make it'],
  ["no compiler settings", { [SETTINGS]: null }, "Copy it, with globals.d.ts"],
  ["a given file that the template lacks", { [GIVEN]: null }, "out of date in src/given.ts"],
  ["an old copy of a given file", { [GIVEN]: "export const SIZE = 1;\n" }, "out of date in src/given.ts"],
  [
    "a misnamed test file",
    { "graders/course/queue/hidden/edges.tests.ts": SUITE },
    `${path.join("hidden", "edges.tests.ts")} would never run. End the file's name in ".test.ts"`,
  ],
  [
    "hidden tests in a misnamed folder",
    { [HIDDEN]: null, "graders/course/queue/tests/Queue.test.ts": SUITE },
    "would never run. Move them to",
  ],
  [
    "hidden tests beside the pre-tests",
    { [HIDDEN]: null, "student-template/queue/tests/hidden/Queue.test.ts": SUITE },
    "would never run. Move them to",
  ],
  [
    "a hidden test that imports the reference",
    { [HIDDEN]: SUITE.replace("../../src", "../../../../reference/queue/src") },
    'so import "../../src/Queue.js"',
  ],
  [
    "a hidden test that imports a helper by its place on disk",
    { [HIDDEN]: 'import { fill } from "../../../../student-template/queue/tests/pre/fill.js";' },
    'so import "../pre/fill.js"',
  ],
])("refuses %s, and names the fix", async (_name, changes, message) => {
  const error = await open(changes).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

it("says why it needs mutants.json", async () => {
  await expect(open({}, "mutants")).rejects.toThrow('has a criterion of the kind "mutants"');
});

it.each<[string, Record<string, string | null>]>([
  ["no hidden tests", { [HIDDEN]: null, "graders/course/queue/samples/a/tests/own/a.test.ts": SUITE }],
  [
    "a suite that a test file imports",
    { [HIDDEN]: 'import "./shared.js";', "graders/course/queue/hidden/shared.ts": SUITE },
  ],
])("accepts a course with %s", async (_name, changes) => {
  expect((await open(changes)).material.assignment.id).toBe("queue");
});
