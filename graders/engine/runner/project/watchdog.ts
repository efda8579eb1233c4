import { setTimeout as sleep } from "node:timers/promises";
import type { Runaway } from "../../model/outcome.js";
import type { Launch } from "./launch.js";
import { killProcess, type TreeUsage } from "./process-tree.js";

export type Ending = Runaway["limit"] | "deadline" | "exit" | "done";

export interface Limit {
  processorSeconds: number;
  waitingSeconds: number;
}

const MILLISECONDS_BETWEEN_LOOKS = process.platform === "darwin" ? 300 : 50;
/** On Windows the agent waits to be ended. */
const MILLISECONDS_TO_EXIT = process.platform === "win32" ? 0 : 1000;
const MOST_PROCESSES = 256;

/** Holds each step of a launch to its limits: a build, the import of a file, a hook or a test. */
export class Watchdog {
  #limit: Limit;
  #waited: number = 0;
  #processorAtStart: number | undefined;
  #latest: TreeUsage | undefined;
  /** The processes that were there before the step. */
  #older: readonly number[] = [];

  constructor(
    private readonly launch: Launch,
    private readonly whole: { megabytes: number; deadline: { endsAt: number } },
    first: Limit,
  ) {
    this.#limit = first;
  }

  beginStep(limit: Limit): void {
    [this.#limit, this.#waited, this.#processorAtStart] = [limit, 0, undefined];
    this.#older = this.#latest?.pids ?? [];
  }

  /** Ends the programs that the present step has started, and says whether there were any. */
  killNewProcesses(): boolean {
    const started = (this.#latest?.pids ?? []).filter((pid) => !this.#older.includes(pid));
    for (const pid of started) killProcess(pid);
    return started.length > 0;
  }

  /**
   * `look` is called often, and may give an ending. `excuse` is asked when a limit is passed, and may let the launch go on.
   */
  async watch<Other extends string = never>(
    look: () => Ending | Other | undefined = () => undefined,
    excuse: (limit: Runaway["limit"]) => boolean = () => false,
  ): Promise<Ending | Other> {
    let hasExited = false;
    const exited = this.launch.exited.then(() => (hasExited = true));
    for (let before = performance.now(); ;) {
      await Promise.race([exited, sleep(MILLISECONDS_BETWEEN_LOOKS)]);
      const hadExited: boolean = hasExited;
      const ending = look();
      if (ending === "done")
        await Promise.race([exited, sleep(MILLISECONDS_TO_EXIT, undefined, { ref: false })]);
      if (ending ?? hadExited) return ending ?? "exit";
      const now = performance.now();
      if (now > this.whole.deadline.endsAt) return "deadline";
      // While this process was held up, the tests may have been just as starved.
      const limit = this.#passed(
        await this.launch.tree.usage(),
        Math.min(now - before, 4 * MILLISECONDS_BETWEEN_LOOKS) / 1000,
      );
      before = now;
      if (limit && !excuse(limit)) return limit;
    }
  }

  #passed(usage: TreeUsage | undefined, seconds: number): Runaway["limit"] | undefined {
    const worked = (usage?.processor?.seconds ?? 0) - (this.#latest?.processor?.seconds ?? 0);
    this.#latest = usage;
    if (usage && (usage.megabytes > this.whole.megabytes || usage.pids.length > MOST_PROCESSES))
      return "memory";
    if (!usage?.processor)
      return (this.#waited += seconds) > this.#limit.processorSeconds ? "clock" : undefined;
    // Processor time is the same on a busy machine, so a test that is only starved is left to go on.
    this.#processorAtStart ??= usage.processor.seconds;
    if (usage.processor.seconds - this.#processorAtStart > this.#limit.processorSeconds) return "cpu";
    if (usage.processor.isWaiting) this.#waited += Math.max(0, seconds - worked);
    return this.#waited > this.#limit.waitingSeconds ? "clock" : undefined;
  }
}
