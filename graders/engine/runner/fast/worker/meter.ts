import { isSourcePath } from "../../../model/files.js";
import type { Runaway } from "../../../model/outcome.js";
import { ANY_LOOP, type Allowance } from "../protocol.js";

/** Steps watched at a checkpoint, to see which loop has been turning longest. */
const WATCHED_STEPS = 10_000;
/** With no spare time left, a loop that has run away before is stopped once one run of it has turned this often. */
const SUSPECT_TURNS = 2000;
/** So is any other loop at this count, in code that has filled its memory or has several endless loops. */
const ANY_LOOP_TURNS = 200_000;
/** The reference's steps are no fault of a test, so a test on it is stopped only once a loop of its own has turned this often. */
const OWN_LOOP_TURNS = 100_000;

export interface MeterHooks {
  stopSignal: () => Error;
  /** The processor time used since the last `refuel`. */
  secondsUsed: () => number;
  onStop: (seconds: number) => void;
}

/** Counts the loop turns and calls of compiled code, which makes time-outs quick and equal on every machine. */
export class Meter {
  /** Compiled code counts this down, and calls `spent` while it is below zero. */
  fuel: number = 0;
  /** It stays set until the next test, because the code can catch the error that stops it. */
  runaway: Runaway | undefined;
  #allowance: Allowance = { steps: 0, suspectSteps: 0, seconds: 0, spareSeconds: 0 };
  #granted: number = 0;
  #longest: { loop: string; turns: number } | undefined;
  #stoppedSeconds: number = 0;

  constructor(
    private readonly suspects: Set<string>,
    private readonly hooks: MeterHooks,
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
    if (this.runaway) throw this.hooks.stopSignal();
    if (loop !== undefined && turns > (this.#longest?.turns ?? 0)) this.#longest = { loop, turns };
    if (this.fuel > -WATCHED_STEPS) return;

    const isWithin = this.steps < this.#allowance.steps;
    if (this.#isExempt() || (isWithin && !this.#isRepeat())) return this.#grant();
    this.runaway = { limit: "steps", ...this.#longest, early: isWithin || undefined };
    if (this.#longest) this.suspects.add(this.#longest.loop);
    if (this.suspects.size > 1) this.suspects.add(ANY_LOOP);
    const seconds = this.hooks.secondsUsed();
    this.#stoppedSeconds += seconds;
    this.hooks.onStop(seconds);
    throw this.hooks.stopSignal();
  }

  #mayStopEarly(): boolean {
    return this.suspects.size > 0 && this.#stoppedSeconds >= this.#allowance.spareSeconds;
  }

  #isExempt(): boolean {
    const { loop = "", turns = 0 } = this.#longest ?? {};
    return (
      this.#allowance.onReference === true &&
      (isSourcePath(loop.replace(/:\d+$/, "")) || turns < OWN_LOOP_TURNS)
    );
  }

  #isRepeat(): boolean {
    const longest = this.#longest;
    if (!longest || !this.#mayStopEarly()) return false;
    const limit = (suspect: string, most: number): number => (this.suspects.has(suspect) ? most : Infinity);
    return longest.turns >= Math.min(limit(longest.loop, SUSPECT_TURNS), limit(ANY_LOOP, ANY_LOOP_TURNS));
  }

  #grant(): void {
    const { steps, suspectSteps } = this.#allowance;
    const used = this.steps;
    // Kept a small integer, which V8 counts down fastest.
    this.fuel = Math.min(used < steps ? steps - used : steps, this.#mayStopEarly() ? suspectSteps : 1e9);
    this.#granted = used + this.fuel;
    this.#longest = undefined;
  }
}
