import path from "node:path";
import type { RunnerSettings } from "../runner.js";

export type ProjectSettings = RunnerSettings & Required<Pick<RunnerSettings, "project">>;

interface Manifest {
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

export function projectText({ projectFiles }: ProjectSettings, file: string): string {
  return Buffer.from(projectFiles?.[file] ?? "", "base64").toString();
}

export function manifestOf(settings: ProjectSettings): Manifest {
  return JSON.parse(projectText(settings, "package.json").trim() || "{}") as Manifest;
}

export function dependenciesOf(settings: ProjectSettings): string[] {
  const { dependencies, devDependencies } = manifestOf(settings);
  return Object.keys({ ...dependencies, ...devDependencies });
}

/** It goes by package.json, because in a student's kit Shipshape's Vitest lies among the project's packages. */
export function usesOwnVitest(settings: ProjectSettings): boolean {
  return settings.project.framework === "vitest" && !dependenciesOf(settings).includes("vitest");
}

export function packagesOf({ packagesFrom }: ProjectSettings): string {
  return path.join(packagesFrom, "node_modules");
}

/** The framework's own use is far above a test's, as with a compiler in the same process. */
export function megabytesInAll({ limits }: ProjectSettings): number {
  return limits.memoryMegabytes + 1024;
}
