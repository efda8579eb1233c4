import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, rm, stat, utimes, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "../model/errors.js";

const HEARTBEAT_MILLISECONDS = 1000;
const STALE_MILLISECONDS = 30_000;
const RETRY_MILLISECONDS = 200;
const HOST = hostname().replace(/[^\w-]/g, "-");

export interface Lock {
  /** False once another process has taken the folder, as it does when this one is suspended for too long. */
  isHeld: () => boolean;
  release: () => Promise<void>;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** A process id may have been reused, or belong to another machine, so the claim's heartbeat is checked too. */
async function isLive(claim: string): Promise<boolean> {
  const [pid, host] = path.basename(claim).split(".");
  if (host === HOST && !isRunning(Number(pid))) return false;
  const touched = await stat(claim).catch(() => undefined);
  return touched !== undefined && Date.now() - touched.mtimeMs < STALE_MILLISECONDS;
}

async function hasRival(claim: string): Promise<boolean> {
  const folder = path.dirname(claim);
  for (const name of await readdir(folder)) {
    if (name === path.basename(claim)) continue;
    if (await isLive(path.join(folder, name))) return true;
    await rm(path.join(folder, name), { force: true });
  }
  return false;
}

/**
 * Waits until no other process holds `folder`.
 * Each process leaves a claim and then looks for others, so two never both hold the lock, even after a kill.
 */
export async function lockFolder(
  folder: string,
  onWait: () => void,
  retryMilliseconds: number = RETRY_MILLISECONDS,
): Promise<Lock> {
  const claim = path.join(folder, `${process.pid}.${HOST}.${randomUUID()}`);
  await mkdir(folder, { recursive: true });
  for (let attempt = 0; ; attempt++) {
    await writeFile(claim, "");
    if (!(await hasRival(claim))) break;
    await rm(claim, { force: true });
    if (attempt === 0) onWait();
    await sleep(retryMilliseconds * (0.5 + Math.random()));
  }
  const beat = (): void => void utimes(claim, new Date(), new Date()).catch(() => undefined);
  const heartbeat = setInterval(beat, HEARTBEAT_MILLISECONDS).unref();
  return {
    // Whoever takes the folder over first removes this claim, and the heartbeat cannot bring it back.
    isHeld: () => existsSync(claim),
    release: async () => {
      clearInterval(heartbeat);
      await rm(claim, { force: true });
    },
  };
}
