// The share of a class's processor time that goes to examples: npm run bench -- findings-time [assignment] [submissions]
import { createRunner } from "../engine/grading/environment.js";
import { gradeSubmission } from "../engine/grading/pipeline.js";
import { prepareCourse } from "../engine/grading/prepare/prepare-course.js";
import { StageCache } from "../engine/grading/stage-cache.js";
import { WorkerPool } from "../engine/grading/worker-pool.js";
import { submissionOf } from "../engine/model/submission.js";
import type { Runner } from "../engine/runner/runner.js";
import { readUsage } from "../engine/system/process-usage.js";
import { processTree, report } from "./measure.js";
import { loadWorks } from "./submissions.js";

/** The last reading of each process, which stays after the process has ended. */
const secondsByProcess = new Map<number, number>();

async function processorSeconds(): Promise<number> {
  for (const [pid = 0] of await processTree(process.pid)) {
    const seconds = (await readUsage(pid))?.processor?.seconds;
    if (seconds !== undefined) secondsByProcess.set(pid, seconds);
  }
  return [...secondsByProcess.values()].reduce((sum, seconds) => sum + seconds, 0);
}

export async function main([id = "battleship", size = "20"]: string[]): Promise<void> {
  const everyNth = <Sample>(all: Sample[]): Sample[] =>
    all.filter((_, index) => index % Math.ceil(all.length / Number(size)) === 0);
  const { material, works } = await loadWorks(everyNth, id);
  const spent = { record: 0, search: 0 };
  const timed = async <Value>(what: keyof typeof spent, work: () => Promise<Value>): Promise<Value> => {
    const before = await processorSeconds();
    const value = await work();
    spent[what] += (await processorSeconds()) - before;
    return value;
  };
  const newRunner = (): Runner => {
    const runner = createRunner(material);
    const { examples } = runner;
    return Object.assign(runner, {
      examples: examples && {
        record: (request) => timed("record", () => examples.record(request)),
        search: (request) => timed("search", () => examples.search(request)),
      },
    } satisfies Partial<Runner>);
  };
  const pool = new WorkerPool(material, {}, newRunner);
  try {
    // Each reading is taken before the submission's workers end.
    const prepared = await pool.use(new StageCache(), (stages, worker) =>
      prepareCourse(material, stages, worker).finally(processorSeconds),
    );
    const start = await processorSeconds();
    if (start === 0) throw new Error("This benchmark needs Linux, to read each process's time.");
    for (const { files } of works) {
      await pool.use(new StageCache(), (stages) =>
        gradeSubmission(material, prepared, submissionOf(files, material), stages).finally(processorSeconds),
      );
    }
    const rest = (await processorSeconds()) - start - spent.search;
    report("Recording the tests, once for the course", spent.record);
    report(`Grading, for each of ${works.length} submissions`, rest / works.length);
    report(
      "The search for examples, for each",
      spent.search / works.length,
      `${Math.round((100 * spent.search) / rest)}% more`,
    );
  } finally {
    await pool.close();
  }
}
