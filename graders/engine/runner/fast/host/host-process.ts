// A long-lived child of the scoring process. It keeps Vitest warm, and starts and watches the workers.
import { mkdirSync, rmSync } from "node:fs";
import { GraderError } from "../../../model/errors.js";
import { settledPath } from "../../../system/path-spelling.js";
import { serve } from "../../../system/serve.js";
import type { HostApi, HostSettings } from "../protocol.js";
import { explainImportFailure } from "./start-problems.js";
import type { WarmVitest } from "./warm-vitest.js";
import { Workers } from "./workers.js";

/** A Vitest with its workers. The host has one for plain runs and one for coverage. */
interface Instance {
  workers: Workers;
  vitest: Promise<WarmVitest>;
}

// The parent names a new folder for each host, so that it can remove it when the host is killed.
const workspace = process.env.SHIPSHAPE_WORKSPACE ?? "";
const instances = new Map<boolean, Instance>();
let started: HostSettings | undefined;

function instanceFor(forCoverage: boolean): Instance {
  if (!started) throw new GraderError("The host has not been started.");
  const settings = started;
  const { sandbox } = settings;
  let instance = instances.get(forCoverage);
  if (!instance) {
    const workers = new Workers({ sandbox, forCoverage, memoryMegabytes: settings.limits.memoryMegabytes });
    // The first worker starts while Vitest is being imported.
    workers.startSpare();
    const root = `${settledPath(workspace).replaceAll("\\", "/")}/${forCoverage ? "coverage" : "tests"}`;
    instance = {
      workers,
      vitest: import("./warm-vitest.js").then(
        ({ WarmVitest }) => new WarmVitest(root, settings, workers, forCoverage),
        explainImportFailure,
      ),
    };
    instances.set(forCoverage, instance);
  }
  return instance;
}

serve<HostApi>(
  {
    async start(settings) {
      mkdirSync(workspace, { mode: 0o700 });
      process.chdir(workspace);
      started = settings;
      const { sandbox, measuresCoverage } = settings;
      const vitests = [false, ...(measuresCoverage ? [true] : [])].map(
        (forCoverage) => instanceFor(forCoverage).vitest,
      );
      const [canStart] = await Promise.all([instanceFor(false).workers.canStart(), ...vitests]);
      // Node's permission model cannot express every path. The result then says that it was off.
      if (!canStart) sandbox.layers = sandbox.layers.filter((layer) => layer !== "permissions");
      return sandbox.layers;
    },
    attempt: async (request) => (await instanceFor(request.coverage).vitest).attempt(request),
    async finish({ more, trusted }) {
      for (const [forCoverage, { workers }] of instances) {
        // V8 counts coverage for the whole process, so that worker is never kept.
        if (trusted && !forCoverage && (await workers.hasRoomForMore())) continue;
        workers.retire();
        if (more) workers.startSpare();
      }
    },
  },
  () => {
    for (const { workers } of instances.values()) workers.close();
    // Windows cannot remove the folder that a process is in.
    process.chdir("/");
    rmSync(workspace, { recursive: true, force: true, maxRetries: 3 });
  },
);
