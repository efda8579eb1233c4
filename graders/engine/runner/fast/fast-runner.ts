import { tmpdir } from "node:os";
import { installedVersion } from "../../system/installed-packages.js";
import { PACKAGE_ROOT } from "../../system/package-root.js";
import type {
  ExampleFinder,
  Runner,
  RunnerIdentity,
  RunnerSettings,
  RunReport,
  RunRequest,
} from "../runner.js";
import { FastExampleFinder } from "./example-finder.js";
import { HostClient } from "./host-client.js";
import { chooseSandbox } from "./host/sandbox.js";
import { refuseUnfitFolders } from "./host/start-problems.js";
import { Deadline } from "./runaway-budget.js";
import { Supervisor } from "./supervisor.js";

const PACKAGES = ["vite", "vitest", "@vitest/coverage-v8"];

/** Runs plain modules on a warm, hardened Vitest that counts their steps. */
export class FastRunner implements Runner {
  readonly examples: ExampleFinder;
  #host: HostClient | undefined;
  #deadline: Deadline | undefined;

  constructor(private readonly settings: RunnerSettings) {
    this.examples = new FastExampleFinder(() => {
      // This marks the submission as begun, so that its worker is ended even if all its other stages were stored.
      this.#deadline ??= new Deadline(settings.limits);
      return this.#hostClient();
    }, settings.limits);
  }

  identity(): RunnerIdentity {
    const versions = Object.fromEntries(PACKAGES.map((name) => [name, installedVersion(name, PACKAGE_ROOT)]));
    const { layers, warnings } = this.#hostClient().settings.sandbox;
    return { versions, sandbox: layers, warnings };
  }

  warmUp(): void {
    (async () => this.#hostClient().start())().catch(() => undefined);
  }

  async run(request: RunRequest): Promise<RunReport> {
    const host = this.#hostClient();
    const { limits } = this.settings;
    const sandbox = await host.start();
    const deadline = (this.#deadline ??= new Deadline(limits));
    deadline.extendFor(request.files);
    const { log, ...report } = await new Supervisor(host, request, limits, deadline).run();
    return { ...report, log: { ...log, sandbox } };
  }

  async finishSubmission(more: boolean, trusted: boolean = false): Promise<void> {
    if (this.#deadline) await this.#host?.finishSubmission(more, trusted);
    this.#deadline = undefined;
  }

  async close(): Promise<void> {
    await this.#host?.close();
  }

  #hostClient(): HostClient {
    if (this.#host) return this.#host;
    refuseUnfitFolders(tmpdir(), this.settings.measuresCoverage);
    return (this.#host = new HostClient({ ...this.settings, sandbox: chooseSandbox(this.settings) }));
  }
}
