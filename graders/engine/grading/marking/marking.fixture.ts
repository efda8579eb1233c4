import type { Entry, StoredWork } from "../../gradebook/class-record.js";
import { entry, record, work } from "../../gradebook/class.fixture.js";
import type { Result } from "../../model/result.js";
import { withIds } from "../../model/item-ids.js";
import { TestClass } from "../class/class.fixture.js";
import type { MarkingSession } from "./session.js";

export const SOURCE: string = "export class Queue {\n  take() {\n    return 42;\n  }\n}\n";

/** The ids of the four tests, of which `work(n)` passes the first `n`. */
export const ITEMS: string[] = withIds("take", work(0).result.criteria[0]?.items ?? []).map(
  ({ id = "" }) => id,
);

export function codedWork(passed: number, submission: string = "first", source: string = SOURCE): StoredWork {
  const otherFiles = { "tests/own/Queue.test.ts": "// No tests yet.\n" };
  const code = { source: { "src/Queue.ts": source }, fingerprints: { key: "", files: [], data: "" } };
  return { ...work(passed, submission), code, otherFiles };
}

export interface Marking {
  graded: TestClass;
  session: MarkingSession;
  resultOf: (student?: string) => Promise<Result>;
}

async function markingOf(graded: TestClass): Promise<Marking> {
  const session = await graded.session();
  return { graded, session, resultOf: async (id = "student01") => (await session.student(id)).result };
}

/** By default student01 and student02, who both have 6 of the 8 automatic points. */
export async function marking(
  works: Record<string, StoredWork> = { student01: codedWork(3), student02: codedWork(3) },
  entries: Entry[] = Object.keys(works).map((id) => entry(id)),
): Promise<Marking> {
  const graded = new TestClass();
  await graded.batch(record({ entries, roster: entries }), works);
  return markingOf(graded);
}
