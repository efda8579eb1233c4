// The part of stage 3 that is for efficiency criteria. Their tests run on source that counts its own work.
import type { TestCost } from "../model/material.js";
import type { Outcome } from "../model/outcome.js";
import { placeOf } from "../model/place.js";
import { allowedWork, ANY_WORK, WORK_PROBE, type WorkSite } from "../model/work.js";
import type { TestFileRun } from "../runner/runner.js";

export const COUNTED_TREE = "counted";

export interface WorkLimit {
  factor: number;
  /** Absent in the run that measures the reference. */
  reference?: number;
}

/** The runners allow 1,000 times a test's steps. This leaves room for the allowed work, and the time that it takes. */
const WORK_PER_STEP = 50;
const PROBE_CALL = new RegExp(`${WORK_PROBE}(Of\\((\\.\\.\\.)?\\))?\\.\\w+\\(\\.\\.\\.\\)`, "g");

function mostWork({ factor, reference }: WorkLimit): number {
  return reference === undefined ? ANY_WORK : allowedWork(reference, factor);
}

/**
 * Each test has a run of its own, so its count holds what the code does as it loads and in hooks,
 * and does not depend on what the code remembers of another test.
 */
export function countedRun(
  file: string,
  name: string,
  usual: Partial<TestCost>,
  limit: WorkLimit,
): TestFileRun {
  const most = mostWork(limit);
  const steps = Math.max(usual.steps ?? 0, most === ANY_WORK ? 0 : Math.ceil(most / WORK_PER_STEP));
  const cost = { ...usual, steps };
  return { tree: COUNTED_TREE, file, tests: { [name]: cost }, cost, mostWork: most };
}

/** A test that passed its limit has failed, whatever it made of the error that stopped the code. */
export function judgeWork(outcome: Outcome, limit: WorkLimit, sites: readonly WorkSite[]): Outcome {
  const { work = outcome.status === "passed" ? { units: 0 } : undefined, failure } = outcome;
  if (!work || work.units <= mostWork(limit))
    return {
      ...outcome,
      work,
      failure: failure && { ...failure, message: failure.message.replace(PROBE_CALL, "(…)") },
    };
  const site = sites[work.site ?? -1];
  const runaway = {
    limit: "work",
    factor: limit.factor,
    loop: site && placeOf(site),
    what: site?.what,
  } as const;
  return { status: "failed", runaway };
}
