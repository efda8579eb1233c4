import { FastRunner } from "./fast/fast-runner.js";
import type { Runner, RunnerSettings } from "./runner.js";

/** This is the only place that knows the runners by name. */
export function runnerFor(settings: RunnerSettings): Runner {
  return new FastRunner(settings);
}
