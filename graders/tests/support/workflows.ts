import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { runAsUser } from "./npm.js";
import type { Outcome } from "./shipshape.js";

export const NO_BASH = process.platform === "win32";

export function readYaml(file: string) {
  return parse(readFileSync(file, "utf8"));
}

/** Runs the lines as one script, which stops at the first that fails, as a CI job does. */
export function runScript(lines: string[], cwd: string, env: NodeJS.ProcessEnv = {}): Promise<Outcome> {
  return runAsUser("bash", ["-eo", "pipefail", "-c", lines.join("\n")], { cwd, env });
}

interface Step {
  run?: string;
  if?: string;
  env?: Record<string, string>;
}

/**
 * Runs a GitHub job's commands, with `values` for its `${{ … }}` expressions.
 * It leaves out steps that have a condition, that need sudo, or that are listed in `done`.
 */
export function runJob(
  { steps }: { steps: Step[] },
  cwd: string,
  {
    values = {},
    done = [],
    env,
  }: { values?: Record<string, string>; done?: string[]; env?: NodeJS.ProcessEnv } = {},
): Promise<Outcome> {
  const chosen = steps.filter(
    (step) => step.run && !step.if && !step.run.includes("sudo") && !done.includes(step.run),
  );
  const variables = chosen
    .flatMap((step) => Object.entries(step.env ?? {}))
    .map(([name, value]) => [name, value.replace(/\$\{\{ (.+?) \}\}/g, (_, key) => values[key] ?? "")]);
  return runScript(
    chosen.map((step) => step.run!),
    cwd,
    { ...Object.fromEntries(variables), ...env },
  );
}
