// Vitest's test runner, changed to run the job's test files in place of the blank files that it is given.
import {
  expect,
  inject,
  TestRunner,
  vi,
  type RunnerTask,
  type RunnerTestCase,
  type RunnerTestFile,
  type RunnerTestSuite,
} from "vitest";
import { seededRandom } from "../../../model/seeded-random.js";
import type { Recorder } from "../examples/recorder.js";
import type { Allowance, EntryIds, Job, JobFile } from "../protocol.js";
import type { Failure, Outcome } from "../../../model/outcome.js";
import { ShortcutTracker } from "../../shortcuts.js";
import { assertionCount, resetAssertionCount } from "./assertion-count.js";
import { vouchForMatchers } from "./genuine-matchers.js";
import { SilentRunner } from "./silent-runner.js";
import { ownTestState, resetOwnTestState, runtime, withinTime } from "./runtime.js";
import { arrange, describeTest, hasSkippedItself, picturesOf, siblingAfter, testsIn } from "./tasks.js";

export interface WorkerFileRun extends JobFile {
  module: string;
  byStudent: boolean;
  entryIds: EntryIds;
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
  /** The tests of the present file run that passed, but left timers behind. */
  #withTimers: { test: RunnerTestCase; key: string; outcome: Outcome; timers: number[] }[] = [];
  #index: number = -1;
  #hasEnded: boolean = false;
  #failure: Failure | undefined;
  #recorder: Recorder | undefined;

  get #fileRun(): WorkerFileRun {
    return this.#job.fileRuns[this.#index] as WorkerFileRun;
  }

  override async importFile(): Promise<void> {
    this.#index++;
    const { mutant } = this.#fileRun;
    this.#keys.clear();
    this.#withTimers = [];
    this.#hasEnded = this.#choice.isSettled(this.#fileRun) || !this.#choice.hasCause(this.#fileRun);
    runtime.record(
      { type: "file", index: this.#index, seconds: this.#fileRun.allowance.seconds },
      this.#hasEnded,
    );
    this.#beginStep(this.#fileRun.allowance, "");
    if (this.#hasEnded) return;
    vi.useRealTimers().restoreAllMocks().unstubAllGlobals().resetModules();
    runtime.reset(mutant);
    runtime.countWork(this.#fileRun.mostWork);
    for (const loop of this.#job.suspects) runtime.suspects.add(loop);
    resetOwnTestState();
    await this.#catching(() => this.#load((id) => super.importFile(id, "collect") as Promise<unknown>));
  }

  /** The code for examples is imported late, since most jobs need none of it. */
  async #load(importer: (id: string) => Promise<unknown>): Promise<unknown> {
    const { module, record, search, entryIds, allowance } = this.#fileRun;
    if (search)
      return (await import("../examples/search.js")).searchExamples(search, {
        entryIds,
        allowance,
        importer,
      });
    this.#recorder =
      record && (await (await import("../examples/record.js")).startRecording(record, entryIds, importer));
    return importer(module);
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
      // Only students' tests are tried again, since a second try would hide a fault from a staff test.
      if (!byStudent) for (const test of tests) Object.assign(test, { retry: 0, repeats: 0 });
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
      this.#recorder?.beginTest();
    }
    await super.onBeforeRunTask(test);
  }

  override onBeforeTryTask(test: RunnerTask): void {
    super.onBeforeTryTask(test);
    if (test.result?.state !== "fail") this.#failure = undefined;
    // Vitest reads the stack to learn where it would write an inline snapshot. Here stacks are hidden, and none is written.
    Object.assign(expect.getState().snapshotState, { _resolveInlineStack: () => undefined });
  }

  runTask(test: RunnerTestCase): Promise<void> {
    const timeout = this.#fileRun.byStudent ? (test.meta.timeout ?? ownTestState.timeouts.testTimeout) : 0;
    const body = TestRunner.getTestFn(test);
    return this.#catching(timeout ? () => withinTime(timeout, body) : body);
  }

  /** The last hook that a test which skips itself still reaches. */
  async onAfterRetryTask(test: RunnerTestCase): Promise<void> {
    if (!hasSkippedItself(test)) return;
    await runtime.settle();
    this.#record(test, this.#outcome(test, runtime.meter.runaway ? "failed" : "skipped"));
  }

  // eslint-disable-next-line @typescript-eslint/no-misused-promises -- Vitest awaits it, though its own is not async
  override async onAfterRunTask(test: RunnerTestCase): Promise<void> {
    const key = this.#keys.get(test) ?? "";
    const awaited = assertionCount(this.#fileRun.byStudent);
    const timers = await runtime.settle();
    if (this.#recorder)
      runtime.record({ type: "trace", key, trace: JSON.stringify(this.#recorder.endTest()) });
    // A refusal is not the failure that `it.fails` expects.
    const hasPassed = test.result?.state === "pass" && !runtime.meter.runaway && !this.#failure?.violation;
    const isLate = hasPassed && this.#takeUncaughtAssertion();
    const outcome = this.#outcome(test, hasPassed && !isLate ? "passed" : "failed");
    if (isLate || runtime.hasUnawaited || assertionCount(this.#fileRun.byStudent) > awaited)
      outcome.unawaited = true;
    if (outcome.status === "passed" && timers.length > 0)
      this.#withTimers.push({ test, key, outcome, timers });
    this.#record(test, outcome);
    super.onAfterRunTask(test);
  }

  override async onAfterRunSuite(suite: RunnerTestSuite): Promise<void> {
    // These were skipped by an `aroundEach`, before any other hook.
    for (const test of testsIn(suite))
      if (hasSkippedItself(test) && this.#keys.has(test)) this.#record(test, { status: "skipped" });
    if (!this.#hasEnded && this.#keysIn(suite).length > 0) {
      this.#record(suite, { ...this.#outcome(suite, "failed"), during: "set-up" });
    }
    // For a file, Vitest would only save snapshots, and wait for the host to say so.
    await ("filepath" in suite ? this.#runLateAssertions() : super.onAfterRunSuite(suite));
  }

  override onAfterRunFiles(): void {
    runtime.record({ type: "file-end", reached: [...runtime.reached] });
    super.onAfterRunFiles();
  }

  /**
   * Runs the assertions that still wait for a timer. This comes after the file's last test, so that a timer changes
   * nothing that another test sees. Only a failed assertion costs the test here, and no other error or runaway does.
   */
  async #runLateAssertions(): Promise<void> {
    // A timer that nothing waits for gets the step limit on the reference too, since being stopped costs nothing.
    const allowance = { ...this.#fileRun.allowance, onReference: false };
    for (const { test, key, outcome, timers } of this.#withTimers) {
      if (this.#hasEnded) return;
      runtime.record({ type: "enter", keys: [], seconds: allowance.seconds });
      this.#beginStep(allowance, key);
      vi.useRealTimers();
      await runtime.fireTimers(timers);
      const late = assertionCount(this.#fileRun.byStudent);
      if (runtime.meter.runaway || (!this.#takeUncaughtAssertion() && late === 0)) continue;
      const passed = { ...outcome, assertions: (outcome.assertions ?? 0) + late };
      this.#keys.set(test, key);
      this.#record(test, { ...(this.#failure ? this.#outcome(test, "failed") : passed), unawaited: true });
    }
  }

  #takeUncaughtAssertion(): boolean {
    const thrown = runtime.uncaughtAssertion;
    if (thrown) this.#keepFailure(thrown);
    return thrown !== undefined;
  }

  #keepFailure(thrown: unknown): void {
    this.#failure = this.#fileRun.quiet ? { message: "", frames: [] } : runtime.describeFailure(thrown);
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
    resetAssertionCount();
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
      this.#keepFailure(thrown);
      // eslint-disable-next-line @typescript-eslint/only-throw-error -- text is what Vitest handles fastest
      throw "failed";
    }
  }

  #outcome(task: RunnerTask, status: Outcome["status"]): Outcome {
    if (this.#fileRun.quiet) return { status, runaway: runtime.meter.runaway };
    const { runaway, cost, ...printed } = runtime.measures;
    const { work } = runtime;
    const lines = this.#fileRun.wantsLines && task.type === "test" ? runtime.lines.take() : undefined;
    // `it.fails` is itself an assertion: that the test's code throws.
    const assertions =
      assertionCount(this.#fileRun.byStudent) + Number("fails" in task && task.fails === true);
    if (status !== "failed") return { status, ...cost, assertions, work, lines };
    const [first] = task.result?.errors ?? [];
    const failure = this.#failure ?? (first && runtime.describeFailure(first));
    const isOwnTimeOut = task.type === "test" && task.context.signal.aborted;
    const pictures = task.type === "test" ? picturesOf(task) : undefined;
    return {
      status,
      failure,
      runaway: runaway ?? (isOwnTimeOut ? { limit: "clock" } : undefined),
      pictures,
      work,
      ...(lines && { lines, assertions }),
      ...printed,
    };
  }

  #record(task: RunnerTask, outcome: Outcome): void {
    const keys = this.#keysIn(task);
    const next = siblingAfter(task);
    runtime.record(
      { type: "outcome", keys, outcome },
      outcome.status === "passed" && next !== undefined && this.#keys.has(next),
    );
    for (const test of testsIn(task)) this.#keys.delete(test);
    if (outcome.status === "failed" && keys.some((key) => this.#fileRun.stopAt?.includes(key)))
      this.#endFile();
  }

  #endFile(): void {
    this.#hasEnded = true;
    if (this.#fileRun.stopAt) this.#choice.ended(this.#fileRun);
  }
}
