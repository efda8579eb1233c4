import { readUsage } from "./process-usage.js";

const POLL_MILLISECONDS = 500;

/**
 * Calls `onOverrun` once a process has used `seconds` of processor time, and returns a function that cancels this.
 * If processor time is unknown, or the process stays asleep, the wall clock decides and `byTheClock` is true.
 */
export function limitTime(
  pid: number | undefined,
  seconds: number,
  onOverrun: (byTheClock: boolean) => void,
): () => void {
  const processorOf = async (): Promise<{ seconds: number; isWaiting: boolean } | undefined> =>
    pid === undefined || process.platform !== "linux" ? undefined : (await readUsage(pid))?.processor;
  const atStart = processorOf();
  let pollsAsleep = 0;
  let timer: NodeJS.Timeout | undefined = setTimeout(() => void poll(), seconds * 1000);

  async function poll(): Promise<void> {
    const [before, now] = await Promise.all([atStart, processorOf()]);
    if (timer === undefined) return;
    pollsAsleep = now?.isWaiting ? pollsAsleep + 1 : 0;
    if (!before || !now || pollsAsleep > 4) onOverrun(true);
    else if (now.seconds - before.seconds >= seconds) onOverrun(false);
    else timer = setTimeout(() => void poll(), POLL_MILLISECONDS);
  }

  return () => {
    clearTimeout(timer);
    timer = undefined;
  };
}
