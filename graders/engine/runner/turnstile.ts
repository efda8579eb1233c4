/** Lets any number of runs go on together, or one alone. Runs start in the order in which they came. */
export class Turnstile {
  readonly #running: Set<Promise<unknown>> = new Set();
  #lastAlone: Promise<unknown> = Promise.resolve();

  together<Value>(run: () => Promise<Value>): Promise<Value> {
    const result = this.#lastAlone.then(run);
    const ended: Promise<unknown> = Promise.allSettled([result]).then(() => this.#running.delete(ended));
    this.#running.add(ended);
    return result;
  }

  alone<Value>(run: () => Promise<Value>): Promise<Value> {
    const result = Promise.all([this.#lastAlone, ...this.#running]).then(run);
    this.#lastAlone = Promise.allSettled([result]).then(() => undefined);
    return result;
  }
}
