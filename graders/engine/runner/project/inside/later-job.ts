// The pause between the pre-tests and the hidden tests, during which the runner fills the hidden files.
import { readFileSync } from "node:fs";
import type { Job, LaterJob } from "../protocol.js";
import type { Write } from "./journal-writer.js";

const read = readFileSync;
const { parse } = JSON;
const wait = Atomics.wait.bind(Atomics);
const NEVER_SET = new Int32Array(new SharedArrayBuffer(4));
const MILLISECONDS_BETWEEN_LOOKS = 20;
const MOST_LOOKS = 3000;

/** Says whether `job` now holds more files to run. It blocks, so that no timer of the tests runs meanwhile. */
export function awaitLaterJob(job: Job, write: Write): boolean {
  if (job.laterFiles.length === 0) return false;
  job.laterFiles = [];
  write({ type: "paused" });
  for (let looks = 0; looks < MOST_LOOKS; looks++) {
    const text = read(job.laterJob, "utf8");
    if (text.endsWith("\n")) {
      ({ files: job.files, hookFiles: job.hookFiles } = parse(text) as LaterJob);
      return true;
    }
    wait(NEVER_SET, 0, 0, MILLISECONDS_BETWEEN_LOOKS);
  }
  return false;
}
