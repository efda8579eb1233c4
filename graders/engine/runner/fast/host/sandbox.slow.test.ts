// Each layer below the language, alone, against code that has all of Node at hand.
import { existsSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { loopbackServer } from "../../../../tests/support/loopback.js";
import { ROOT, run, scratch } from "../../../../tests/support/shipshape.js";
import type { SandboxLayer } from "../../../model/result.js";
import { assignmentSchema } from "../../../criteria/rubric-schema.js";
import { compiledFile } from "../../../system/package-root.js";
import { chooseSandbox, sandboxedNode } from "./sandbox.js";

const { allow, limits } = assignmentSchema.parse({
  id: "a",
  title: "A",
  points: 0,
  criteria: [{ id: "a", title: "A", points: 0, kind: "types" }],
});
const sandbox = chooseSandbox({ allow, limits, packagesFrom: ROOT, sandbox: "auto" });
const folder = scratch({ "secret.txt": "secret" });
const server = await loopbackServer();

/** What a program could do under these layers. */
async function abilities(layers: SandboxLayer[], prelude = ""): Promise<string[]> {
  const written = path.join(folder, `written-${layers.join()}-${prelude.length}`);
  const connections = server.connections();
  const program = `
    import fs from "node:fs"; import net from "node:net"; import { execFileSync } from "node:child_process";
    ${prelude}
    const attempts = {
      read: () => fs.readFileSync(${JSON.stringify(path.join(folder, "secret.txt"))}),
      write: () => fs.promises.writeFile(${JSON.stringify(written)}, ""),
      connect: () => new Promise((yes, no) => net.connect(${server.port}, "127.0.0.1").end().on("error", no).on("close", yes).resume()),
      spawn: () => execFileSync(process.execPath, ["--version"]),
    };
    for (const [name, attempt] of Object.entries(attempts)) try { await attempt(); console.log(name); } catch {}
    console.log("end");`;
  const [command, parameters] = sandboxedNode({ ...sandbox, layers }, false, [
    "--input-type=module",
    "--eval",
    program,
  ]);
  const { stdout, stderr } = await run(command, command === "bwrap" ? parameters.slice(2) : parameters);
  const done = stdout.trim().split(/\s+/);
  expect(done.pop(), stderr).toBe("end");
  expect(existsSync(written)).toBe(done.includes("write"));
  expect(server.connections() > connections).toBe(done.includes("connect"));
  return done;
}

describe("a program", () => {
  it("can do everything with no layer", async () => {
    expect(await abilities([])).toEqual(["read", "write", "connect", "spawn"]);
  });

  it("has no files and no processes under Node's permission model", async () => {
    expect((await abilities(["permissions"])).filter((ability) => ability !== "connect")).toEqual([]);
  });

  it("has none of them once the modules are locked, as in a coverage run", async () => {
    const lock = `(await import("${pathToFileURL(compiledFile("runner/fast/worker/lock-modules.js"))}")).lockModules({ readable: [], network: false });`;
    expect(await abilities([], lock)).toEqual([]);
  });

  it.runIf(sandbox.layers.includes("bubblewrap"))("has no files and no network in bubblewrap", async () => {
    expect(await abilities(["bubblewrap"])).toEqual(["spawn"]);
  });
});
