import type { CollectedTest, FileReport, Outcome } from "../../model/outcome.js";
import type { WorkDone } from "../../model/work.js";
import type { TestFileRun } from "../runner.js";
import type { TypeCheck } from "./protocol.js";

/** What is known so far of one run of a test file, over all the starts of the framework that it takes. */
export class Progress {
  tests: CollectedTest[] = [];
  readonly outcomes: Map<string, Outcome> = new Map();
  whole: Outcome | undefined;
  /** The most of any start of the framework, for a run with `mostWork`. */
  work: WorkDone | undefined;
  /** Whether the framework has been through the file, or has been given up on. */
  hasEnded: boolean = false;
  /** Tests that must not run again, since they end the process. */
  readonly fatal: Set<string> = new Set();

  /** A test that was killed for its time, and gets one short run with probes to find its loop. */
  toLocate: string | undefined;
  /** Set if Vitest is to check the file's types. */
  typeCheck: TypeCheck | undefined;

  constructor(readonly run: TestFileRun) {}

  get wanted(): CollectedTest[] {
    const { tests: asked, skip = [] } = this.run;
    return this.tests.filter(
      ({ key, mode }) => mode === "run" && (!asked || Object.hasOwn(asked, key)) && !skip.includes(key),
    );
  }

  get waiting(): CollectedTest[] {
    return this.wanted.filter(({ key }) => !this.outcomes.has(key));
  }

  /** Whether it has failed in the sense of its `stopAt`. */
  get hasFailed(): boolean {
    const { stopAt } = this.run;
    return (
      stopAt !== undefined &&
      (this.whole !== undefined || stopAt.some((key) => this.outcomes.get(key)?.status === "failed"))
    );
  }

  get isDone(): boolean {
    return this.whole !== undefined || this.hasFailed || (this.hasEnded && this.waiting.length === 0);
  }

  /** The milliseconds of the slowest test that passed. */
  get slowest(): number {
    const passed = [...this.outcomes.values()].filter(({ status }) => status === "passed");
    return Math.max(0, ...passed.map(({ milliseconds = 0 }) => milliseconds));
  }

  failWhole(outcome: Outcome): void {
    this.whole = outcome;
    this.outcomes.clear();
  }

  /** Keeps the first failure of a test. */
  fail(key: string, outcome: Outcome): void {
    if (this.outcomes.get(key)?.status !== "failed") this.outcomes.set(key, outcome);
  }

  /** For an error outside the tests, with which the project's own run would fail. It costs the test that ran last. */
  failLatest(outcome: Outcome, name?: string): void {
    const ran = this.wanted.filter(({ key }) => this.outcomes.get(key)?.status.match(/passed|failed/));
    const test =
      ran.findLast(({ key, path }) => key === name || path.at(-1) === name) ?? ran.at(-1) ?? this.wanted[0];
    if (!test) return;
    this.fail(test.key, outcome);
    // Mocha gives up after such an error, so a restart must leave the test out.
    this.fatal.add(test.key);
  }

  get report(): FileReport {
    const { tests, whole, work } = this;
    const withWork = (outcome: Outcome): Outcome => (work ? { ...outcome, work } : outcome);
    const outcomes = [...this.outcomes].map(([key, outcome]) => [key, withWork(outcome)] as const);
    return { tests, outcomes: Object.fromEntries(outcomes), whole: whole && withWork(whole) };
  }
}
