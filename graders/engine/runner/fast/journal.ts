import type { CollectedTest, Failure, JournalEvent, Outcome } from "./protocol.js";

/** All that is known of one file run, over as many attempts as it took. */
export interface FileReport {
  tests: CollectedTest[];
  outcomes: Map<string, Outcome>;
  /** Set if the file did not load, or was never reached. It then stands for each test that has no outcome. */
  whole?: Outcome;
  /** The faults whose code was run. Unknown once a worker has been killed in the file run. */
  reached?: number[];
  starts: number;
  isDone: boolean;
}

/** Where a worker was when its journal ended. */
export interface Position {
  report: FileReport;
  /** The tests that had begun and have no outcome. Undefined while the file was loading. */
  keys?: string[];
  during?: Outcome["during"];
  seconds: number;
}

export function emptyReport(): FileReport {
  return { tests: [], outcomes: new Map(), starts: 0, isDone: false };
}

export function outcomeOf(report: FileReport, key: string): Outcome | undefined {
  return report.outcomes.get(key) ?? report.whole;
}

/** Enters one attempt's journal in the reports of its file runs. */
export function readJournal(
  events: readonly JournalEvent[],
  reports: readonly FileReport[],
  refusals: Failure[],
): Position | undefined {
  let position: Position | undefined;
  for (const event of events) {
    if (event.type === "refusal") refusals.push(event.failure);
    const report = event.type === "file" ? reports[event.index] : position?.report;
    if (!report) continue;
    if (event.type === "file") position = { report, during: "load", seconds: event.seconds };
    if (event.type === "file") report.starts++;
    if (event.type === "enter")
      position = { report, keys: event.keys, during: event.during, seconds: event.seconds };
    if (event.type === "collected") report.tests = event.tests;
    if (event.type === "outcome") for (const key of event.keys) report.outcomes.set(key, event.outcome);
    if (event.type === "not-loaded") report.whole = event.outcome;
    if (event.type === "file-end")
      Object.assign(report, { isDone: true, reached: report.starts === 1 ? event.reached : undefined });
  }
  if (position?.keys) position.keys = position.keys.filter((key) => !position.report.outcomes.has(key));
  return position;
}
