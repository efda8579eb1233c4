import { performance } from "node:perf_hooks";
import type { Runaway } from "../../../model/outcome.js";
import { STOPPED, type RawOutcome } from "../protocol.js";
import { Output } from "./output.js";

// Fake timers replace all of these.
const now = performance.now.bind(performance);
const utilisation = performance.eventLoopUtilization.bind(performance);
const [startTimer, stopTimer] = [setInterval, clearInterval];
const processorUsage = process.cpuUsage.bind(process);
const residentBytes = process.memoryUsage.rss.bind(process.memoryUsage);
const activeResources = process.getActiveResourcesInfo.bind(process);

const MILLISECONDS_BETWEEN_LOOKS = 50;
const TURNS_BETWEEN_CLOCK_READS = 32;

function processorMilliseconds(): number {
  const { user, system } = processorUsage();
  return (user + system) / 1000;
}

/** One test with its hooks, one `beforeAll`, or the import of a file: what it printed, and whether it ran away. */
export class Step {
  readonly output: Output;
  stopped: Pick<RawOutcome, "runaway" | "loop"> | undefined;
  /** What the test's own function did, whatever the framework was later made to believe. */
  ending: { error: unknown } | "returned" | undefined;
  /** An error that fails the test even if it is caught. */
  fatal: Error | undefined;
  readonly #began: number = now();
  readonly #processorAtStart: number = processorMilliseconds();
  #cost: Pick<RawOutcome, "milliseconds" | "processorMilliseconds"> | undefined;
  #firstLook: { processor: number; bytes: number } | undefined;
  #lastLook: number = now();
  #allTurns: number = 0;
  /** By the number of each loop: its turns since it was last entered. */
  readonly #turns: number[] = [];

  constructor(readonly limits: { seconds: number; isShort: boolean; megabytes: number; characters: number }) {
    this.output = new Output(limits.characters);
  }

  /** The first call ends the measurement. */
  end(): Pick<RawOutcome, "milliseconds" | "processorMilliseconds"> {
    return (this.#cost ??= {
      milliseconds: now() - this.#began,
      processorMilliseconds: processorMilliseconds() - this.#processorAtStart,
    });
  }

  /** A probe calls this on each turn of a loop, and with `isEntry` before the first. */
  turn(loop: number, isEntry: boolean): void {
    this.#turns[loop] = isEntry ? 0 : (this.#turns[loop] ?? 0) + 1;
    if (this.stopped) throw new Error(STOPPED);
    if (++this.#allTurns % TURNS_BETWEEN_CLOCK_READS !== 0) return;
    if (now() - this.#lastLook < MILLISECONDS_BETWEEN_LOOKS / 5) return;
    this.#lastLook = now();
    // Counting from the first loop leaves out the time that compiling took.
    const first = (this.#firstLook ??= { processor: processorMilliseconds(), bytes: residentBytes() });
    const isFull = residentBytes() - first.bytes > this.limits.megabytes * 2 ** 20;
    if (!isFull && processorMilliseconds() - first.processor < this.limits.seconds * 1000) return;
    const turns = this.#turns.reduce((most, each) => Math.max(most, each), 0);
    if (isFull) throw this.#stop({ limit: "memory" });
    throw this.#stop({ limit: "cpu", turns }, this.#turns.indexOf(turns));
  }

  /**
   * Calls `stop` once the process has waited for the whole allowance, and returns a function that cancels this.
   * A wait for another process is left to the runner, which can end that process.
   */
  whenOverdue(stop: (error: Error) => void): () => void {
    const atStart = utilisation();
    const timer = startTimer(() => {
      const isOverdue = utilisation(atStart).idle > this.limits.seconds * 1000;
      if (!this.stopped && (!isOverdue || activeResources().includes("ProcessWrap"))) return;
      stopTimer(timer);
      stop(this.#stop({ limit: "clock" }));
    }, MILLISECONDS_BETWEEN_LOOKS);
    return () => stopTimer(timer);
  }

  #stop(runaway: Runaway, loop?: number): Error {
    const early = (this.limits.isShort && runaway.limit !== "memory") || undefined;
    this.stopped ??= { runaway: { ...runaway, early }, loop };
    return new Error(STOPPED);
  }
}
Object.freeze(Step.prototype);
