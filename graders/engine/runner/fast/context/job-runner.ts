// Vitest's test runner, changed to run the job's test files in place of the blank files that it is given.
import {
  inject,
  TestRunner,
  vi,
  type RunnerTask,
  type RunnerTestCase,
  type RunnerTestFile,
  type RunnerTestSuite,
} from "vitest";
import { seededRandom } from "../../../model/seeded-random.js";
import type { Allowance, Job, JobFile } from "../protocol.js";
import type { Failure, Outcome } from "../../../model/outcome.js";
import { ShortcutTracker } from "../shortcuts.js";
import { vouchForMatchers } from "./genuine-matchers.js";
import { SilentRunner } from "./silent-runner.js";
import { ownTestState, runtime } from "./runtime.js";
import { arrange, describeTest, picturesOf, testsIn } from "./tasks.js";

export interface WorkerFileRun extends JobFile {
  module: string;
  byStudent: boolean;
}

export interface WorkerJob extends Job {
  fileRuns: WorkerFileRun[];
  outputCharacters: number;
}

declare module "vitest" {
  interface ProvidedContext {
    job: WorkerJob;
  }
}

const MOST_TESTS_IN_A_FILE = 2000;

export default class JobRunner extends SilentRunner {
  readonly #job: WorkerJob = inject("job");
  readonly #choice: ShortcutTracker = new ShortcutTracker();
  /** The tests of the present file run that are still to run. */
  readonly #keys: Map<RunnerTask, string> = new Map();
  #index: number = -1;
  #hasEnded: boolean = false;
  #failure: Failure | undefined;

  get #fileRun(): WorkerFileRun {
    return this.#job.fileRuns[this.#index] as WorkerFileRun;
  }

  override async importFile(): Promise<void> {
    this.#index++;
    const { module, mutant } = this.#fileRun;
    runtime.record({ type: "file", index: this.#index, seconds: this.#fileRun.allowance.seconds });
    this.#keys.clear();
    this.#hasEnded = this.#choice.isSettled(this.#fileRun) || !this.#choice.hasCause(this.#fileRun);
    this.#beginStep(this.#fileRun.allowance, "");
    if (this.#hasEnded) return;
    vi.useRealTimers().restoreAllMocks().unstubAllGlobals().resetModules();
    runtime.reset(mutant);
    for (const loop of this.#job.suspects) runtime.suspects.add(loop);
    ownTestState.equalityTesters = [];
    await this.#catching(() => super.importFile(module, "collect"));
  }

  onCollected([file]: RunnerTestFile[]): void {
    if (!file) return;
    const { tests: wanted, skip, byStudent, quiet } = this.#fileRun;
    const tests = testsIn(file);
    if (tests.length > MOST_TESTS_IN_A_FILE) {
      const message = `Refused: a file may hold at most ${MOST_TESTS_IN_A_FILE} tests.`;
      this.#failure = { message, frames: [], violation: { kind: "refused", message } };
    }
    if (this.#failure || file.result?.state === "fail" || runtime.meter.runaway) {
      runtime.record({ type: "not-loaded", outcome: { ...this.#outcome(file, "failed"), during: "load" } });
      this.#endFile();
    } else if (!this.#hasEnded) {
      const collected = tests.map((test, index) => describeTest(test, index, byStudent));
      if (!quiet) runtime.record({ type: "collected", tests: collected });
      for (const [index, { key, mode }] of collected.entries()) {
        const isWanted = mode === "run" && (!wanted || Object.hasOwn(wanted, key)) && !skip?.includes(key);
        if (isWanted) this.#keys.set(tests[index] as RunnerTestCase, key);
      }
      vouchForMatchers();
    }
    const { shuffleSeed } = this.#job;
    arrange(
      file,
      (test) => this.#keys.has(test),
      shuffleSeed === undefined ? undefined : seededRandom(shuffleSeed),
    );
  }

  override async onBeforeRunSuite(suite: RunnerTestSuite): Promise<void> {
    if (this.#hasEnded) suite.mode = "skip";
    const hooks = TestRunner.getSuiteHooks(suite) as ReturnType<typeof TestRunner.getSuiteHooks> | undefined;
    if (suite.mode !== "skip" && (hooks?.beforeAll.length || hooks?.aroundAll.length)) {
      const { allowance } = this.#fileRun;
      runtime.record({
        type: "enter",
        keys: this.#keysIn(suite),
        during: "set-up",
        seconds: allowance.seconds,
      });
      this.#beginStep(allowance, "");
    }
    await super.onBeforeRunSuite(suite);
  }

  override async onBeforeRunTask(test: RunnerTask): Promise<void> {
    const key = this.#keys.get(test);
    if (key === undefined || this.#hasEnded) {
      test.mode = "skip";
    } else {
      const allowance = { ...this.#fileRun.allowance, ...this.#fileRun.tests?.[key] };
      runtime.record({ type: "enter", keys: [key], seconds: allowance.seconds });
      this.#beginStep(allowance, key);
    }
    await super.onBeforeRunTask(test);
  }

  runTask(test: RunnerTestCase): Promise<void> {
    return this.#catching(TestRunner.getTestFn(test));
  }

  /** The last hook that a test which skips itself still reaches. */
  async onAfterRetryTask(test: RunnerTestCase): Promise<void> {
    await runtime.settle();
    const isSkipped = test.result?.state === "skip" && !runtime.meter.runaway;
    const hasPassed = (test.result?.state === "pass") !== (test.fails === true) && !runtime.meter.runaway;
    this.#record(test, this.#outcome(test, isSkipped ? "skipped" : hasPassed ? "passed" : "failed"));
  }

  override async onAfterRunSuite(suite: RunnerTestSuite): Promise<void> {
    if (!this.#hasEnded && this.#keysIn(suite).length > 0) {
      this.#record(suite, { ...this.#outcome(suite, "failed"), during: "set-up" });
    }
    // For a file, Vitest would only save snapshots, and wait for the host to say so.
    if (!("filepath" in suite)) await super.onAfterRunSuite(suite);
  }

  override onAfterRunFiles(): void {
    runtime.record({ type: "file-end", reached: [...runtime.reached] });
    super.onAfterRunFiles();
  }

  #keysIn(task: RunnerTask): string[] {
    return testsIn(task).flatMap((test) => this.#keys.get(test) ?? []);
  }

  #beginStep(allowance: Allowance, key: string): void {
    // The seed comes from the test's name, so that it gets the same random numbers whichever others have run.
    const seed = [...key].reduce(
      (hash, letter) => Math.imul(hash, 31) + letter.charCodeAt(0),
      this.#job.randomSeed,
    );
    this.#failure = undefined;
    ownTestState.assertions = 0;
    runtime.beginStep(
      allowance,
      seed,
      this.#fileRun.quiet ? undefined : this.#job.outputCharacters,
      key !== "",
    );
  }

  /** Vitest never sees what was thrown: it would work out a diff of any size, and trust the value's getters. */
  async #catching(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (thrown) {
      this.#failure = this.#fileRun.quiet ? { message: "", frames: [] } : runtime.describeFailure(thrown);
      // eslint-disable-next-line @typescript-eslint/only-throw-error -- text is what Vitest handles fastest
      throw "failed";
    }
  }

  #outcome(task: RunnerTask, status: Outcome["status"]): Outcome {
    const { runaway, cost, ...printed } = runtime.measures;
    if (this.#fileRun.quiet) return { status, runaway };
    if (status !== "failed") return { status, ...cost, assertions: ownTestState.assertions };
    const [first] = task.result?.errors ?? [];
    const failure = this.#failure ?? (first && runtime.describeFailure(first));
    const isOwnTimeOut = task.type === "test" && task.context.signal.aborted;
    const pictures = task.type === "test" ? picturesOf(task) : undefined;
    return {
      status,
      failure,
      runaway: runaway ?? (isOwnTimeOut ? { limit: "clock" } : undefined),
      pictures,
      ...printed,
    };
  }

  #record(task: RunnerTask, outcome: Outcome): void {
    const keys = this.#keysIn(task);
    runtime.record({ type: "outcome", keys, outcome });
    for (const test of testsIn(task)) this.#keys.delete(test);
    if (outcome.status === "failed" && keys.some((key) => this.#fileRun.stopAt?.includes(key)))
      this.#endFile();
  }

  #endFile(): void {
    this.#hasEnded = true;
    if (this.#fileRun.stopAt) this.#choice.ended(this.#fileRun);
  }
}
