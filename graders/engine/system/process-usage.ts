import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";

export interface Usage {
  megabytes: number;
  /** Processor time so far, and whether the process is asleep. Only Linux reports these cheaply. */
  processor?: { seconds: number; isWaiting: boolean };
}

const run = promisify(execFile);
const TICKS_PER_SECOND = 100;

/** How often `readUsage` may be called. Except on Linux, each call starts a process. */
export const USAGE_MILLISECONDS: number = process.platform === "linux" ? 40 : 500;

function linuxUsage(pid: number): Usage {
  // Only the main thread counts, since the garbage collector's threads use more time on more cores.
  const [state, ...fields] =
    readFileSync(`/proc/${pid}/task/${pid}/stat`, "utf8").split(") ").at(-1)?.split(" ") ?? [];
  const kilobytes = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1];
  const seconds = (Number(fields[10]) + Number(fields[11])) / TICKS_PER_SECOND;
  return { megabytes: Number(kilobytes ?? 0) / 1024, processor: { seconds, isWaiting: state === "S" } };
}

async function kilobytesElsewhere(pid: number): Promise<number> {
  if (process.platform !== "win32")
    return Number((await run("/bin/ps", ["-o", "rss=", "-p", String(pid)])).stdout);
  const tasklist = path.join(process.env.SystemRoot ?? "C:\\Windows", "System32", "tasklist.exe");
  const { stdout } = await run(tasklist, ["/fi", `PID eq ${pid}`, "/fo", "csv", "/nh"], {
    windowsHide: true,
  });
  // The last column reads "123,456 K", with the separator of the user's language.
  return Number(/"([^"]*)"\s*$/.exec(stdout)?.[1]?.replace(/\D/g, "") ?? 0);
}

/** Undefined if the process has gone, or the system does not say. */
export async function readUsage(pid: number): Promise<Usage | undefined> {
  try {
    return process.platform === "linux"
      ? linuxUsage(pid)
      : { megabytes: (await kilobytesElsewhere(pid)) / 1024 };
  } catch {
    return undefined;
  }
}
