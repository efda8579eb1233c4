import { GraderError } from "../../../model/errors.js";
import { readUsage } from "../../../system/process-usage.js";
import { WorkerProcess, type WorkerOptions } from "./worker-process.js";

/** Each run leaves a few megabytes behind, which must not bring the next one near the memory limit. */
const MEMORY_SHARE_KEPT = 1 / 3;

/** The worker of the present submission, and the spare that is started ahead for the next. */
export class Workers {
  #current: WorkerProcess | undefined;
  #spare: WorkerProcess | undefined;

  constructor(private readonly options: WorkerOptions) {}

  get current(): WorkerProcess {
    if (!this.#current) throw new GraderError("No worker has been taken.");
    return this.#current;
  }

  startSpare(): void {
    if (!this.#spare?.isAlive) this.#spare = new WorkerProcess(this.options);
  }

  /** Whether a worker can start at all in this sandbox. It is then kept as the spare. */
  canStart(): Promise<boolean> {
    this.startSpare();
    return this.#spare?.ready ?? Promise.resolve(false);
  }

  /** The submission's worker, or a new one if it has none that is alive. */
  async take(): Promise<WorkerProcess> {
    if (this.#current?.isAlive) return this.#current;
    const isReplacement = this.#current !== undefined;
    this.startSpare();
    [this.#current, this.#spare] = [this.#spare, undefined];
    // A spare is started now, because code that had one worker killed is likely to have another killed.
    if (isReplacement) this.startSpare();
    if (await this.current.ready) return this.current;
    throw new GraderError(`The process that runs tests did not start. ${this.current.stderr}`.trim());
  }

  async hasRoomForMore(): Promise<boolean> {
    const pid = this.#current?.isAlive ? this.#current.pid : undefined;
    const usage = pid === undefined ? undefined : await readUsage(pid);
    return usage !== undefined && usage.megabytes < this.options.memoryMegabytes * MEMORY_SHARE_KEPT;
  }

  retire(): void {
    this.#current?.kill();
    this.#current = undefined;
  }

  close(): void {
    this.retire();
    this.#spare?.kill();
  }
}
