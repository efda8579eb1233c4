import { expect, it } from "vitest";
import { scratch, writeFiles } from "../../../tests/support/shipshape.js";
import { openAssignment } from "../../course/material.js";
import { courseFingerprint } from "./course-fingerprint.js";

const criteria = [{ id: "all", title: "All", points: 1, kind: "manual" }];
const assignment = { id: "queue", title: "Queue", points: 1, allow: { imports: ["heap/max"] }, criteria };

it.each([
  ["heap", true],
  ["@types/heap", true],
  ["unrelated", false],
])("a new version of %s calls for a regrade: %s", async (name, regrades) => {
  const course = scratch({
    "rubric.json": JSON.stringify({ schemaVersion: 1, assignments: [assignment] }),
    "reference/queue/src/Queue.ts": "export class Queue {}",
    "student-template/queue/tsconfig.json": "{}",
  });
  const withVersion = async (version: string) => {
    writeFiles(course, { [`node_modules/${name}/package.json`]: JSON.stringify({ version }) });
    return courseFingerprint((await openAssignment({ course })).material);
  };
  expect((await withVersion("1.0.0")) !== (await withVersion("1.1.0"))).toBe(regrades);
});
