import type { Allowance, Runaway } from "../protocol.js";

/** Steps watched at a checkpoint, to see which loop has been turning longest. */
const WATCHED_STEPS = 10_000;
/** A loop that has run away before is stopped early once one run of it has turned this often. */
const SUSPECT_TURNS = 2000;

/** Counts the loop turns and calls of compiled code, which makes time-outs quick and equal on every machine. */
export class Meter {
  /** Compiled code counts this down, and calls `spent` while it is below zero. */
  fuel: number = 0;
  /** Sticky, because code can catch the error. */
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
    const isRepeat =
      longest !== undefined && longest.turns >= SUSPECT_TURNS && this.suspects.has(longest.loop);
    if (!isRepeat && this.steps < this.#allowance.steps) return this.#grant();
    this.runaway = { limit: "steps", loop: longest?.loop };
    if (longest) this.suspects.add(longest.loop);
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
