// Vitest's test runner, made to run the job's slots in place of the blank files that it is given.
import {
  inject,
  TestRunner,
  vi,
  type RunnerTask,
  type RunnerTestCase,
  type RunnerTestFile,
  type RunnerTestSuite,
} from "vitest";
import { seededRandom } from "../../model/seeded-random.js";
import type { Allowance, Failure, Job, Outcome, Slot } from "../protocol.js";
import { SlotChoice } from "../slot-choice.js";
import { vouchForMatchers } from "./genuine-matchers.js";
import { SilentRunner } from "./silent-runner.js";
import { ownTestState, stage } from "./stage.js";
import { arrange, describeTest, picturesOf, testsIn } from "./tasks.js";

export interface WorkerSlot extends Slot {
  module: string;
  byStudent: boolean;
}

export interface WorkerJob extends Job {
  slots: WorkerSlot[];
  outputCharacters: number;
}

declare module "vitest" {
  interface ProvidedContext {
    job: WorkerJob;
  }
}

const MOST_TESTS_IN_A_FILE = 2000;

export default class SlotRunner extends SilentRunner {
  readonly #job: WorkerJob = inject("job");
  readonly #choice: SlotChoice = new SlotChoice();
  /** The tests of the present slot that are still to run. */
  readonly #keys: Map<RunnerTask, string> = new Map();
  #index: number = -1;
  #hasEnded: boolean = false;
  #failure: Failure | undefined;

  get #slot(): WorkerSlot {
    return this.#job.slots[this.#index] as WorkerSlot;
  }

  override async importFile(): Promise<void> {
    this.#index++;
    const { module, fault } = this.#slot;
    stage.record({ type: "slot", index: this.#index, seconds: this.#job.allowance.seconds });
    this.#keys.clear();
    this.#hasEnded = this.#choice.isSettled(this.#slot) || !this.#choice.hasCause(this.#slot);
    this.#beginStep(this.#job.allowance, "");
    if (this.#hasEnded) return;
    vi.useRealTimers().restoreAllMocks().unstubAllGlobals().resetModules();
    stage.setForSlot(fault);
    for (const loop of this.#job.suspects) stage.suspects.add(loop);
    ownTestState.equalityTesters = [];
    await this.#catching(() => super.importFile(module, "collect"));
  }

  onCollected([file]: RunnerTestFile[]): void {
    if (!file) return;
    const { tests: wanted, skip, byStudent, quiet } = this.#slot;
    const tests = testsIn(file);
    if (tests.length > MOST_TESTS_IN_A_FILE) {
      const message = `Refused: a file may hold at most ${MOST_TESTS_IN_A_FILE} tests.`;
      this.#failure = { message, frames: [], breach: { kind: "refused", message } };
    }
    if (this.#failure || file.result?.state === "fail" || stage.meter.runaway) {
      stage.record({ type: "not-loaded", outcome: { ...this.#outcome(file, "failed"), during: "load" } });
      this.#endSlot();
    } else if (!this.#hasEnded) {
      const collected = tests.map((test, index) => describeTest(test, index, byStudent));
      if (!quiet) stage.record({ type: "collected", tests: collected });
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
      const { allowance } = this.#job;
      stage.record({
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
      const allowance = { ...this.#job.allowance, ...this.#slot.tests?.[key] };
      stage.record({ type: "enter", keys: [key], seconds: allowance.seconds });
      this.#beginStep(allowance, key);
    }
    await super.onBeforeRunTask(test);
  }

  runTask(test: RunnerTestCase): Promise<void> {
    return this.#catching(TestRunner.getTestFn(test));
  }

  /** The last hook that a test which skips itself still reaches. */
  async onAfterRetryTask(test: RunnerTestCase): Promise<void> {
    await stage.settle();
    const isSkipped = test.result?.state === "skip" && !stage.meter.runaway;
    const hasPassed = (test.result?.state === "pass") !== (test.fails === true) && !stage.meter.runaway;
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
    stage.record({ type: "slot-end", reached: [...stage.reached] });
    super.onAfterRunFiles();
  }

  #keysIn(task: RunnerTask): string[] {
    return testsIn(task).flatMap((test) => this.#keys.get(test) ?? []);
  }

  #beginStep(allowance: Allowance, key: string): void {
    // By name, so that a test gets the same numbers whichever others have run.
    const seed = [...key].reduce(
      (hash, letter) => Math.imul(hash, 31) + letter.charCodeAt(0),
      this.#job.randomSeed,
    );
    this.#failure = undefined;
    ownTestState.assertions = 0;
    stage.beginStep(allowance, seed, this.#slot.quiet ? undefined : this.#job.outputCharacters);
  }

  /** Vitest never sees what was thrown: it would work out a diff of any size, and trust the value's getters. */
  async #catching(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (thrown) {
      this.#failure = this.#slot.quiet ? { message: "", frames: [] } : stage.describeFailure(thrown);
      // eslint-disable-next-line @typescript-eslint/only-throw-error -- text is what Vitest handles fastest
      throw "failed";
    }
  }

  #outcome(task: RunnerTask, status: Outcome["status"]): Outcome {
    const { runaway, steps, milliseconds, ...printed } = stage.measures;
    if (this.#slot.quiet) return { status, runaway };
    if (status !== "failed") return { status, steps, milliseconds, assertions: ownTestState.assertions };
    const [first] = task.result?.errors ?? [];
    const failure = this.#failure ?? (first && stage.describeFailure(first));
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
    stage.record({ type: "outcome", keys, outcome });
    for (const test of testsIn(task)) this.#keys.delete(test);
    if (outcome.status === "failed" && keys.some((key) => this.#slot.stopAt?.includes(key))) this.#endSlot();
  }

  #endSlot(): void {
    this.#hasEnded = true;
    if (this.#slot.stopAt) this.#choice.ended(this.#slot);
  }
}
