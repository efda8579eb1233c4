import { execFile, spawn } from "node:child_process";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { PACKAGE_ROOT } from "../engine/system/package-root.js";

export const BIN: string = path.join(PACKAGE_ROOT, "bin", "shipshape.js");
const SAMPLE_MILLISECONDS = 500;

export interface Measured {
  seconds: number;
  stdout: string;
  /** Peak resident memory, summed over the process and all below it. Undefined where there is no `ps`. */
  treeMegabytes?: number;
  mainMegabytes?: number;
}

/** The id, the parent's id and the resident kilobytes of `root`, and then of each of its descendants. */
export async function processTree(root: number | undefined): Promise<number[][]> {
  const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pid=,ppid=,rss="]);
  const processes = stdout.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  const tree = processes.filter(([pid]) => pid === root);
  for (const [parent] of tree) tree.push(...processes.filter(([, ppid]) => ppid === parent));
  return tree;
}

/** Runs the built command to its end, or kills it as soon as `killWhen` says so. Throws if it fails. */
export async function measure(args: string[], killWhen?: () => boolean): Promise<Measured> {
  const started = performance.now();
  const child = spawn(process.execPath, [BIN, ...args], { cwd: PACKAGE_ROOT });
  const measured: Measured = { seconds: 0, stdout: "" };
  let stderr = "";
  child.stdout.setEncoding("utf8").on("data", (text: string) => (measured.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr += text));
  child.on("close", () => (measured.seconds = (performance.now() - started) / 1000));
  while (measured.seconds === 0) {
    if (killWhen?.()) child.kill("SIGKILL");
    const tree = await processTree(child.pid).catch(() => []);
    const [main, ...others] = tree.map(([, , kilobytes = 0]) => kilobytes);
    if (main !== undefined) {
      const all = others.reduce((sum, kilobytes) => sum + kilobytes, main);
      measured.mainMegabytes = Math.max(measured.mainMegabytes ?? 0, Math.round(main / 1024));
      measured.treeMegabytes = Math.max(measured.treeMegabytes ?? 0, Math.round(all / 1024));
    }
    await sleep(SAMPLE_MILLISECONDS);
  }
  if (child.exitCode === 0 || child.killed) return measured;
  throw new Error(`shipshape ${args.join(" ")} ended with ${child.exitCode ?? child.signalCode}:\n${stderr}`);
}

export function report(what: string, seconds: number, remark: string = ""): void {
  console.log(`${what.padEnd(58)}${seconds.toFixed(2).padStart(8)} s  ${remark}`.trimEnd());
}
