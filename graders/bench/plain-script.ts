// The script that an instructor would write without Shipshape, as the baseline of the speed benchmark.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, symlink } from "node:fs/promises";
import path from "node:path";
import { filesUnder, OWN_TESTS_FOLDER, SOURCE_FOLDER, type Files } from "../engine/model/files.js";
import type { Material } from "../engine/model/material.js";
import { givenFiles } from "../engine/model/submission.js";
import { PACKAGE_ROOT } from "../engine/system/package-root.js";
import { writeContents } from "./submissions.js";

const PACKAGES = path.join(PACKAGE_ROOT, "node_modules");

async function node(script: string, args: readonly string[], cwd: string): Promise<number | null> {
  const child = spawn(process.execPath, [path.join(PACKAGES, script), ...args], { cwd, stdio: "ignore" });
  return ((await once(child, "close")) as [number | null])[0];
}

/** Gives the exit code. */
export function plainVitest(folder: string, ...args: string[]): Promise<number | null> {
  return node("vitest/vitest.mjs", ["run", ...args], folder);
}

/** A project that plain Vitest can run: the work, with the instructor's tests and settings. */
export async function layOut(folder: string, material: Material, files: Files): Promise<void> {
  const { preTests, hiddenTests, typeSettings } = material;
  const settings = { ...typeSettings, "package.json": '{ "type": "module" }' };
  await mkdir(folder, { recursive: true });
  await symlink(PACKAGES, path.join(folder, "node_modules"), "junction");
  await writeContents(folder, {
    ...files,
    ...givenFiles(material),
    ...preTests,
    ...hiddenTests,
    ...settings,
  });
}

/** `tsc`, the tests, a coverage run, and one run for each faulty version. Gives how many of those were caught. */
export async function gradePlainly(
  folder: string,
  material: Material,
  files: Files,
  faultyVersions: readonly Files[],
): Promise<number> {
  await layOut(folder, material, files);
  const sourceOnly = { extends: "./tsconfig.json", include: ["*.d.ts", SOURCE_FOLDER] };
  await writeContents(folder, { "tsconfig.src.json": JSON.stringify(sourceOnly) });
  await node("typescript/bin/tsc", ["-p", "tsconfig.src.json"], folder);
  await plainVitest(folder, "tests/pre", "tests/hidden");
  await plainVitest(folder, OWN_TESTS_FOLDER, "--coverage");
  let caught = 0;
  for (const faulty of faultyVersions) {
    await writeContents(folder, filesUnder(faulty, SOURCE_FOLDER));
    if ((await plainVitest(folder, OWN_TESTS_FOLDER)) !== 0) caught++;
  }
  return caught;
}
