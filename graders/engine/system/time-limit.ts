import { readUsage } from "./process-usage.js";

const LOOK_MILLISECONDS = 500;

/**
 * Calls `onOverrun` once a process has worked for `seconds`. Where the system tells processor time, a process
 * that a busy machine starves is given longer; `byTheClock` says that it does not. Returns the way to call it off.
 */
export function limitTime(
  pid: number | undefined,
  seconds: number,
  onOverrun: (byTheClock: boolean) => void,
): () => void {
  const processorOf = async (): Promise<{ seconds: number; isWaiting: boolean } | undefined> =>
    pid === undefined || process.platform !== "linux" ? undefined : (await readUsage(pid))?.processor;
  const atStart = processorOf();
  let looksAtRest = 0;
  let timer: NodeJS.Timeout | undefined = setTimeout(() => void look(), seconds * 1000);

  async function look(): Promise<void> {
    const [before, now] = await Promise.all([atStart, processorOf()]);
    if (timer === undefined) return;
    looksAtRest = now?.isWaiting ? looksAtRest + 1 : 0;
    if (!before || !now || looksAtRest > 4) onOverrun(true);
    else if (now.seconds - before.seconds >= seconds) onOverrun(false);
    else timer = setTimeout(() => void look(), LOOK_MILLISECONDS);
  }

  return () => {
    clearTimeout(timer);
    timer = undefined;
  };
}
