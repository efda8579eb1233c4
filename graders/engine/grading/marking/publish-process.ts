// Rewrites the grades and pages of the out folder that it is started with, after each message from a marking session.
// It outlives a session that is killed, so the files catch up with every decision that was acknowledged.
import { setTimeout as sleep } from "node:timers/promises";
import { OutFolder } from "../../gradebook/out-folder.js";
import { messageOf } from "../../model/errors.js";
import { publishClass } from "../class/publisher.js";

/** Markers decide in bursts, and one pass serves a whole burst. */
const PAUSE_MILLISECONDS = 150;

const root = process.argv[2] ?? "";
let isWanted = false;
let isRunning = false;

async function run(): Promise<void> {
  isWanted = true;
  if (isRunning) return;
  isRunning = true;
  while (isWanted) {
    await sleep(PAUSE_MILLISECONDS);
    isWanted = false;
    const out = new OutFolder(root);
    const news = await publishClass(out, () => undefined).then(
      (published) => published.news.map((each) => `Warning: ${each}`),
      (error: unknown) => [
        `The decisions are saved, but the grades could not be rewritten. ${messageOf(error)}`,
      ],
    );
    if (process.connected) process.send?.(news, () => undefined);
  }
  isRunning = false;
}

// Messages that were sent while this process started are lost if the session has ended since, so it begins without one.
void run();
process.on("message", () => void run());
