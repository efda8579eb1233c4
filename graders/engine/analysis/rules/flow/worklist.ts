/** The analysis gives up after this many steps. A submission of 400 lines needs about 10,000. */
const MOST_STEPS = 1_000_000;

export class StepLimitError extends Error {}

/** Runs the analysis from a queue, so that no chain of calls or assignments can overflow the stack. */
export class Worklist {
  readonly #tasks: (() => void)[] = [];
  readonly #idleTasks: (() => void)[] = [];
  #steps: number = 0;

  spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > MOST_STEPS) throw new StepLimitError();
  }

  add(task: () => void): void {
    this.spend(1);
    this.#tasks.push(task);
  }

  /** Queues a fallback, which runs only after all ordinary tasks are done. */
  whenIdle(task: () => void): void {
    this.#idleTasks.push(task);
  }

  finish(): void {
    // This throws again if an earlier rule has already passed the limit.
    this.spend(0);
    this.#drain();
    for (const task of this.#idleTasks) {
      task();
      this.#drain();
    }
    this.#idleTasks.length = 0;
  }

  #drain(): void {
    for (const task of this.#tasks) task();
    this.#tasks.length = 0;
  }
}
