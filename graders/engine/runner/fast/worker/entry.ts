// The process that runs student code: Vitest's own vm worker, in a realm that has been locked down.
import vm from "node:vm";
import { startVitestWorker } from "./bundled-vitest.js";
import "./environment.js";
import { hardenRealm } from "./harden.js";
import { lockModules, type Locks } from "./lock-modules.js";
import { formatStack, refuse } from "./stacks.js";

export interface WorkerSettings extends Locks {
  /** The URL of Vitest's folder. */
  vitestUrl: string;
}

const settings = JSON.parse(process.argv[2] ?? "") as WorkerSettings;

// A timer that throws or a promise left rejected costs no points. Vitest ignores them if another listener exists.
for (const event of ["uncaughtException", "unhandledRejection"]) process.on(event, () => undefined);
process.on("disconnect", process.exit.bind(process, 0));

try {
  await startVitestWorker(settings.vitestUrl);
  lockModules(settings);
  hardenRealm(globalThis, (source) => vm.runInThisContext(source), { formatStack, refuse });
  process.send?.("ready");
} catch (error) {
  console.error(error);
  process.exit(1);
}
