// A long-lived child of the scoring process. It keeps Vitest warm, and starts and watches the workers.
import { mkdirSync, rmSync } from "node:fs";
import { GraderError } from "../../../model/errors.js";
import { settledPath } from "../../../system/path-spelling.js";
import { serve } from "../../../system/serve.js";
import type { HostApi, HostSettings } from "../protocol.js";
import { explainImportFailure, refuseUnfitFolders } from "./start-problems.js";
import { chooseSandbox, type Sandbox } from "./sandbox.js";
import type { WarmVitest } from "./warm-vitest.js";
import { Workers } from "./workers.js";

interface Line {
  workers: Workers;
  vitest: Promise<WarmVitest>;
}

// The parent names a new folder for each host, so that it can remove it when the host is killed.
const workspace = process.env.SHIPSHAPE_WORKSPACE ?? "";
const lines = new Map<boolean, Line>();
let started: { settings: HostSettings; sandbox: Sandbox } | undefined;

function lineFor(forCoverage: boolean): Line {
  if (!started) throw new GraderError("The host has not been started.");
  const { settings, sandbox } = started;
  let line = lines.get(forCoverage);
  if (!line) {
    const workers = new Workers({ sandbox, forCoverage, memoryMegabytes: settings.limits.memoryMegabytes });
    // The first worker starts while Vitest is being imported.
    workers.startSpare();
    const root = `${settledPath(workspace).replaceAll("\\", "/")}/${forCoverage ? "coverage" : "tests"}`;
    line = {
      workers,
      vitest: import("./warm-vitest.js").then(
        ({ WarmVitest }) => new WarmVitest(root, settings, workers, forCoverage),
        explainImportFailure,
      ),
    };
    lines.set(forCoverage, line);
  }
  return line;
}

serve<HostApi>(
  {
    async start({ settings, coverage }) {
      mkdirSync(workspace, { mode: 0o700 });
      process.chdir(workspace);
      refuseUnfitFolders(settledPath(workspace), coverage);
      const sandbox = chooseSandbox(settings);
      started = { settings, sandbox };
      const vitests = [false, ...(coverage ? [true] : [])].map((forCoverage) => lineFor(forCoverage).vitest);
      const [canStart] = await Promise.all([lineFor(false).workers.canStart(), ...vitests]);
      // Node's permission model cannot express every path. The result then says that it was off.
      if (!canStart) sandbox.layers = sandbox.layers.filter((layer) => layer !== "permissions");
      return sandbox.layers;
    },
    attempt: async (request) => (await lineFor(request.coverage).vitest).attempt(request),
    finish({ more }) {
      for (const { workers } of lines.values()) {
        workers.retire();
        if (more) workers.startSpare();
      }
    },
  },
  () => {
    for (const { workers } of lines.values()) workers.close();
    // Windows cannot remove the folder that a process is in.
    process.chdir("/");
    rmSync(workspace, { recursive: true, force: true, maxRetries: 3 });
  },
);
