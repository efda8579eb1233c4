import { GraderError } from "../../model/errors.js";
import type { FileCoverage } from "../../model/result.js";
import type { Limits } from "../../model/rubric.js";
import type { HostClient } from "./host-client.js";
import {
  ANY_LOOP,
  type Attempt,
  type Failure,
  type Job,
  type Outcome,
  type Runaway,
  type TestFileRun,
  type Tree,
} from "./protocol.js";
import { RunawayBudget } from "./runaway-budget.js";
import { ShortcutTracker } from "./shortcuts.js";
import { emptyReport, readJournal, type Position, type FileReport } from "./journal.js";
import type { Turnstile } from "../turnstile.js";

export interface RunOptions extends Partial<Pick<Job, "randomSeed" | "shuffleSeed">> {
  coverage?: boolean;
}

export interface Run {
  reports: FileReport[];
  coverage?: FileCoverage[];
}

interface Entry {
  fileRun: TestFileRun;
  report: FileReport;
}

function hasEnded({ fileRun, report }: Entry): boolean {
  return (
    fileRun.stopAt !== undefined &&
    (report.whole !== undefined ||
      fileRun.stopAt.some((key) => report.outcomes.get(key)?.status === "failed"))
  );
}

function stillToRun(entries: readonly Entry[]): Entry[] {
  const choice = new ShortcutTracker();
  for (const { fileRun } of entries.filter(hasEnded)) choice.ended(fileRun);
  return (
    entries
      .filter((entry) => !entry.report.isDone && !hasEnded(entry) && !choice.isSettled(entry.fileRun))
      // A new worker does not know what the last one saw.
      .map(({ fileRun, report }) => ({
        fileRun: choice.hasCause(fileRun) ? { ...fileRun, confirms: undefined } : fileRun,
        report,
      }))
  );
}

function endlessLoops(entries: readonly Entry[]): string[] {
  const outcomes = entries.flatMap(({ report }) => [report.whole, ...report.outcomes.values()]);
  const suspects = outcomes.flatMap((outcome) =>
    outcome?.runaway?.limit === "memory" ? ANY_LOOP : (outcome?.runaway?.loop ?? []),
  );
  return [...new Set(suspects)];
}

/** Runs one submission's file runs to the end: when a worker has to be killed, only what it was running is lost. */
export class Supervisor {
  /** What the guards refused, also where the code caught the error. */
  readonly refusals: Failure[] = [];
  readonly #budget: RunawayBudget;
  #isCutShort: boolean = false;

  constructor(
    private readonly host: HostClient,
    private readonly turnstile: Turnstile,
    limits: Limits,
    referenceSeconds: number,
  ) {
    this.#budget = new RunawayBudget(limits, referenceSeconds);
  }

  /** Some tests were never run, because the submission had used up its time. */
  get isCutShort(): boolean {
    return this.#isCutShort;
  }

  /** The file runs share one context, in order. */
  async run(
    trees: Record<string, Tree>,
    fileRuns: readonly TestFileRun[],
    options: RunOptions = {},
  ): Promise<Run> {
    const entries = fileRuns.map((fileRun): Entry => ({ fileRun, report: emptyReport() }));
    let attempt: Attempt | undefined;
    let attempts = 0;
    for (let todo = entries; todo.length > 0; todo = stillToRun(entries)) {
      if (this.#budget.isSpent) {
        this.#isCutShort = true;
        for (const { report } of todo) report.whole = { status: "unfinished" };
        break;
      }
      const start = (some: readonly Entry[]): Promise<Attempt> =>
        this.#attempt(trees, some, endlessLoops(entries), options);
      attempt = await this.turnstile.together(() => start(todo));
      attempts++;
      await this.#settle(attempt, todo, (entry) => this.turnstile.alone(() => start([entry])));
    }
    return {
      reports: entries.map(({ report }) => report),
      coverage: attempts === 1 ? attempt?.coverage : undefined,
    };
  }

  async #attempt(
    trees: Record<string, Tree>,
    entries: readonly Entry[],
    suspects: string[],
    options: RunOptions,
  ): Promise<Attempt> {
    const { coverage = false, randomSeed = 0, shuffleSeed } = options;
    const fileRuns = entries.map(({ fileRun, report }) => ({
      ...fileRun,
      tests: fileRun.tests && this.#budget.allowancesFor(fileRun.tests),
      skip: [...(fileRun.skip ?? []), ...report.outcomes.keys()],
    }));
    const job: Job = { fileRuns, allowance: this.#budget.allowance, suspects, randomSeed, shuffleSeed };
    return this.#budget.timed((secondsLeft) => this.host.attempt({ job, trees, coverage, secondsLeft }));
  }

  #read({ events }: Attempt, entries: readonly Entry[]): Position | undefined {
    return readJournal(
      events,
      entries.map(({ report }) => report),
      this.refusals,
    );
  }

  async #settle(
    attempt: Attempt,
    entries: readonly Entry[],
    retry: (entry: Entry) => Promise<Attempt>,
  ): Promise<void> {
    const position = this.#read(attempt, entries);
    const entry = entries.find(({ report }) => report === position?.report);
    if (attempt.stopped === "deadline") return this.#budget.spendAll();
    if (!position || !entry) throw new GraderError(`The tests did not start. ${attempt.diagnostics}`.trim());
    if (entries.every(({ report }) => report.isDone)) return;

    const limit = attempt.stopped ?? "crash";
    this.#budget.charge(limit, position.seconds);
    // Stuck after a test's end, in an `afterAll` for one: nothing is lost, and the next attempt goes on from there.
    if (position.keys?.length === 0 || position.report.isDone) return;
    if (!this.#budget.isDoubtful(limit)) return this.#blame(position, limit);

    const tests =
      position.keys &&
      Object.fromEntries(position.keys.map((key) => [key, entry.fileRun.tests?.[key] ?? {}]));
    const alone: Entry = {
      fileRun: { ...entry.fileRun, confirms: undefined, tests: tests ?? entry.fileRun.tests },
      report: entry.report,
    };
    const second = await retry(alone);
    const again = this.#read(second, [alone]);
    if (second.stopped === "deadline") return this.#budget.spendAll();
    if (tests) entry.report.isDone = false;
    if (!again || (second.stopped === undefined && second.events.some(({ type }) => type === "file-end")))
      return;
    this.#budget.charge(second.stopped ?? "crash", again.seconds);
    this.#blame(again, second.stopped ?? "crash");
  }

  #blame({ report, keys, during }: Position, limit: Runaway["limit"]): void {
    const outcome: Outcome = { status: "failed", during, runaway: { limit } };
    this.#budget.confirm(limit);
    if (keys) for (const key of keys) report.outcomes.set(key, outcome);
    else Object.assign(report, { whole: outcome, isDone: true });
  }
}
