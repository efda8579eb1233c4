import type { Slot } from "./protocol.js";

/** Decides which slots of a run are still needed, from those that have ended at a failure. */
export class SlotChoice {
  readonly #groups: Set<string | undefined> = new Set();
  readonly #names: Set<string | undefined> = new Set();

  ended({ group, name }: Slot): void {
    this.#groups.add(group);
    this.#names.add(name);
  }

  isSettled({ group }: Slot): boolean {
    return group !== undefined && this.#groups.has(group);
  }

  hasCause({ confirms }: Slot): boolean {
    return confirms === undefined || this.#names.has(confirms);
  }
}
