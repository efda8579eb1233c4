// Asks Jest or Vitest which files it would run, since their configuration can say so in any way.
import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import path from "node:path";
import { writeAtomically } from "../../system/atomic-write.js";
import type { InstructorProject } from "./read-project.js";

const LISTERS: Record<string, { program: string; args: string[] } | undefined> = {
  jest: { program: "jest/bin/jest.js", args: ["--listTests", "--no-watchman"] },
  vitest: { program: "vitest/vitest.mjs", args: ["list", "--filesOnly", "--run"] },
};
const CHOOSES_FILES =
  /\b(test(Match|Regex|PathIgnorePatterns)|roots|rootDir|projects|(in|ex)clude|dir)["']?\s*:/;
const MOST_SECONDS = 120;

/** The project's tests that its configuration leaves out. None, where the framework cannot say. */
export async function excludedTests(
  { files, texts, tests, command }: InstructorProject,
  packagesFrom: string,
): Promise<string[]> {
  const lister = LISTERS[command.framework];
  const program = path.join(packagesFrom, "node_modules", lister?.program ?? "");
  const settings = Object.keys(texts).filter((file) =>
    /^((jest|vite|vitest)\.config\.|package\.json$)/.test(file),
  );
  const isPlain =
    command.args.length === 0 &&
    !settings.some((file) => CHOOSES_FILES.test(texts[file] ?? "")) &&
    tests.every((file) => /\.(test|spec)\./.test(file));
  if (!lister || isPlain || !existsSync(program)) return [];
  // Node finds the packages from a folder below them.
  const copy = path.join(realpathSync(packagesFrom), "project");
  try {
    for (const [name, bytes] of Object.entries(files))
      await writeAtomically(path.join(copy, name), bytes, { flush: false });
    const { stdout, status } = spawnSync(
      process.execPath,
      [...command.nodeArgs, program, ...lister.args, ...command.args],
      {
        cwd: copy,
        env: { ...process.env, ...command.env, CI: "true", NO_COLOR: "1" },
        encoding: "utf8",
        timeout: MOST_SECONDS * 1000,
      },
    );
    const lines = status === 0 ? stdout.replaceAll("\\", "/").split(/\r?\n/) : [];
    const listed = lines.map((line) =>
      line.replace(/^\[.*?\] /, "").replace(`${copy.replaceAll("\\", "/")}/`, ""),
    );
    // Not every version of Vitest lists its type tests.
    const excluded = tests.filter((file) => !listed.includes(file) && !/-d\.\w+$/.test(file));
    return tests.some((file) => listed.includes(file)) ? excluded : [];
  } finally {
    await rm(copy, { recursive: true, force: true });
  }
}
