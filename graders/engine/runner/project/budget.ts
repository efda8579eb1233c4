import type { TestCost } from "../../model/material.js";
import type { Runaway } from "../../model/outcome.js";
import type { Limits } from "../../model/rubric.js";
import type { Kill } from "../runner.js";
import type { Allowance } from "./protocol.js";

/** A test may take 200 times as long as on the reference, but beyond a share of `runawaySeconds` only 20 times. */
const TIME = { factor: 200, share: 1 / 6, leastFactor: 20 };
/** Until stopped tests have used this share of `runawaySeconds`, every test gets its whole allowance. */
const SPARE_SHARE = 1 / 15;
const SHORT = { share: 1 / 25, factor: 4 };
/** A mutant is as fast as the reference unless it loops. */
const MUTANT = { leastSeconds: 1, factor: 20 };
/** The reference has no cost to go by yet, and it is the instructor's own. */
const REFERENCE_SECONDS = 60;
const RESTART_SECONDS = 1;

/** Counts what a submission's stopped tests have cost, and works out how long its tests may take. */
export class Budget {
  /** Those of the present request. */
  readonly kills: Kill[] = [];

  constructor(
    private readonly limits: Limits,
    private readonly earlierKills: readonly Kill[] = [],
  ) {}

  get isSpent(): boolean {
    return this.#usedSeconds >= this.limits.runawaySeconds;
  }

  get shortensTime(): boolean {
    return this.#usedSeconds >= this.limits.runawaySeconds * SPARE_SHARE;
  }

  /** Whether the submission's code is known to run away, so that its loops should have probes from the start. */
  get hasStopped(): boolean {
    return [...this.earlierKills, ...this.kills].some(({ blamed }) => blamed);
  }

  allowanceFor({ milliseconds = 0 }: Partial<TestCost>, code: "student" | "reference" | "mutant"): Allowance {
    const { testSeconds, runawaySeconds } = this.limits;
    const cost = milliseconds / 1000;
    const forCost = Math.max(
      Math.min(cost * TIME.factor, runawaySeconds * TIME.share),
      cost * TIME.leastFactor,
    );
    const seconds = {
      student: Math.max(testSeconds, forCost),
      reference: Math.max(testSeconds, REFERENCE_SECONDS),
      mutant: cost > 0 ? Math.max(MUTANT.leastSeconds, cost * MUTANT.factor) : testSeconds,
    }[code];
    const shortSeconds = Math.max(testSeconds * SHORT.share, cost * SHORT.factor);
    return { seconds, shortSeconds: code === "student" ? shortSeconds : seconds };
  }

  /** The price is fixed, so that a busy machine changes nothing. */
  charge(
    limit: Runaway["limit"],
    allowedSeconds: number,
    how: { isBlamed: boolean; restarts: boolean },
  ): void {
    const lost = limit === "cpu" || limit === "clock" ? allowedSeconds : 1;
    const blamed = limit === "memory" ? "memory" : "time";
    this.kills.push({
      seconds: lost + (how.restarts ? RESTART_SECONDS : 0),
      blamed: how.isBlamed ? blamed : undefined,
    });
  }

  get #usedSeconds(): number {
    return [...this.earlierKills, ...this.kills].reduce((sum, { seconds }) => sum + seconds, 0);
  }
}
