import type { Clock } from "./clock.js";

type Callback = (...values: unknown[]) => unknown;
type Schedule = (callback: Callback, delay?: number, ...values: unknown[]) => number;
type Cancel = (id: unknown) => void;

export interface TimerFunctions {
  setTimeout: Schedule;
  setInterval: Schedule;
  clearTimeout: Cancel;
  clearInterval: Cancel;
}

/** Real timers behind plain numbers, so that none of Node's objects is handed out and none outlives its test. */
export class Timers {
  readonly #pending: Map<number, NodeJS.Timeout> = new Map();
  #nextId: number = 1;

  constructor(private readonly clock: Clock) {}

  /** The id of the next timer, for `cancelFrom`. */
  get mark(): number {
    return this.#nextId;
  }

  cancelFrom(mark: number): void {
    for (const id of this.#pending.keys()) if (id >= mark) this.#cancel(id);
  }

  reset(): void {
    this.cancelFrom(0);
    this.#nextId = 1;
  }

  newFunctions(): TimerFunctions {
    return {
      setTimeout: (callback, delay, ...values) => this.#schedule(false, () => callback(...values), delay),
      setInterval: (callback, delay, ...values) => this.#schedule(true, () => callback(...values), delay),
      clearTimeout: (id) => this.#cancel(Number(id)),
      clearInterval: (id) => this.#cancel(Number(id)),
    };
  }

  #schedule(repeats: boolean, run: () => unknown, delay: unknown): number {
    const id = this.#nextId++;
    const wait = Math.max(0, Number(delay) || 0);
    let due = this.clock.elapsed;
    const fire = (): void => {
      if (!repeats) this.#pending.delete(id);
      this.clock.advanceTo((due += wait));
      run();
    };
    this.#pending.set(id, repeats ? setInterval(fire, wait) : setTimeout(fire, wait));
    return id;
  }

  #cancel(id: number): void {
    clearTimeout(this.#pending.get(id));
    this.#pending.delete(id);
  }
}
