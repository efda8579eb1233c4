import { onExit } from "signal-exit";

// Node ignores this signal, so a write past the limit on file size fails with an error that we explain.
// Without a listener of ours, signal-exit would end the process instead.
process.on("SIGXFSZ", () => undefined);

/** Runs `cleanUp` before a signal or an uncaught error ends this process. Returns a function that cancels it. */
export function onInterrupt(cleanUp: () => void): () => void {
  return onExit(() => void cleanUp());
}
