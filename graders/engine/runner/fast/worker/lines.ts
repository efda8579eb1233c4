import type { Lines } from "../../../model/outcome.js";

/** Notes which lines of the source have run. `host/mark-lines.ts` writes the calls. */
export class LineTracker {
  #lines: Map<string, Set<number>> = new Map();
  readonly #resets: Set<() => void> = new Set();

  /** A module keeps the answer, and calls again for that line only after its `reset`. */
  reach(reset: () => void, file: string, line: number): true {
    this.#resets.add(reset);
    if (!this.#lines.get(file)?.add(line)) this.#lines.set(file, new Set([line]));
    return true;
  }

  /** The lines since the last call, each once, in the order in which they first ran. */
  take(): Lines {
    const lines = Object.fromEntries([...this.#lines].map(([file, reached]) => [file, [...reached]]));
    this.#lines = new Map();
    for (const reset of this.#resets) reset();
    this.#resets.clear();
    return lines;
  }
}
