import { pathToFileURL } from "node:url";
import { format } from "node:util";
import pLimit from "p-limit";
import { vi } from "vitest";
import { compiledFile } from "../../engine/system/package-root.js";
import { ROOT, type Outcome, type RunOptions } from "./shipshape.js";

/** The current folder, the output and the exit code belong to the whole process. */
const oneAtATime = pLimit(1);

/**
 * Runs the built command in this process, which saves loading the engine again. Its child processes are real.
 * A test about signals, variables that are read at start-up, or two commands at once needs `shipshape`.
 */
export function inProcess(args: string[], { cwd = ROOT }: Pick<RunOptions, "cwd"> = {}): Promise<Outcome> {
  return oneAtATime(async () => {
    const { runCommand } = await import(pathToFileURL(compiledFile("cli/run-command.js")).href);
    const printed = { stdout: "", stderr: "" };
    const spies = (["stdout", "stderr"] as const).flatMap((stream) => {
      const print = (text: unknown) => ((printed[stream] += String(text)), true);
      return [
        vi.spyOn(process[stream], "write").mockImplementation(print),
        vi
          .spyOn(console, stream === "stdout" ? "log" : "error")
          .mockImplementation((...values) => void print(`${format(...values)}\n`)),
      ];
    });
    const before = process.cwd();
    vi.stubEnv("NO_COLOR", "1");
    try {
      process.chdir(cwd);
      await runCommand(args);
      return { code: Number(process.exitCode ?? 0), ...printed };
    } finally {
      process.exitCode = undefined;
      process.chdir(before);
      for (const spy of spies) spy.mockRestore();
    }
  });
}
