import { existsSync, mkdirSync, copyFileSync, readFileSync, renameSync, rmSync, mkdtempSync } from "node:fs";
import path from "node:path";
import type { Files } from "../../engine/model/files.js";
import type { FileReport } from "../../engine/model/outcome.js";
import type { Project } from "../../engine/model/rubric.js";
import type { RunnerSettings, RunReport, RunRequest, TestFileRun, Tree } from "../../engine/runner/runner.js";
import { runnerFor } from "../../engine/runner/runners.js";
import { fingerprint } from "../../engine/system/fingerprint.js";
import { endsWith, npm } from "./npm.js";
import { ROOT } from "./shipshape.js";

export const PROJECT: Project = {
  runner: "project",
  framework: "vitest",
  tests: [],
  build: [],
  args: [],
  nodeArgs: [],
  env: {},
};

/** A folder with Jest, Mocha, chai, TypeScript and an older Vitest. They are installed once for each lock file. */
export async function installedFrameworks(): Promise<string> {
  const fixture = path.join(ROOT, "graders/tests/fixtures/frameworks");
  const lock = readFileSync(path.join(fixture, "package-lock.json"), "utf8");
  const folder = path.join(ROOT, ".shipshape-cache", `frameworks-${fingerprint(lock).slice(0, 12)}`);
  if (existsSync(folder)) return folder;
  mkdirSync(path.dirname(folder), { recursive: true });
  const unfinished = mkdtempSync(`${folder}-`);
  try {
    for (const name of ["package.json", "package-lock.json"])
      copyFileSync(path.join(fixture, name), path.join(unfinished, name));
    await endsWith(0, npm(["ci", "--ignore-scripts"], unfinished));
    renameSync(unfinished, folder);
  } finally {
    rmSync(unfinished, { recursive: true, force: true });
  }
  return folder;
}

export interface Case {
  project: Partial<Project>;
  files: Files;
  /** As text. */
  projectFiles?: Files;
  /** Each test file once, by default. */
  runs?: Omit<TestFileRun, "tree">[];
  tree?: Partial<Tree>;
  request?: Partial<RunRequest>;
  settings?: Partial<RunnerSettings>;
}

export async function runProject({
  project,
  files,
  projectFiles = {},
  runs,
  tree,
  request,
  settings,
}: Case): Promise<RunReport> {
  const runner = runnerFor({
    allow: { imports: [], globals: [] },
    limits: { steps: 1000, testSeconds: 1, memoryMegabytes: 128, outputCharacters: 200, runawaySeconds: 600 },
    project: { ...PROJECT, ...project },
    projectFiles: Object.fromEntries(
      Object.entries(projectFiles).map(([file, text]) => [file, Buffer.from(text).toString("base64")]),
    ),
    packagesFrom: ROOT,
    sandbox: "optional",
    measuresCoverage: false,
    ...settings,
  });
  const all = runs ?? Object.keys(files).flatMap((file) => (/\.test[.-]/.test(file) ? { file } : []));
  try {
    const trees = { main: { files, testsBy: "instructor" as const, ...tree } };
    return await runner.run({ trees, files: all.map((run) => ({ tree: "main", ...run })), ...request });
  } finally {
    await runner.close();
  }
}

/** Each test's status, or its mode if it did not run. */
export function statusesOf({ tests, outcomes }: FileReport): Record<string, string> {
  return Object.fromEntries(tests.map(({ key, mode }) => [key, outcomes[key]?.status ?? mode]));
}
