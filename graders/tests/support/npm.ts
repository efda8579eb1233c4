import path from "node:path";
import { expect } from "vitest";
import { CERTIFICATES, ROOT, run, type Outcome, type RunOptions } from "./shipshape.js";

/** As on a user's machine: none of this checkout's programs, and no sign of the test run or of CI. */
export const USER_ENV: NodeJS.ProcessEnv = {
  ...Object.fromEntries(
    Object.keys(process.env)
      .filter((name) => /^(npm_(?!config_(cache|registry|userconfig))|VITEST|GITHUB_|NODE_ENV)/.test(name))
      .map((name) => [name, undefined]),
  ),
  ...CERTIFICATES,
  PATH: (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter((folder) => !folder.startsWith(ROOT))
    .join(path.delimiter),
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_fund: "false",
};

export function runAsUser(command: string, args: string[], { cwd, env }: RunOptions): Promise<Outcome> {
  return run(command, args, { cwd, env: { ...USER_ENV, ...env } });
}

export function npm(args: string[], cwd: string): Promise<Outcome> {
  // On Windows npm is a batch file, which only a shell can start.
  const script = path.join(path.dirname(process.execPath), "node_modules/npm/bin/npm-cli.js");
  return process.platform === "win32"
    ? runAsUser(process.execPath, [script, ...args], { cwd })
    : runAsUser("npm", args, { cwd });
}

/** The outcome of a command that must end with `code`. If it does not, the failure shows its output. */
export async function endsWith(code: number, running: Promise<Outcome>): Promise<Outcome> {
  const outcome = await running;
  expect(outcome.code, outcome.stdout + outcome.stderr).toBe(code);
  return outcome;
}
