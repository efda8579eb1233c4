// A long-lived child of the scoring process. It keeps Vitest warm, and starts and watches the workers.
import { mkdirSync, rmSync } from "node:fs";
import { getHeapStatistics } from "node:v8";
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

/** A closed Vitest leaves some memory behind, which must not bring the next course near the limit. */
const HEAP_SHARE_KEPT = 1 / 3;

const loading = import("./warm-vitest.js").catch(explainImportFailure);
// A failure is reported by `start`.
loading.catch(() => undefined);

const instances = new Map<boolean, Instance>();
let started: { settings: HostSettings; workspace: string } | undefined;

function instanceFor(forCoverage: boolean): Instance {
  if (!started) throw new GraderError("The host has not been started.");
  const { settings, workspace } = started;
  const { sandbox } = settings;
  let instance = instances.get(forCoverage);
  if (!instance) {
    const workers = new Workers({ sandbox, forCoverage, memoryMegabytes: settings.limits.memoryMegabytes });
    // The first worker starts while Vitest is being imported.
    workers.startSpare();
    const root = `${settledPath(workspace).replaceAll("\\", "/")}/${forCoverage ? "coverage" : "tests"}`;
    instance = {
      workers,
      vitest: loading.then(({ WarmVitest }) => new WarmVitest(root, settings, workers, forCoverage)),
    };
    instances.set(forCoverage, instance);
  }
  return instance;
}

function leaveWorkspace(): void {
  for (const { workers } of instances.values()) workers.close();
  instances.clear();
  // Windows cannot remove the folder that a process is in.
  process.chdir("/");
  if (started) rmSync(started.workspace, { recursive: true, force: true, maxRetries: 3 });
  started = undefined;
}

serve<HostApi>(
  {
    async start({ settings, workspace }) {
      mkdirSync(workspace, { mode: 0o700 });
      process.chdir(workspace);
      Object.assign(process.env, { TMPDIR: workspace, TEMP: workspace, TMP: workspace });
      started = { settings, workspace };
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
    async reset() {
      for (const { workers } of instances.values()) workers.close();
      for (const { vitest } of instances.values()) await (await vitest).close();
      leaveWorkspace();
      const heap = getHeapStatistics();
      return heap.used_heap_size < heap.heap_size_limit * HEAP_SHARE_KEPT;
    },
  },
  leaveWorkspace,
);
