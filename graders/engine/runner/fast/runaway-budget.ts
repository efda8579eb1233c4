import type { ManifestTest } from "../../model/material.js";
import type { Limits } from "../../model/rubric.js";
import type { Allowance, Runaway } from "./protocol.js";

/** A test may take this many times the reference's steps: honest code can be far less thrifty. */
const STEPS_FACTOR = 1000;
const SUSPECT_STEPS = { least: 50_000, factor: 5 };
const TIME_FACTOR = 200;
/** The share of the time limit that is left after 0, 1, 2, … kills. One runaway is usually reached by many tests. */
const SHARES = [1, 1, 0.3, 0.3, 0.3, 0.1];
const RESTART_SECONDS = 0.4;
const FILLING_MEMORY_SECONDS = 1;
/** All runs of a submission together may last this many times its runaway budget. */
const WHOLE_FACTOR = 2;

/** What a test may use, given what the reference needed. */
export function allowanceFrom({ steps, milliseconds }: ManifestTest): Allowance {
  return {
    steps: steps * STEPS_FACTOR,
    suspectSteps: steps * SUSPECT_STEPS.factor,
    seconds: (milliseconds / 1000) * TIME_FACTOR,
  };
}

/** One submission's limits. A kill is charged at a fixed price, so that a busy machine changes no result. */
export class RunawayBudget {
  #killSeconds: number;
  #wallSeconds: number;
  #kills: number = 0;
  #hasFilledMemory: boolean = false;

  constructor(
    private readonly limits: Limits,
    referenceSeconds: number,
  ) {
    this.#killSeconds = limits.runawaySeconds;
    this.#wallSeconds = Math.max(60, limits.runawaySeconds * WHOLE_FACTOR) + referenceSeconds * TIME_FACTOR;
  }

  get isSpent(): boolean {
    return this.#killSeconds <= 0 || this.#wallSeconds <= 0;
  }

  get allowance(): Allowance {
    return this.#atLeast({});
  }

  allowancesFor(tests: Record<string, Partial<Allowance>>): Record<string, Allowance> {
    return Object.fromEntries(Object.entries(tests).map(([key, wanted]) => [key, this.#atLeast(wanted)]));
  }

  async timed<Value>(run: (secondsLeft: number) => Promise<Value>): Promise<Value> {
    const began = performance.now();
    const value = await run(this.#wallSeconds);
    this.#wallSeconds -= (performance.now() - began) / 1000;
    return value;
  }

  /** Whether a kill for this reason may be the mutant of the machine, or of the tests before it. */
  isDoubtful(limit: Runaway["limit"]): boolean {
    return limit === "memory" ? !this.#hasFilledMemory : limit !== "cpu";
  }

  charge(limit: Runaway["limit"], allowedSeconds: number): void {
    this.#killSeconds -=
      RESTART_SECONDS + (limit === "cpu" || limit === "clock" ? allowedSeconds : FILLING_MEMORY_SECONDS);
  }

  confirm(limit: Runaway["limit"]): void {
    if (limit === "memory") this.#hasFilledMemory = true;
    else this.#kills++;
  }

  spendAll(): void {
    this.#wallSeconds = 0;
  }

  #atLeast({ steps = 0, suspectSteps = 0, seconds = 0 }: Partial<Allowance>): Allowance {
    const share = SHARES[Math.min(this.#kills, SHARES.length - 1)] ?? 1;
    return {
      steps: Math.max(steps, this.limits.steps),
      suspectSteps: Math.max(suspectSteps, SUSPECT_STEPS.least),
      seconds: Math.max(seconds, this.limits.testSeconds) * share,
    };
  }
}
