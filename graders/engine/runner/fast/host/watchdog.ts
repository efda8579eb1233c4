import { readUsage, USAGE_MILLISECONDS, type Usage } from "../../../system/process-usage.js";
import type { Attempt, JournalEvent } from "../protocol.js";
import type { WorkerProcess } from "./worker-process.js";

/** The time that Vitest itself may take to start, before any student code runs. */
const STARTING_SECONDS = 120;
/** Loading a file gets extra time, because it includes compiling, which the student does not control. */
const LOADING_SECONDS = 2;
const OUT_OF_MEMORY =
  /heap out of memory|heap limit|invalid (size|array length|table size)|allocation failed/i;

/** Follows a worker's journal, and kills the worker when it uses too much time or memory. */
export class Watchdog {
  readonly events: JournalEvent[] = [];
  /** Settles at the journal's last line, or when the worker has ended. */
  readonly finished: Promise<void>;
  #stopped: Attempt["stopped"];
  #step: { seconds: number; began: number; processorAtStart?: number; processorAtLastWork?: number } = {
    seconds: STARTING_SECONDS,
    began: performance.now(),
  };
  #timer: NodeJS.Timeout | undefined;
  #finish: () => void = () => undefined;
  readonly #deadline: number;

  constructor(
    private readonly worker: WorkerProcess,
    private readonly limits: { megabytes: number; secondsLeft: number },
  ) {
    this.#deadline = performance.now() + limits.secondsLeft * 1000;
    this.finished = Promise.race([worker.closed, new Promise<void>((resolve) => (this.#finish = resolve))]);
    // What the worker wrote after the end of its last run belongs to no test.
    worker.journal.newLines();
    this.#schedule();
  }

  /** Stops watching, and says why the worker did not reach the end, if it did not. */
  release(): Attempt["stopped"] {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.catchUp();
    if (this.worker.isAlive) return undefined;
    return this.#stopped ?? (OUT_OF_MEMORY.test(this.worker.stderr) ? "memory" : "crash");
  }

  /** Reads what the worker has written since the last look. */
  catchUp(): void {
    if (this.#stopped) return;
    const { journal } = this.worker;
    try {
      for (const line of journal.newLines()) this.#take(JSON.parse(line) as JournalEvent);
    } catch {
      this.#kill("crash");
    }
    if (journal.isFull) this.#kill("memory");
  }

  #take(event: JournalEvent): void {
    this.events.push(event);
    if (event.type === "end") this.#finish();
    if (event.type === "file" || event.type === "enter") {
      this.#step = {
        seconds: event.seconds + (event.type === "file" ? LOADING_SECONDS : 0),
        began: performance.now(),
      };
    }
  }

  #schedule(): void {
    const due = performance.now() + USAGE_MILLISECONDS;
    this.#timer = setTimeout(() => {
      // While this process was held up, as by compiling a file, the worker may have been waiting for it.
      const now = performance.now();
      this.#step.began = Math.min(now, this.#step.began + Math.max(0, now - due));
      void this.#look();
    }, USAGE_MILLISECONDS);
  }

  async #look(): Promise<void> {
    const usage = this.worker.pid === undefined ? undefined : await readUsage(this.worker.pid);
    // Requests that arrived while this process was held up are answered first.
    await new Promise(setImmediate);
    if (this.#timer === undefined) return;
    this.catchUp();
    const verdict = this.#verdict(usage);
    if (verdict) this.#kill(verdict);
    else this.#schedule();
  }

  #verdict(usage: Usage | undefined): Attempt["stopped"] {
    const step = this.#step;
    if (usage && usage.megabytes > this.limits.megabytes) return "memory";
    if (performance.now() > this.#deadline) return "deadline";
    const isOverdue = performance.now() - step.began > step.seconds * 1000;
    if (!usage?.processor) return isOverdue ? "clock" : undefined;
    // Processor time is the same on a busy machine, so a worker that is only starved is left to go on.
    step.processorAtStart ??= usage.processor.seconds;
    if (usage.processor.seconds - step.processorAtStart > step.seconds) return "cpu";
    // The wait is counted from the last real work, since a test may compute first and only then wait for ever.
    if (usage.processor.seconds - (step.processorAtLastWork ?? step.processorAtStart) >= step.seconds / 10) {
      Object.assign(step, { began: performance.now(), processorAtLastWork: usage.processor.seconds });
      return undefined;
    }
    return isOverdue && usage.processor.isWaiting ? "clock" : undefined;
  }

  #kill(reason: Attempt["stopped"]): void {
    this.#stopped ??= reason;
    this.worker.kill();
  }
}
