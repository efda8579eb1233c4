import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { BIN } from "./shipshape.js";

export interface Review {
  address: string;
  pid: number | undefined;
  /** Gives the exit code and all that was printed on standard output. */
  stop(signal?: NodeJS.Signals): Promise<{ code: number | null; stdout: string }>;
}

/** Starts the built `review` command, and waits for its address. */
export async function startReview(out: string, ...options: string[]): Promise<Review> {
  const port = options.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(process.execPath, [BIN, "review", out, "--no-open", ...port, ...options]);
  let [stdout, stderr] = ["", ""];
  child.stdout.setEncoding("utf8").on("data", (text: string) => (stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr += text));
  const ended = once(child, "exit");
  const address = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).once("line", resolve);
    child.once("close", () => reject(new Error(`review ended: ${stderr}`)));
  });
  return {
    address,
    pid: child.pid,
    stop: async (signal = "SIGINT") => {
      child.kill(signal);
      await ended;
      return { code: child.exitCode, stdout };
    },
  };
}
