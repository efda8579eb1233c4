// Work is what an efficiency criterion compares. It is counted, never timed, so it is equal on every machine.
import type { Files } from "./files.js";

/** The global that counted source calls. */
export const WORK_PROBE = "__shipshapeWork";

/** The limit of a run that only measures. */
export const ANY_WORK: number = Number.MAX_SAFE_INTEGER;

/** Where the reference does next to nothing, a few helper functions must not be too much. */
const LEAST_ALLOWED = 100;

/** A loop, a function, or a use of a built-in. */
export interface WorkSite {
  file: string;
  line: number;
  /** Such as "this loop" or "indexOf". */
  what: string;
}

export interface CountedSource {
  files: Files;
  /** Counted source names each by its index. */
  sites: WorkSite[];
}

/** What one run of a test file did, from the loading of the file to the end of its test. */
export interface WorkDone {
  units: number;
  /** Set if the limit was passed: the site that did the most. */
  site?: number;
}

export function allowedWork(reference: number, factor: number): number {
  return Math.max(Math.floor(reference * factor), LEAST_ALLOWED);
}
