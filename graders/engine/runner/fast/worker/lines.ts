import type { Lines } from "../../../model/outcome.js";

/** Notes which lines of the source have run. `host/mark-lines.ts` writes the calls. */
export class LineTracker {
  /** Compiled code looks here first, so that a line costs a call only the first time that it runs. */
  seen: Uint8Array = new Uint8Array(1024);
  #lines: Map<string, number[]> = new Map();

  reach(slot: number, file: string, line: number): void {
    if (slot >= this.seen.length) {
      const larger = new Uint8Array(slot * 2);
      larger.set(this.seen);
      this.seen = larger;
    }
    this.seen[slot] = 1;
    if (!this.#lines.get(file)?.push(line)) this.#lines.set(file, [line]);
  }

  /** The lines since the last call, each once, in the order in which they first ran. */
  take(): Lines {
    const lines = Object.fromEntries(this.#lines);
    this.#lines = new Map();
    this.seen.fill(0);
    return lines;
  }
}
