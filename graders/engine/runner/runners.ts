import { FallbackRunner } from "./fallback-runner.js";
import { FastRunner } from "./fast/fast-runner.js";
import { ProjectRunner } from "./project/project-runner.js";
import type { Runner, RunnerSettings } from "./runner.js";

/** This is the only place that knows the runners by name. */
export function runnerFor(settings: RunnerSettings): Runner {
  const { project } = settings;
  if (!project) return new FastRunner(settings);
  const own = new ProjectRunner({ ...settings, project });
  return project.runner === "project" ? own : new FallbackRunner(new FastRunner(settings), own);
}
