import type { Item } from "../model/item.js";
import { assignmentSchema } from "../criteria/rubric-schema.js";
import { scoreCriterion, totalled, unscoredResult } from "../model/scoring.js";
import type { ClassRecord, Entry, StoredWork } from "./class-record.js";

/** Out of 10: 8 for four tests, and 2 by hand. */
export const assignment = assignmentSchema.parse({
  id: "queue",
  title: "Queue lab",
  points: 10,
  criteria: [
    { id: "take", title: "Taking", points: 8, kind: "tests", suites: ["Queue > take"] },
    { id: "style", title: "Style", points: 2, kind: "manual" },
  ],
});

export function entry(id: string, details: Partial<Entry> = {}): Entry {
  return { id, otherIds: [], work: id, notes: [], review: [], ...details };
}

export function record(details: Partial<ClassRecord> = {}): ClassRecord {
  return {
    schemaVersion: 1,
    finished: true,
    assignment,
    fingerprints: { course: "course", engine: "engine" },
    format: "folders",
    entries: [entry("student01")],
    strays: [],
    warnings: [],
    adjustedSubmissions: {},
    ...details,
  };
}

/** Work that passes the first `passed` of the four tests. */
export function work(passed: number, submission = "first"): StoredWork {
  const tests = [1, 2, 3, 4].map((n): Item => ({
    name: `test ${n}`,
    status: n <= passed ? "passed" : "failed",
  }));
  const criteria = assignment.criteria.map((each) =>
    scoreCriterion(each, each.kind === "manual" ? [{ name: "By hand", status: "pending" }] : tests),
  );
  const result = totalled({ ...unscoredResult(assignment, "someone", "graded"), criteria });
  return { schemaVersion: 1, key: submission, submission, result };
}
