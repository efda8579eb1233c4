// Each layer below the language, alone, against code that has all of Node at hand.
import { chmodSync, existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, describe, expect, it, vi } from "vitest";
import { loopbackServer } from "../../../../tests/support/loopback.js";
import { ROOT, run, scratch } from "../../../../tests/support/shipshape.js";
import type { SandboxLayer } from "../../../model/result.js";
import { assignmentSchema } from "../../../criteria/rubric-schema.js";
import { compiledFile } from "../../../system/package-root.js";
import { chooseSandbox, sandboxedNode } from "./sandbox.js";
import { WorkerProcess } from "./worker-process.js";

const { allow, limits } = assignmentSchema.parse({
  id: "a",
  title: "A",
  points: 0,
  criteria: [{ id: "a", title: "A", points: 0, kind: "types" }],
});
const settings = { allow, limits, packagesFrom: ROOT, sandbox: "auto" as const, measuresCoverage: false };
const sandbox = chooseSandbox(settings);
const folder = scratch({ "secret.txt": "secret" });
const server = await loopbackServer();

/** What a program could do under these layers. */
async function abilities(layers: SandboxLayer[], prelude = "", network = false): Promise<string[]> {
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
  const [command, parameters] = sandboxedNode({ ...sandbox, layers, network }, false, [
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

  it("has the network, and nothing else, without bubblewrap when the rubric allows it", async () => {
    expect(await abilities(["permissions"], "", true)).toEqual(["connect"]);
  });

  it.runIf(sandbox.layers.includes("bubblewrap"))(
    "then has only a loopback of its own in bubblewrap",
    async () => {
      const prelude = `const own = net.createServer((socket) => socket.end());
      await new Promise((yes) => own.listen(0, "127.0.0.1", yes));
      await new Promise((yes) => net.connect(own.address().port, "127.0.0.1").on("close", yes).resume());
      own.close(); console.log("own");`;
      expect(await abilities(sandbox.layers, prelude, true)).toEqual(["own"]);
    },
  );

  it.runIf(sandbox.layers.includes("bubblewrap"))("then has the file that names localhost", async () => {
    const prelude = 'if (fs.existsSync("/etc/hosts")) console.log("hosts");';
    expect(await abilities(["bubblewrap"], prelude, true)).toContain("hosts");
    expect(await abilities(["bubblewrap"], prelude)).not.toContain("hosts");
  });
});

describe("choosing the layers", () => {
  afterEach(() => {
    vi.unstubAllEnvs();
    vi.unstubAllGlobals();
  });

  it.each([
    [{ imports: ["node:http"] }, true],
    [{ imports: ["node:dns/promises"] }, true],
    [{ globals: ["WebSocket"] }, true],
    [{ imports: ["node:path"], globals: ["URL"] }, false],
  ])("for %j, opens the network: %s", (allowed, network) => {
    expect(chooseSandbox({ ...settings, sandbox: "off", allow: { ...allow, ...allowed } }).network).toBe(
      network,
    );
  });

  it.each([
    [true, ["--allow-net"], true],
    [true, [], false],
    [false, ["--allow-net"], false],
  ])("with network %s on a Node that knows %j, passes --allow-net: %s", (network, known, isPassed) => {
    vi.stubGlobal(
      "process",
      Object.create(process, { allowedNodeEnvironmentFlags: { value: new Set(known) } }),
    );
    const [, flags] = sandboxedNode({ ...sandbox, layers: ["permissions"], network }, false, []);
    expect(flags.includes("--allow-net")).toBe(isPassed);
  });

  it.runIf(process.platform === "linux").each([
    ["echo 'no user namespaces' >&2; exit 1", "(no user namespaces)"],
    ["exit 1", "(it ended with code 1)"],
  ])("warns of a bubblewrap that runs `%s`, unless it is switched off", (script, reason) => {
    const programs = scratch({ bwrap: `#!/bin/sh\n${script}\n` });
    chmodSync(path.join(programs, "bwrap"), 0o755);
    vi.stubEnv("PATH", programs);
    expect(chooseSandbox(settings)).toMatchObject({
      layers: ["language", "permissions"],
      warnings: [expect.stringContaining(reason)],
    });
    expect(chooseSandbox({ ...settings, sandbox: "off" }).warnings).toEqual([]);
  });

  it("says nothing of a bubblewrap that is not installed", () => {
    vi.stubEnv("PATH", scratch());
    expect(chooseSandbox(settings)).toMatchObject({ layers: ["language", "permissions"], warnings: [] });
  });
});

describe.runIf(process.platform === "linux")("another user", () => {
  const asNobody = { ...settings, sandbox: "off" as const, user: { uid: 65534, gid: 65534 } };
  const chosen = chooseSandbox(asNobody);

  it.runIf(chosen.user)("runs the worker, with none of root's groups", async () => {
    const worker = new WorkerProcess({ sandbox: chosen, forCoverage: false, memoryMegabytes: 300 });
    try {
      expect(await worker.ready, worker.stderr).toBe(true);
      const status = readFileSync(`/proc/${worker.pid}/status`, "utf8");
      expect(status).toMatch(/^Uid:(\s65534){4}\nGid:(\s65534){4}$.*^Groups:\s*$/ms);
    } finally {
      worker.kill();
    }
  });

  it("is given up, with a warning, where the packages are closed to that user", () => {
    const packagesFrom = scratch({ "node_modules/closed/index.js": "" });
    const { layers, user, warnings } = chooseSandbox({
      ...asNobody,
      packagesFrom,
      allow: { ...allow, imports: ["closed"] },
    });
    expect([layers, user]).toEqual([["language", "permissions"], undefined]);
    expect(warnings).toEqual([expect.stringMatching(/cannot run as the user 65534 \(.*(EACCES|EPERM)/)]);
  });
});
