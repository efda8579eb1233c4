import { Analyst } from "../analysis/analyst.js";
import type { PublicMaterial } from "../model/material.js";
import type { SandboxLayer } from "../model/result.js";
import { HostClient } from "../runner/fast/host-client.js";
import type { SandboxChoice } from "../runner/fast/protocol.js";
import { Supervisor } from "../runner/fast/supervisor.js";
import { Turnstile } from "../runner/turnstile.js";

export interface LaneOptions {
  /** Submissions graded at once. One by default. */
  jobs?: number;
  sandbox?: SandboxChoice;
  /** Only one submission will come, so nothing is kept warm or started ahead for another. */
  once?: boolean;
}

/** The processes that one submission has to itself while it is graded. */
export interface Lane {
  supervisor: Supervisor;
  analyst: Analyst;
  turnstile: Turnstile;
  layers(): Promise<SandboxLayer[]>;
}

const LANES_PER_ANALYST = 3;

/** Hands out lanes, first come first served. A lane's processes start when it is first used. */
export class Lanes {
  readonly #all: { host: HostClient; analyst: Analyst }[] = [];
  readonly #free: { host: HostClient; analyst: Analyst }[];
  readonly #waiting: (() => void)[] = [];
  readonly #turnstile: Turnstile = new Turnstile();
  #isClosed: boolean = false;

  constructor(
    private readonly material: PublicMaterial,
    private readonly options: LaneOptions,
  ) {
    const { allow, limits, criteria } = material.assignment;
    const settings = {
      allow,
      limits,
      packagesFrom: material.packagesFrom,
      sandbox: options.sandbox ?? "auto",
    };
    const measuresCoverage = criteria.some(({ kind }) => kind === "coverage");
    for (let index = 0; index < (options.jobs ?? 1); index++) {
      const shared = index % LANES_PER_ANALYST > 0 ? this.#all.at(-1)?.analyst : undefined;
      this.#all.push({ host: new HostClient(settings, measuresCoverage), analyst: shared ?? new Analyst() });
    }
    this.#free = [...this.#all];
  }

  /** Starts the first lane while the caller is still reading its input. */
  warmUp(): void {
    this.#all[0]?.analyst.warmUp(this.material);
    // What goes wrong here goes wrong again in the first run, which reports it.
    this.#all[0]?.host.start().catch(() => undefined);
  }

  async use<Value>(referenceSeconds: number, work: (lane: Lane) => Promise<Value>): Promise<Value> {
    while (this.#free.length === 0) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    const processes = this.#free.shift();
    try {
      if (!processes || this.#isClosed) throw new Error("The grader has been closed.");
      const { host, analyst } = processes;
      const supervisor = new Supervisor(
        host,
        this.#turnstile,
        this.material.assignment.limits,
        referenceSeconds,
      );
      return await work({ supervisor, analyst, turnstile: this.#turnstile, layers: () => host.start() });
    } finally {
      await processes?.host.finishSubmission(!this.options.once);
      if (processes) this.#free.unshift(processes);
      this.#waiting.shift()?.();
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all(this.#all.flatMap(({ host, analyst }) => [host.close(), analyst.close()]));
  }
}
