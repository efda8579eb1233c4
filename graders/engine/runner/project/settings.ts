import path from "node:path";
import { dependenciesOf, type PackageFields } from "../../model/package-file.js";
import type { RunnerSettings } from "../runner.js";

export type ProjectSettings = RunnerSettings & Required<Pick<RunnerSettings, "project">>;

export function projectText({ projectFiles }: ProjectSettings, file: string): string {
  return Buffer.from(projectFiles?.[file] ?? "", "base64").toString();
}

export function packageFileOf(settings: ProjectSettings): PackageFields {
  return JSON.parse(projectText(settings, "package.json").trim() || "{}") as PackageFields;
}

export function dependencyNames(settings: ProjectSettings): string[] {
  return Object.keys(dependenciesOf(packageFileOf(settings)));
}

/** It goes by package.json, because in a student's kit Shipshape's Vitest lies among the project's packages. */
export function usesOwnVitest(settings: ProjectSettings): boolean {
  return settings.project.framework === "vitest" && !dependencyNames(settings).includes("vitest");
}

export function nodeModulesOf({ packagesFrom }: ProjectSettings): string {
  return path.join(packagesFrom, "node_modules");
}

/** The framework's own use is far above a test's, as with a compiler in the same process. */
export function megabytesInAll({ limits }: ProjectSettings): number {
  return limits.memoryMegabytes + 1024;
}
