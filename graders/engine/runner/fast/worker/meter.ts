import { ANY_LOOP, type Allowance } from "../protocol.js";
import type { Runaway } from "../../../model/outcome.js";

/** Steps watched at a checkpoint, to see which loop has been turning longest. */
const WATCHED_STEPS = 10_000;
/** A loop that has run away before is stopped early once one run of it has turned this often. */
const SUSPECT_TURNS = 2000;
/** So is any other loop at this count, in code that has filled its memory or has several endless loops. */
const ANY_LOOP_TURNS = 200_000;

/** Counts the loop turns and calls of compiled code, which makes time-outs quick and equal on every machine. */
export class Meter {
  /** Compiled code counts this down, and calls `spent` while it is below zero. */
  fuel: number = 0;
  /** It stays set until the next test, because the code can catch the error that stops it. */
  runaway: Runaway | undefined;
  #allowance: Allowance = { steps: 0, suspectSteps: 0, seconds: 0 };
  #granted: number = 0;
  #longest: { loop: string; turns: number } | undefined;

  constructor(
    private readonly suspects: Set<string>,
    private readonly stopSignal: () => Error,
  ) {}

  get steps(): number {
    return this.#granted - this.fuel;
  }

  refuel(allowance: Allowance): void {
    this.#allowance = allowance;
    this.runaway = undefined;
    this.#granted = this.fuel = 0;
    this.#grant();
  }

  spent(loop?: string, turns: number = 0): void {
    if (this.runaway) throw this.stopSignal();
    if (loop !== undefined && turns > (this.#longest?.turns ?? 0)) this.#longest = { loop, turns };
    if (this.fuel > -WATCHED_STEPS) return;

    const longest = this.#longest;
    const limit = (suspect: string, most: number): number => (this.suspects.has(suspect) ? most : Infinity);
    const isRepeat =
      longest &&
      longest.turns >= Math.min(limit(longest.loop, SUSPECT_TURNS), limit(ANY_LOOP, ANY_LOOP_TURNS));
    if (!isRepeat && this.steps < this.#allowance.steps) return this.#grant();
    this.runaway = { limit: "steps", loop: longest?.loop };
    if (longest) this.suspects.add(longest.loop);
    if (this.suspects.size > 1) this.suspects.add(ANY_LOOP);
    throw this.stopSignal();
  }

  #grant(): void {
    const { steps, suspectSteps } = this.#allowance;
    const used = this.steps;
    // Kept a small integer, which V8 counts down fastest.
    this.fuel = Math.min(steps - used, this.suspects.size > 0 ? suspectSteps : 1e9);
    this.#granted = used + this.fuel;
    this.#longest = undefined;
  }
}
