import type { TestCost } from "../../model/material.js";
import type { Runaway } from "../../model/outcome.js";
import type { Limits } from "../../model/rubric.js";
import type { Kill, TestFileRun } from "../runner.js";
import type { Allowance } from "./protocol.js";

/** A test may take this many times the reference's steps, since honest code can be far less efficient. */
const STEPS_FACTOR = 1000;
const SUSPECT_STEPS = { least: 50_000, factor: 5 };
const TIME_FACTOR = 200;
/** The share of the time limit that is left after 0, 1, 2, … kills, since many tests usually reach the same runaway. */
const SHARES = [1, 1, 0.3, 0.3, 0.3, 0.1];
const RESTART_SECONDS = 0.4;
const FILLING_MEMORY_SECONDS = 1;
/** By the wall clock, a submission may last this many times its runaway budget. */
const WHOLE_FACTOR = 2;

/** The wall-clock time by which all runs of one submission must end. Runs that overlap do not use it up faster. */
export class Deadline {
  #at: number;

  constructor({ runawaySeconds }: Limits) {
    this.#at = performance.now() + Math.max(60, runawaySeconds * WHOLE_FACTOR) * 1000;
  }

  get secondsLeft(): number {
    return (this.#at - performance.now()) / 1000;
  }

  /** Adds the time that tests which are slow on the reference may need. */
  extendFor(files: readonly TestFileRun[]): void {
    for (const { milliseconds = 0 } of files.flatMap(({ tests = {} }) => Object.values(tests)))
      this.#at += milliseconds * TIME_FACTOR;
  }
}

/** Counts a submission's kills, and works out from them how long its next tests may take. */
export class RunawayBudget {
  /** Those of the present request. */
  readonly kills: Kill[] = [];

  constructor(
    private readonly limits: Limits,
    private readonly earlierKills: readonly Kill[],
  ) {}

  get isSpent(): boolean {
    return this.#all.reduce((sum, { seconds }) => sum + seconds, 0) >= this.limits.runawaySeconds;
  }

  allowanceFor({ steps = 0, milliseconds = 0 }: Partial<TestCost> = {}): Allowance {
    const timeOuts = this.#all.filter(({ blamed }) => blamed === "time").length;
    const share = SHARES[Math.min(timeOuts, SHARES.length - 1)] ?? 1;
    return {
      steps: Math.max(steps * STEPS_FACTOR, this.limits.steps),
      suspectSteps: Math.max(steps * SUSPECT_STEPS.factor, SUSPECT_STEPS.least),
      seconds: Math.max((milliseconds / 1000) * TIME_FACTOR, this.limits.testSeconds) * share,
    };
  }

  /** Whether a kill for this reason may be the fault of the tests that ran before it in the same worker. */
  isDoubtful(limit: Runaway["limit"]): boolean {
    return limit === "crash" || (limit === "memory" && !this.#all.some(({ blamed }) => blamed === "memory"));
  }

  charge(limit: Runaway["limit"], allowedSeconds: number, isBlamed: boolean): void {
    const lost = limit === "cpu" || limit === "clock" ? allowedSeconds : FILLING_MEMORY_SECONDS;
    const blamed = limit === "memory" ? "memory" : "time";
    this.kills.push({ seconds: RESTART_SECONDS + lost, blamed: isBlamed ? blamed : undefined });
  }

  get #all(): Kill[] {
    return [...this.earlierKills, ...this.kills];
  }
}
