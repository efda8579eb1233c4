import type { Kill, RunLog, Runner, RunnerIdentity } from "../runner/runner.js";
import { fingerprint } from "../system/fingerprint.js";
import type { StageCache, StageRecord } from "./stage-cache.js";
import type { Services, Stage } from "./stage.js";

/** Everything outside a stage's input that could change its output. */
export interface Environment extends RunnerIdentity {
  /** A hash of the engine's code and the assignment's limits and allowances. */
  settings: string;
}

export interface StageTools {
  runner: Pick<Runner, "run" | "examples">;
  analyst: Services["analyst"];
  environment: Environment;
}

/** They are sorted, because stages that run side by side can end in either order. */
function killsIn(logs: readonly RunLog[]): Kill[] {
  return logs
    .flatMap(({ kills }) => kills)
    .sort((a, b) => a.seconds - b.seconds || String(a.blamed).localeCompare(String(b.blamed)));
}

/** Runs the stages of one submission, or takes them from the cache, and adds up what happened in them. */
export class StageRunner {
  /** Of every stage that was asked for. */
  readonly keys: Set<string> = new Set();
  /** Whether any stage was missing from the cache. */
  hasRun: boolean = false;
  readonly #records: StageRecord[] = [];
  readonly #started: Promise<unknown>[] = [];

  constructor(
    private readonly tools: StageTools,
    private readonly cache: StageCache,
  ) {}

  get log(): RunLog {
    const logs = this.#records.flatMap((record) => record.logs);
    return {
      refusals: logs.flatMap(({ refusals }) => refusals),
      kills: killsIn(logs),
      isCutShort: logs.some(({ isCutShort }) => isCutShort),
      stoppedEarly: logs.some(({ stoppedEarly }) => stoppedEarly) || undefined,
      usedClock: this.#records.some(({ usedClock }) => usedClock),
      sandbox: this.tools.environment.sandbox.filter((layer) =>
        logs.every(({ sandbox }) => sandbox.includes(layer)),
      ),
    };
  }

  /** The cause may have been a busy machine. Work that used up its whole time is left for a person, as it is flagged. */
  get deservesRetry(): boolean {
    const { usedClock, isCutShort } = this.log;
    return usedClock && !isCutShort;
  }

  run<Input, Output>(stage: Stage<Input, Output>, input: Input): Promise<Output> {
    // Code that has been killed before gets less time, so the earlier kills are an input too.
    const { kills } = this.log;
    const key = fingerprint([stage.name, this.tools.environment, stage.key?.(input) ?? input, kills]);
    this.keys.add(key);
    const output = this.cache
      .get(key, () => this.#record(stage, input, kills))
      .then((record) => {
        this.#records.push(record);
        return record.output as Output;
      });
    this.#started.push(output.catch(() => undefined));
    return output;
  }

  /** Waits for every stage that was started, so that none outlives the submission after another has failed. */
  async settle(): Promise<void> {
    await Promise.all(this.#started);
  }

  async #record<Input>(
    stage: Stage<Input, unknown>,
    input: Input,
    kills: readonly Kill[],
  ): Promise<StageRecord> {
    this.hasRun = true;
    const record: StageRecord = { output: undefined, logs: [], usedClock: false };
    record.output = await stage.run(input, {
      analyst: this.tools.analyst,
      examples: this.tools.runner.examples,
      markUsedClock: () => void (record.usedClock = true),
      runTests: async (request) => {
        const earlierKills = [...kills, ...killsIn(record.logs)];
        const report = await this.tools.runner.run({ ...request, earlierKills });
        record.logs.push(stage.dropsRefusals ? { ...report.log, refusals: [] } : report.log);
        record.usedClock ||= report.log.usedClock;
        return report;
      },
    });
    return record;
  }
}
