import { isDeepStrictEqual } from "node:util";
import type { Kill, RunLog, Runner, RunnerIdentity } from "../runner/runner.js";
import { fingerprint } from "../system/fingerprint.js";
import type { StageCache, StageRecord } from "./stage-cache.js";
import { earlierEntries, isUneventful, storeIndex } from "./stage-parts.js";
import type { Services, Stage, StageParts } from "./stage.js";

/** Everything outside a stage's input that could change its output. */
export interface Environment extends RunnerIdentity {
  /** A hash of the engine's code and the assignment's limits and allowances. */
  settings: string;
}

export interface StageTools {
  runner: Pick<Runner, "run" | "examples" | "finishSubmission">;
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
    const keyOf = (part: unknown): string => {
      const key = fingerprint([stage.name, this.tools.environment, part, kills]);
      this.keys.add(key);
      return key;
    };
    const key = keyOf(stage.key?.(input) ?? input);
    const parts = stage.partial?.parts(input);
    const shared = parts && { parts, key: keyOf({ sharedByParts: parts.shared }) };
    const output = this.cache
      .get(key, async () => {
        const record =
          (shared && (await this.#runChangedParts(stage, input, kills, shared))) ??
          (await this.#record(stage, kills, (services) => stage.run(input, services)));
        if (shared) await storeIndex(this.cache, shared.key, { key, entries: shared.parts.entries });
        return record;
      })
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

  /** Gives the very record that a whole run would give, or undefined if that is not certain. */
  async #runChangedParts<Input, Output>(
    stage: Stage<Input, Output>,
    input: Input,
    kills: readonly Kill[],
    { key, parts }: { key: string; parts: StageParts },
  ): Promise<StageRecord | undefined> {
    const { partial } = stage;
    const earlier = await earlierEntries(this.cache, key, parts);
    if (!partial || !earlier) return undefined;
    const isDivisible = (record: StageRecord): boolean =>
      record.output !== undefined && isUneventful(record) && partial.isDivisible(record.output as Output);
    if (!isDivisible(earlier.record)) return undefined;
    const record = await this.#record(stage, kills, (services) =>
      partial.complete(input, earlier.known, services),
    );
    const sandboxes = [record, earlier.record].map(({ logs }) => logs.map(({ sandbox }) => sandbox));
    if (isDivisible(record) && isDeepStrictEqual(sandboxes[0], sandboxes[1])) return record;
    // The whole run gets a new worker and all of its time, as it does in a first run.
    await this.tools.runner.finishSubmission(true);
    return undefined;
  }

  async #record(
    stage: Pick<Stage<unknown, unknown>, "dropsRefusals">,
    kills: readonly Kill[],
    run: (services: Services) => Promise<unknown>,
  ): Promise<StageRecord> {
    this.hasRun = true;
    const record: StageRecord = { output: undefined, logs: [], usedClock: false };
    record.output = await run({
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
