const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const cleanUps = new Set<() => void>();

function listen(shouldListen: boolean): void {
  for (const signal of SIGNALS) {
    process.off(signal, interrupted);
    if (shouldListen) process.on(signal, interrupted);
  }
}

function interrupted(signal: NodeJS.Signals): void {
  // A program with a handler of its own decides for itself whether to end.
  if (process.listenerCount(signal) > 1) return;
  for (const cleanUp of cleanUps) cleanUp();
  listen(false);
  process.kill(process.pid, signal);
}

/** Runs `cleanUp` before Ctrl+C or a polite kill ends this process. Returns the function that calls it off. */
export function onInterrupt(cleanUp: () => void): () => void {
  cleanUps.add(cleanUp);
  listen(true);
  return () => {
    cleanUps.delete(cleanUp);
    listen(cleanUps.size > 0);
  };
}
