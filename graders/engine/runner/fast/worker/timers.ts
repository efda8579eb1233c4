import type { Clock } from "./clock.js";

type Callback = (...values: unknown[]) => unknown;
type Schedule = (callback: Callback, delay?: number, ...values: unknown[]) => TimerHandle;
type Cancel = (id: unknown) => void;

export interface TimerFunctions {
  setTimeout: Schedule;
  setInterval: Schedule;
  clearTimeout: Cancel;
  clearInterval: Cancel;
}

/** Code written for Node calls `unref` on a timer, and code written for a browser takes it for a number. */
export interface TimerHandle {
  ref(): TimerHandle;
  unref(): TimerHandle;
  hasRef(): boolean;
  [Symbol.toPrimitive](): number;
}

export function timerHandle(id: number): TimerHandle {
  const handle: TimerHandle = {
    ref: () => handle,
    unref: () => handle,
    hasRef: () => true,
    [Symbol.toPrimitive]: () => id,
  };
  return handle;
}

/** Real timers behind handles of our own, so that none of Node's objects is handed out and none outlives its test. */
export class Timers {
  /** Timers are held back while the runner itself waits, since it would be chance whether one fired then. */
  isPaused: boolean = false;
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

  #schedule(repeats: boolean, run: () => unknown, delay: unknown): TimerHandle {
    const id = this.#nextId++;
    const wait = Math.max(0, Number(delay) || 0);
    let due = this.clock.elapsed;
    const fire = (): void => {
      if (this.isPaused) return void this.#pending.get(id)?.refresh();
      if (!repeats) this.#pending.delete(id);
      this.clock.advanceTo((due += wait));
      run();
    };
    this.#pending.set(id, repeats ? setInterval(fire, wait) : setTimeout(fire, wait));
    return timerHandle(id);
  }

  #cancel(id: number): void {
    clearTimeout(this.#pending.get(id));
    this.#pending.delete(id);
  }
}
