import { FastRunner } from "./fast/fast-runner.js";
import { ProjectRunner } from "./project/project-runner.js";
import type { Runner, RunnerSettings } from "./runner.js";

/** This is the only place that knows the runners by name. */
export function runnerFor(settings: RunnerSettings): Runner {
  const { project } = settings;
  return project?.runner === "project"
    ? new ProjectRunner({ ...settings, project })
    : new FastRunner(settings);
}
