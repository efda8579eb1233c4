import { readdirSync, statSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const POLL_MILLISECONDS = 100;
const DEEPEST_FOLDER = 12;

function stateOf(place: string, isWatched: (file: string) => boolean, depth: number = 0): string {
  try {
    const entries = readdirSync(place, { withFileTypes: true }).map((entry) => {
      const full = path.join(place, entry.name);
      if (entry.name.startsWith(".") || entry.name === "node_modules") return "";
      if (entry.isDirectory()) return depth < DEEPEST_FOLDER ? stateOf(full, isWatched, depth + 1) : "";
      const stats = isWatched(full) ? statSync(full, { throwIfNoEntry: false }) : undefined;
      return stats ? `${full} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}\n` : "";
    });
    return entries.join("");
  } catch {
    // An editor or Git is replacing the folder.
    return "";
  }
}

/**
 * Calls `run` at once, and then after each change, also one made while it was running. It never ends.
 * It polls, since file events go missing on synced and network folders and in WSL.
 */
export async function watchFiles(
  folder: string,
  isWatched: (file: string) => boolean,
  run: () => Promise<void>,
): Promise<never> {
  let seen: string | undefined;
  for (;;) {
    const state = stateOf(folder, isWatched);
    if (state !== seen) await run();
    seen = state;
    await sleep(POLL_MILLISECONDS);
  }
}
