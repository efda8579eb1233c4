import { spawnSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { compiledFile } from "./package-root.js";

function run(code: string) {
  const script = `import { onInterrupt } from "${pathToFileURL(compiledFile("system/interrupt.js")).href}";
    const cancel = onInterrupt(() => console.log("cleaned"));
    setTimeout(() => { cancel(); console.log("went on"); }, 200);
    ${code}`;
  const { stdout, status, signal } = spawnSync(process.execPath, ["--input-type=module", "-e", script]);
  return [stdout.toString(), signal ?? status];
}

it("cleans up after an uncaught error", () => {
  expect(run("throw new Error()")).toEqual(["cleaned\n", 1]);
});

describe.skipIf(process.platform === "win32")("on a signal", () => {
  it.each(["SIGINT", "SIGTERM", "SIGHUP"])("cleans up, and ends by %s", (signal) => {
    expect(run(`process.kill(process.pid, "${signal}")`)).toEqual(["cleaned\n", signal]);
  });

  it("leaves the decision to a program that has its own handler", () => {
    const code = 'process.on("SIGINT", () => console.log("own")); process.kill(process.pid, "SIGINT")';
    expect(run(code)).toEqual(["own\nwent on\n", 0]);
  });

  it("goes on past the limit on file size", () => {
    expect(run('process.kill(process.pid, "SIGXFSZ")')).toEqual(["went on\n", 0]);
  });
});
