import type { TestCost } from "../../model/material.js";
import type { Runaway } from "../../model/outcome.js";
import type { Limits } from "../../model/rubric.js";
import type { Kill, TestFileRun } from "../runner.js";
import type { Allowance } from "./protocol.js";

/** A test may take this many times the reference's steps, since honest code can be far less efficient. */
const STEPS_FACTOR = 1000;
const SUSPECT_STEPS = { least: 50_000, factor: 5 };
const TIME_FACTOR = 200;
/** A test gets the time that its steps need at this pace, up to a share of `runawaySeconds`. */
const STEP_TIME = { seconds: 1e-8, mostShare: 1 / 3 };
/** Until stopped tests have used this share of `runawaySeconds`, every test gets its whole allowance. */
const SPARE_SHARE = 1 / 15;
/** After that, code that has been killed for its time gets this share, since many tests usually reach the same runaway. */
const SHORTENED_SHARE = 0.1;
const RESTART_SECONDS = 0.4;
const FILLING_MEMORY_SECONDS = 1;
/** By the wall clock, a submission may last this many times its runaway budget. */
const WHOLE_FACTOR = 2;

/** The time that follows from a test's cost on the reference. */
function secondsFor({ steps = 0, milliseconds = 0 }: Partial<TestCost>, { runawaySeconds }: Limits): number {
  const forSteps = Math.min(steps * STEPS_FACTOR * STEP_TIME.seconds, runawaySeconds * STEP_TIME.mostShare);
  return Math.max((milliseconds / 1000) * TIME_FACTOR, forSteps);
}

/** The wall-clock time by which all runs of one submission must end. Runs that overlap do not use it up faster. */
export class Deadline {
  #at: number;

  constructor(private readonly limits: Limits) {
    this.#at = performance.now() + Math.max(60, limits.runawaySeconds * WHOLE_FACTOR) * 1000;
  }

  get secondsLeft(): number {
    return (this.#at - performance.now()) / 1000;
  }

  /** Adds the time that tests which are slow on the reference may need. */
  extendFor(files: readonly TestFileRun[]): void {
    for (const cost of files.flatMap(({ tests = {} }) => Object.values(tests)))
      this.#at += secondsFor(cost, this.limits) * 1000;
  }
}

/** Counts what a submission's stopped tests have cost, and works out from that how long its next tests may take. */
export class RunawayBudget {
  /** Those of the present request. */
  readonly kills: Kill[] = [];
  #stoppedSeconds: number = 0;

  constructor(
    private readonly limits: Limits,
    private readonly earlierKills: readonly Kill[],
  ) {}

  get isSpent(): boolean {
    return this.#killedSeconds >= this.limits.runawaySeconds;
  }

  /** While this is above zero, no shortcut is taken, so what one test did cannot change the verdict of another. */
  get spareSeconds(): number {
    return this.limits.runawaySeconds * SPARE_SHARE - this.#killedSeconds - this.#stoppedSeconds;
  }

  get shortensTime(): boolean {
    return this.spareSeconds <= 0 && this.#all.some(({ blamed }) => blamed === "time");
  }

  allowanceFor(cost: Partial<TestCost> = {}): Allowance {
    const { steps = 0 } = cost;
    const share = this.shortensTime ? SHORTENED_SHARE : 1;
    return {
      steps: Math.max(steps * STEPS_FACTOR, this.limits.steps),
      suspectSteps: Math.max(steps * SUSPECT_STEPS.factor, SUSPECT_STEPS.least),
      seconds: Math.max(secondsFor(cost, this.limits), this.limits.testSeconds) * share,
      spareSeconds: this.spareSeconds,
    };
  }

  /** Whether there is time to run a killed test once more, alone. The first to fill the memory always gets that. */
  mayRetry(limit: Runaway["limit"]): boolean {
    return limit === "crash" || this.spareSeconds > 0 || !this.#all.some(({ blamed }) => blamed === "memory");
  }

  /** For a test that the count of its steps stopped. */
  chargeStop(seconds: number): void {
    this.#stoppedSeconds += seconds;
  }

  charge(limit: Runaway["limit"], allowedSeconds: number, isBlamed: boolean): void {
    const lost = limit === "cpu" || limit === "clock" ? allowedSeconds : FILLING_MEMORY_SECONDS;
    const blamed = limit === "memory" ? "memory" : "time";
    this.kills.push({ seconds: RESTART_SECONDS + lost, blamed: isBlamed ? blamed : undefined });
  }

  get #killedSeconds(): number {
    return this.#all.reduce((sum, { seconds }) => sum + seconds, 0);
  }

  get #all(): Kill[] {
    return [...this.earlierKills, ...this.kills];
  }
}
