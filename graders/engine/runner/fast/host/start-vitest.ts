import { Writable } from "node:stream";
import { pathToFileURL } from "node:url";
import { normalizePath, type Plugin } from "vite";
import { createVitest, type PoolWorker, type Reporter, type Vitest } from "vitest/node";
import { compiledFile } from "../../../system/package-root.js";
import type { HostSettings } from "../protocol.js";
import { POOL_NAME } from "./pool.js";

export interface VitestParts {
  root: string;
  settings: HostSettings;
  plugin: Plugin;
  lendWorker: () => PoolWorker;
  onCoverage?: Reporter["onCoverage"];
}

const ENVIRONMENT = "shipshape";

/** Vitest would import the environment's path as if it were a URL, and fail in a folder such as `100%`. */
function environmentPlugin(): Plugin {
  const { href } = pathToFileURL(compiledFile("runner/fast/worker/environment.js"));
  const forwarder = Buffer.from(`export { default } from ${JSON.stringify(href)};`).toString("base64");
  return {
    name: "shipshape:environment",
    enforce: "pre",
    resolveId: (specifier) =>
      specifier === `vitest-environment-${ENVIRONMENT}`
        ? `data:text/javascript;base64,${forwarder}`
        : undefined,
  };
}

function runnerFile(name: string): string {
  return normalizePath(compiledFile(`runner/fast/${name}.js`));
}

function literally(text: string): RegExp {
  return new RegExp(text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
}

/** A Vitest that reads no configuration, watches nothing and prints nothing. */
export async function startVitest({
  root,
  settings,
  plugin,
  lendWorker,
  onCoverage,
}: VitestParts): Promise<Vitest> {
  const silence = new Writable({ write: (_chunk, _encoding, done) => done() });
  const vitest = await createVitest(
    "test",
    {
      root,
      config: false,
      watch: false,
      cache: false,
      include: [],
      reporters: [{ onCoverage }],
      pool: { name: POOL_NAME, createPoolWorker: lendWorker },
      // With these two, the files of one run share one context.
      isolate: false,
      maxWorkers: 1,
      environment: ENVIRONMENT,
      environmentOptions: { allow: settings.allow },
      runner: runnerFile("context/job-runner"),
      snapshotEnvironment: runnerFile("context/no-snapshots"),
      server: { deps: { external: [literally(normalizePath(compiledFile(""))), /\/node_modules\//] } },
      update: "none",
      allowOnly: true,
      passWithNoTests: true,
      disableConsoleIntercept: true,
      // Vitest's time-outs go by the wall clock. The meter and the watchdog take their place.
      testTimeout: 0,
      hookTimeout: 0,
      chaiConfig: { truncateThreshold: 120 },
      coverage: {
        enabled: onCoverage !== undefined,
        provider: "v8",
        include: ["modules/*.js"],
        reporter: [],
        reportOnFailure: true,
      },
    },
    {
      plugins: [environmentPlugin(), plugin],
      oxc: false,
      envDir: false,
      publicDir: false,
      css: { postcss: {} },
      cacheDir: `${root}/cache`,
      server: { watch: null, ws: false },
    },
    { stdout: silence, stderr: silence },
  );
  await vitest.standalone();
  return vitest;
}
