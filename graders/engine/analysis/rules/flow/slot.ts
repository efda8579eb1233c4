import type { Value } from "./values.js";

type Listener = (value: Value) => void;

/** A submission of 400 lines needs about 10,000. */
const MOST_STEPS = 1_000_000;

export class TooTangled extends Error {}

/** Runs the analysis from a queue, so that no chain of calls or assignments can overflow the stack. */
export class Agenda {
  readonly #tasks: (() => void)[] = [];
  readonly #lastResorts: (() => void)[] = [];
  #steps: number = 0;

  spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > MOST_STEPS) throw new TooTangled();
  }

  later(task: () => void): void {
    this.spend(1);
    this.#tasks.push(task);
  }

  /** Runs once nothing else is left to learn. */
  asLastResort(task: () => void): void {
    this.#lastResorts.push(task);
  }

  finish(): void {
    // An analysis that has overrun stays refused.
    this.spend(0);
    this.#drain();
    for (const task of this.#lastResorts) {
      task();
      this.#drain();
    }
    this.#lastResorts.length = 0;
  }

  #drain(): void {
    for (const task of this.#tasks) task();
    this.#tasks.length = 0;
  }
}

/** Everything that an expression, a variable or a field may hold. It only ever grows. */
export class Slot {
  #values: Set<Value> | undefined;
  #listeners: Listener[] | undefined;
  #targets: Set<Slot> | undefined;

  constructor(private readonly agenda: Agenda) {}

  get values(): Value[] {
    return [...(this.#values ?? [])];
  }

  has(value: Value): boolean {
    return this.#values?.has(value) ?? false;
  }

  add(value: Value): this {
    if (this.has(value)) return this;
    (this.#values ??= new Set()).add(value);
    if (this.#listeners) for (const listener of this.#listeners) this.agenda.later(() => listener(value));
    return this;
  }

  /** Calls the listener once for each value, present or to come. */
  each(listener: Listener): void {
    (this.#listeners ??= []).push(listener);
    if (this.#values) for (const value of this.#values) this.agenda.later(() => listener(value));
  }

  into(target: Slot): void {
    this.agenda.spend(1);
    if (target === this || this.#targets?.has(target)) return;
    (this.#targets ??= new Set()).add(target);
    this.each((value) => target.add(value));
  }
}
