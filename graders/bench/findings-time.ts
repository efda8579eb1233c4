// The share of a class's processor time that goes to findings: npm run bench -- findings-time [assignment] [submissions]
import { createRunner } from "../engine/grading/environment.js";
import { gradeSubmission } from "../engine/grading/pipeline.js";
import { prepareCourse } from "../engine/grading/prepare/prepare-course.js";
import { StageCache } from "../engine/grading/stage-cache.js";
import type { StageRunner } from "../engine/grading/stage-runner.js";
import { analyse } from "../engine/grading/stages/2-analyse.js";
import { runStaffTests } from "../engine/grading/stages/3-staff-tests.js";
import { withBugs, type FindingsInput } from "../engine/grading/stages/7-findings.js";
import { WorkerPool } from "../engine/grading/worker-pool.js";
import { sourceOf, type Files } from "../engine/model/files.js";
import { givenFiles, submissionOf } from "../engine/model/submission.js";
import type { Runner } from "../engine/runner/runner.js";
import { readUsage } from "../engine/system/process-usage.js";
import { processTree, report } from "./measure.js";
import { distinct, loadWorks } from "./submissions.js";

/** These are graded first and not counted, since processes that have just started are slower than in a class. */
const WARM_UP = 4;

/** The last reading of each process, which stays after the process has ended. */
const secondsByProcess = new Map<number, number>();

async function processorSeconds(): Promise<number> {
  for (const [pid = 0] of await processTree(process.pid)) {
    const seconds = (await readUsage(pid))?.processor?.seconds;
    if (seconds !== undefined) secondsByProcess.set(pid, seconds);
  }
  return [...secondsByProcess.values()].reduce((sum, seconds) => sum + seconds, 0);
}

/** Notes what each stage gives, from which findings can be made a second time. */
function outputsOf(stages: StageRunner): Map<unknown, Promise<unknown>> {
  const outputs = new Map<unknown, Promise<unknown>>();
  const run = stages.run.bind(stages);
  stages.run = (stage, input) => {
    const output = run(stage, input);
    if (!outputs.has(stage)) outputs.set(stage, output);
    return output;
  };
  return outputs;
}

export async function main([id = "battleship", size = "20"]: string[]): Promise<void> {
  const everyNth = <Sample>(all: Sample[]): Sample[] =>
    all.filter((_, index) => index % Math.ceil(all.length / Number(size)) === 0);
  const { material, works } = await loadWorks(everyNth, id);
  const spent = { record: 0, search: 0, group: 0 };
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
    const grade = (files: Files): Promise<void> =>
      pool.use(new StageCache(), async (stages) => {
        const outputs = outputsOf(stages);
        const submission = submissionOf(files, material);
        const result = await gradeSubmission(material, prepared, submission, stages);
        const source = sourceOf({ ...submission.files, ...givenFiles(material) });
        const [inspection, outcomes] = await Promise.all([outputs.get(analyse), outputs.get(runStaffTests)]);
        // The search is now in the cache, so this repeats only the work that findings do in this process.
        const before = process.cpuUsage();
        await withBugs(result, { material, prepared, source, inspection, outcomes } as FindingsInput, stages);
        const { user, system } = process.cpuUsage(before);
        spent.group += (user + system) / 1e6;
        await processorSeconds();
      });
    for (const { files } of works.slice(-WARM_UP)) await grade(distinct(files, 0));
    spent.search = spent.group = 0;
    const start = await processorSeconds();
    if (start === 0) throw new Error("This benchmark needs Linux, to read each process's time.");
    for (const { files } of works) await grade(files);
    const rest = (await processorSeconds()) - start - spent.search - 2 * spent.group;
    const added = (what: string, seconds: number): void =>
      report(what, seconds / works.length, `${((100 * seconds) / rest).toFixed(1)}% more`);
    report("Recording the tests, once for the course", spent.record);
    report(`Grading, for each of ${works.length} submissions`, rest / works.length);
    added("The search for examples, for each", spent.search);
    added("Choosing the tests, grouping and ranking, for each", spent.group);
    added("Both", spent.search + spent.group);
  } finally {
    await pool.close();
  }
}
