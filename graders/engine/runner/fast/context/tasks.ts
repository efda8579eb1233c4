// Reads and rearranges Vitest's tree of suites and tests.
import type { RunnerTask, RunnerTestCase, RunnerTestSuite } from "vitest";
import type { Picture } from "../../../model/item.js";
import { shuffled } from "../../../model/seeded-random.js";
import type { CollectedTest } from "../../../model/outcome.js";
import type { Label } from "../worker/guard.js";

declare module "vitest" {
  interface TaskMeta {
    hint?: string;
    label?: Label;
    /** The time-out that a student gave, in milliseconds. */
    timeout?: number;
  }
}

const LARGEST_PICTURE = 400_000;

export function testsIn(task: RunnerTask): RunnerTestCase[] {
  return task.type === "test" ? [task] : task.tasks.flatMap(testsIn);
}

/** Vitest marks a call of the context's `skip` in a field that its types leave out. */
export function hasSkippedItself({ result }: RunnerTestCase): boolean {
  return result !== undefined && "pending" in result;
}

export function siblingAfter(task: RunnerTask): RunnerTask | undefined {
  const { tasks } = task.suite ?? task.file;
  return tasks[tasks.indexOf(task) + 1];
}

function lineage(task: RunnerTask): RunnerTask[] {
  return task.suite ? [...lineage(task.suite), task] : [task];
}

export function describeTest(test: RunnerTestCase, index: number, byStudent: boolean): CollectedTest {
  const mode = test.mode === "skip" || test.mode === "todo" ? test.mode : "run";
  if (!byStudent) {
    const path = lineage(test).map(({ name }) => name);
    return { key: path.join(" > "), path, mode, hint: test.meta.hint };
  }
  const path = lineage(test).map(({ meta }) => meta.label?.text ?? "(no name)");
  return { key: String(index), path, mode, location: test.meta.label?.location };
}

/** Leaves only the wanted tests, each to run in turn. A suite with none runs no hooks. */
export function arrange(
  suite: RunnerTestSuite,
  isWanted: (test: RunnerTestCase) => boolean,
  random?: () => number,
): void {
  for (const task of suite.tasks) {
    task.concurrent = false;
    if (task.type === "suite") arrange(task, isWanted, random);
  }
  const kept = suite.tasks.filter((task) => (task.type === "test" ? isWanted(task) : task.tasks.length > 0));
  suite.tasks = random ? shuffled(kept, random) : kept;
  if (kept.length === 0) suite.mode = "skip";
}

export function picturesOf({ annotations }: RunnerTestCase): Picture[] | undefined {
  const pictures = annotations.flatMap(({ message, attachment }): Picture[] => {
    const { contentType: mediaType, body, bodyEncoding } = attachment ?? {};
    if (typeof body !== "string" || body.length > LARGEST_PICTURE) return [];
    if (mediaType !== "image/svg+xml" && mediaType !== "image/png") return [];
    return [
      {
        title: message,
        mediaType,
        base64: bodyEncoding === "utf-8" ? Buffer.from(body).toString("base64") : body,
      },
    ];
  });
  return pictures.length > 0 ? pictures : undefined;
}
