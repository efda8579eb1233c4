import type { Shortcuts } from "./runner.js";

/** Decides which test files still need to run, from those that have failed. */
export class ShortcutTracker {
  readonly #groups: Set<string | undefined> = new Set();
  readonly #names: Set<string | undefined> = new Set();

  ended({ group, name }: Shortcuts): void {
    this.#groups.add(group);
    this.#names.add(name);
  }

  isSettled({ group }: Shortcuts): boolean {
    return group !== undefined && this.#groups.has(group);
  }

  hasCause({ confirms }: Shortcuts): boolean {
    return confirms === undefined || this.#names.has(confirms);
  }
}
