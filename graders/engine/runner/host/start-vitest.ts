import { Writable } from "node:stream";
import { normalizePath, type Plugin } from "vite";
import { createVitest, type PoolWorker, type Reporter, type Vitest } from "vitest/node";
import { compiledFile } from "../../system/package-root.js";
import type { HostSettings } from "../protocol.js";
import { POOL_NAME } from "./pool.js";

export interface VitestParts {
  root: string;
  settings: HostSettings;
  plugin: Plugin;
  lendWorker: () => PoolWorker;
  onCoverage?: Reporter["onCoverage"];
}

function runnerFile(name: string): string {
  return normalizePath(compiledFile(`runner/${name}.js`));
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
      environment: runnerFile("worker/environment"),
      environmentOptions: { allow: settings.allow },
      runner: runnerFile("context/slot-runner"),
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
      plugins: [plugin],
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
