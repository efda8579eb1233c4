import type { TestFileRun } from "./protocol.js";

/** Decides which file runs of a run are still needed, from those that have ended at a failure. */
export class ShortcutTracker {
  readonly #groups: Set<string | undefined> = new Set();
  readonly #names: Set<string | undefined> = new Set();

  ended({ group, name }: TestFileRun): void {
    this.#groups.add(group);
    this.#names.add(name);
  }

  isSettled({ group }: TestFileRun): boolean {
    return group !== undefined && this.#groups.has(group);
  }

  hasCause({ confirms }: TestFileRun): boolean {
    return confirms === undefined || this.#names.has(confirms);
  }
}
