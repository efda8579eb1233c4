import { spawn, spawnSync } from "node:child_process";
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

export const ROOT = path.resolve(import.meta.dirname, "../../..");
export const BIN = path.join(ROOT, "bin/shipshape.js");

/** Node reads these certificates at every start, which is slow, so only the programs that may reach a registry get them. */
export const CERTIFICATES: NodeJS.ProcessEnv = { NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS };

export const hasBubblewrap =
  spawnSync("bwrap", ["--unshare-all", "--ro-bind", "/", "/", "true"]).status === 0;

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface RunOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

export function run(command: string, args: string[], { cwd = ROOT, env }: RunOptions = {}): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    const child = spawn(command, args, { cwd, env: { ...process.env, NO_COLOR: "1", ...env } });
    let stdout = "";
    let stderr = "";
    child.stdout.setEncoding("utf8").on("data", (chunk) => (stdout += chunk));
    child.stderr.setEncoding("utf8").on("data", (chunk) => (stderr += chunk));
    child.on("error", reject).on("close", (code) => resolve({ code, stdout, stderr }));
  });
}

/** Runs the built command in a process of its own. */
export function shipshape(args: string[], options?: RunOptions): Promise<Outcome> {
  return run(process.execPath, [BIN, ...args], options);
}

const scratchFolders: string[] = [];

export function removeScratchFolders(): void {
  for (const folder of scratchFolders.splice(0)) rmSync(folder, { recursive: true, force: true });
}

export function writeFiles(folder: string, files: Record<string, string | Uint8Array>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
}

/** Not `cpSync`, which in Node 22 on Windows fails on a path with an accent, at times in silence. */
export function copyFolder(from: string, to: string): void {
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const copy = entry.isDirectory() ? copyFolder : copyFileSync;
    copy(path.join(from, entry.name), path.join(to, entry.name));
  }
}

/** A folder with these files, removed when the test file ends. */
export function scratch(files: Record<string, string | Uint8Array> = {}): string {
  const folder = realpathSync(
    mkdtempSync(path.join(process.env.SHIPSHAPE_TEST_SCRATCH ?? tmpdir(), "shipshape-test-")),
  );
  scratchFolders.push(folder);
  writeFiles(folder, files);
  return folder;
}
