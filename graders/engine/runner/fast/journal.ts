import type { Failure, FileReport, Outcome } from "../../model/outcome.js";
import type { JournalEvent } from "./protocol.js";

/** All that is known of one test file's run, over as many attempts as it took. */
export interface FileProgress extends Omit<FileReport, "outcomes"> {
  outcomes: Map<string, Outcome>;
  starts: number;
  isDone: boolean;
}

/** Where a worker was when its journal ended. */
export interface Position {
  progress: FileProgress;
  /** The tests that had begun and have no outcome. Undefined while the file was loading. */
  keys?: string[];
  during?: Outcome["during"];
  seconds: number;
}

export function notStarted(): FileProgress {
  return { tests: [], outcomes: new Map(), starts: 0, isDone: false };
}

export function reportOf({ tests, outcomes, whole, reached }: FileProgress): FileReport {
  return { tests, outcomes: Object.fromEntries(outcomes), whole, reached };
}

/** Enters one attempt's journal in the progress of its files. */
export function readJournal(
  events: readonly JournalEvent[],
  files: readonly FileProgress[],
  refusals: Failure[],
): Position | undefined {
  let position: Position | undefined;
  for (const event of events) {
    if (event.type === "refusal") refusals.push(event.failure);
    const progress = event.type === "file" ? files[event.index] : position?.progress;
    if (!progress) continue;
    if (event.type === "file") position = { progress, during: "load", seconds: event.seconds };
    if (event.type === "file") progress.starts++;
    if (event.type === "enter")
      position = { progress, keys: event.keys, during: event.during, seconds: event.seconds };
    if (event.type === "collected") progress.tests = event.tests;
    if (event.type === "outcome") for (const key of event.keys) progress.outcomes.set(key, event.outcome);
    if (event.type === "not-loaded") progress.whole = event.outcome;
    // A worker that was killed in this file took with it the list of the mutants that it had reached.
    if (event.type === "file-end")
      Object.assign(progress, { isDone: true, reached: progress.starts === 1 ? event.reached : undefined });
  }
  if (position?.keys) position.keys = position.keys.filter((key) => !position.progress.outcomes.has(key));
  return position;
}
