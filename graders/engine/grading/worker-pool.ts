import { availableParallelism, totalmem } from "node:os";
import pLimit, { type LimitFunction } from "p-limit";
import { Analyst } from "../analysis/analyst.js";
import { GraderError } from "../model/errors.js";
import type { PublicMaterial } from "../model/material.js";
import type { Limits } from "../model/rubric.js";
import type { Runner, SandboxChoice, SystemUser } from "../runner/runner.js";
import { createRunner, environmentOf } from "./environment.js";
import type { StageCache } from "./stage-cache.js";
import { StageRunner, type Environment } from "./stage-runner.js";
import type { Services } from "./stage.js";
import { inspectionSetting } from "./stages/2-analyse.js";

export interface PoolOptions {
  /** Submissions graded at once. One by default. */
  jobs?: number;
  sandbox?: SandboxChoice;
  user?: SystemUser;
  /** Only one submission will come, so nothing is started ahead for another. */
  once?: boolean;
  /** The analyst ends after stage 2, which frees its memory for the tests, as a small container needs. */
  closesAnalyst?: boolean;
  /** All the work is the course's own code, never a student's, so one process may run several pieces. */
  trusted?: boolean;
}

/** The processes that grade one submission at a time. They start when they are first needed. */
export interface GradingWorker {
  runner: Runner;
  analyst: Analyst;
}

type Work<Value> = (stages: StageRunner, worker: GradingWorker) => Promise<Value>;

const WORKERS_PER_ANALYST = 3;
/** What the command itself takes, and what each job takes besides the tests' own limit. */
const MEGABYTES = { command: 400, job: 250 };

/** One job for each core, or as many as fit in memory, which in a container may be far less than the machine has. */
export function defaultJobs(
  { memoryMegabytes }: Pick<Limits, "memoryMegabytes">,
  cores: number = availableParallelism(),
  bytes: number = Math.min(totalmem(), process.constrainedMemory() || Infinity),
): number {
  const fitting = Math.floor((bytes / 2 ** 20 - MEGABYTES.command) / (MEGABYTES.job + memoryMegabytes));
  return Math.max(1, Math.min(cores, fitting));
}

/** The same analyst, which ends whenever no stage is waiting for it. */
function closingWhenIdle(analyst: Analyst): Services["analyst"] {
  let waiting = 0;
  const counted = <Value>(call: Promise<Value>): Promise<Value> => {
    waiting++;
    return call.finally(() => --waiting === 0 && analyst.endProcess());
  };
  return {
    inspect: (setting, files) => counted(analyst.inspect(setting, files)),
    lint: (work) => counted(analyst.lint(work)),
    countWork: (source) => counted(analyst.countWork(source)),
  };
}

/** Lends each submission a worker, in the order in which they come. */
export class WorkerPool {
  readonly #all: GradingWorker[] = [];
  readonly #free: GradingWorker[];
  readonly #limit: LimitFunction;
  readonly #retryLimit: LimitFunction = pLimit(1);
  readonly #unfinished: Set<Promise<unknown>> = new Set();
  #environment: Environment | undefined;
  #isClosed: boolean = false;

  constructor(
    private readonly material: PublicMaterial,
    private readonly options: PoolOptions,
    newRunner: () => Runner = () => createRunner(material, options.sandbox, options.user),
  ) {
    for (let index = 0; index < (options.jobs ?? 1); index++) {
      const shared = index % WORKERS_PER_ANALYST > 0 ? this.#all.at(-1)?.analyst : undefined;
      this.#all.push({ runner: newRunner(), analyst: shared ?? new Analyst() });
    }
    this.#free = this.#all.toReversed();
    this.#limit = pLimit(this.#all.length);
  }

  get environment(): Environment {
    return (this.#environment ??= environmentOf(this.material, (this.#all[0] as GradingWorker).runner));
  }

  /** The first worker's analyst is shared, since a new one would parse the same libraries again. */
  get analyst(): Analyst {
    return (this.#all[0] as GradingWorker).analyst;
  }

  /** Why a layer of the sandbox is off. There are none until something has needed the sandbox. */
  get warnings(): string[] {
    return (this.#environment && this.#all[0]?.runner.identity().warnings) ?? [];
  }

  /** Starts the first worker while the caller is still reading its input. */
  warmUp(): void {
    this.#all[0]?.analyst.warmUp(inspectionSetting(this.material));
    this.#all[0]?.runner.warmUp();
  }

  use<Value>(cache: StageCache, work: Work<Value>): Promise<Value> {
    const outcome = this.#limit(() => this.#lend(cache, work));
    const ended: Promise<unknown> = Promise.allSettled([outcome]).then(() => this.#unfinished.delete(ended));
    this.#unfinished.add(ended);
    return outcome;
  }

  /** If the wall clock decided an outcome, does the work once more when the pool is idle. It holds up no other work. */
  async useWithRetry<Value>(cache: StageCache, work: Work<Value>): Promise<Value> {
    const first = await this.use(cache, async (stages, worker) => ({
      value: await work(stages, worker),
      stages,
    }));
    if (!first.stages.deservesRetry) return first.value;
    return this.#retryLimit(async () => {
      while (this.#unfinished.size > 0) await Promise.all(this.#unfinished);
      return this.use(cache, work);
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const services = new Set(this.#all.flatMap(({ runner, analyst }) => [runner, analyst]));
    await Promise.all([...services].map((service) => service.close()));
  }

  async #lend<Value>(cache: StageCache, work: Work<Value>): Promise<Value> {
    const { environment } = this;
    const worker = this.#isClosed ? undefined : this.#free.pop();
    if (!worker) throw new GraderError("The grader has been closed.");
    const analyst = this.options.closesAnalyst ? closingWhenIdle(worker.analyst) : worker.analyst;
    const stages = new StageRunner({ runner: worker.runner, analyst, environment }, cache);
    try {
      return await work(stages, worker);
    } finally {
      await stages.settle();
      const { once, trusted } = this.options;
      await worker.runner.finishSubmission(!once, trusted).finally(() => this.#free.push(worker));
    }
  }
}
