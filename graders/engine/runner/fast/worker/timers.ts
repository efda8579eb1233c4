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

interface Timer {
  timeout: NodeJS.Timeout;
  /** By the grader's clock. */
  due: number;
  fire(): void;
}

/** Real timers behind handles of our own, so that none of Node's objects is handed out and none fires in a later test. */
export class Timers {
  /** Timers are held back while the runner itself waits, since it would be chance whether one fired then. */
  isPaused: boolean = false;
  readonly #pending: Map<number, Timer> = new Map();
  #nextId: number = 1;

  constructor(private readonly clock: Clock) {}

  /** The id of the next timer, for `stopFrom`. */
  get mark(): number {
    return this.#nextId;
  }

  /** Gives the ids of the timers that it has stopped. Only `fireFirst` can still fire them. */
  stopFrom(mark: number): number[] {
    const ids = [...this.#pending.keys()].filter((id) => id >= mark);
    for (const id of ids) clearTimeout(this.#pending.get(id)?.timeout);
    return ids;
  }

  /** Fires at once the one of these timers that is due first, and says whether there was one. */
  fireFirst(ids: readonly number[]): boolean {
    const [first] = ids.flatMap((id) => this.#pending.get(id) ?? []).sort((a, b) => a.due - b.due);
    first?.fire();
    return first !== undefined;
  }

  reset(): void {
    this.stopFrom(0);
    this.#pending.clear();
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
    const onTime = (): void => void (this.isPaused ? timer.timeout.refresh() : timer.fire());
    const timer: Timer = {
      timeout: repeats ? setInterval(onTime, wait) : setTimeout(onTime, wait),
      due: this.clock.elapsed + wait,
      fire: () => {
        if (!repeats) this.#pending.delete(id);
        this.clock.advanceTo(timer.due);
        timer.due += wait;
        run();
      },
    };
    this.#pending.set(id, timer);
    return timerHandle(id);
  }

  #cancel(id: number): void {
    clearTimeout(this.#pending.get(id)?.timeout);
    this.#pending.delete(id);
  }
}
