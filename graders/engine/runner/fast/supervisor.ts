import { GraderError } from "../../model/errors.js";
import type { Failure, Outcome, Runaway } from "../../model/outcome.js";
import type { TestCost } from "../../model/material.js";
import type { FileCoverage } from "../../model/result.js";
import type { Limits } from "../../model/rubric.js";
import type { RunLog, RunReport, RunRequest, TestFileRun } from "../runner.js";
import type { HostClient } from "./host-client.js";
import { notStarted, readJournal, reportOf, type FileProgress, type Position } from "./journal.js";
import { ANY_LOOP, type Allowance, type Attempt, type Job } from "./protocol.js";
import { RunawayBudget, type Deadline } from "./runaway-budget.js";
import { ShortcutTracker } from "../shortcuts.js";

interface Entry {
  file: TestFileRun;
  progress: FileProgress;
}

function hasFailed({ file, progress }: Entry): boolean {
  return (
    file.stopAt !== undefined &&
    (progress.whole !== undefined ||
      file.stopAt.some((key) => progress.outcomes.get(key)?.status === "failed"))
  );
}

function stillToRun(entries: readonly Entry[]): Entry[] {
  const shortcuts = new ShortcutTracker();
  for (const { file } of entries.filter(hasFailed)) shortcuts.ended(file);
  return (
    entries
      .filter((entry) => !entry.progress.isDone && !hasFailed(entry) && !shortcuts.isSettled(entry.file))
      // A new worker does not know which files failed in the last one, so what they confirm is settled here.
      .map(({ file, progress }) => ({
        file: shortcuts.hasCause(file) ? { ...file, confirms: undefined } : file,
        progress,
      }))
  );
}

function runawaysIn(entries: readonly Entry[]): Runaway[] {
  return entries
    .flatMap(({ progress }) => [progress.whole, ...progress.outcomes.values()])
    .flatMap((outcome) => outcome?.runaway ?? []);
}

function withoutRunaways({ file, progress }: Entry): TestFileRun[] {
  const skip = [...progress.outcomes].filter(([, { runaway }]) => runaway).map(([key]) => key);
  return progress.whole ? [] : [{ ...file, skip: [...(file.skip ?? []), ...skip] }];
}

/** Runs one request to its end. When a worker has to be killed, only the test that it was running is lost. */
export class Supervisor {
  readonly #refusals: Failure[] = [];
  readonly #budget: RunawayBudget;
  #isCutShort: boolean = false;
  #usedClock: boolean = false;
  #stoppedEarly: true | undefined;
  /** Whether the latest attempt had less than its whole time, and whether it began in a new worker. */
  #latest: { isShortened: boolean; isInNewWorker: boolean; wasKilled: boolean } | undefined;

  constructor(
    private readonly host: Pick<HostClient, "attempt">,
    private readonly request: RunRequest,
    limits: Limits,
    private readonly deadline: Pick<Deadline, "secondsLeft">,
  ) {
    this.#budget = new RunawayBudget(limits, request.earlierKills ?? []);
  }

  async run(): Promise<Omit<RunReport, "log"> & { log: Omit<RunLog, "sandbox"> }> {
    const first = await this.#runFiles(this.request.files);
    // What a killed worker had measured is lost, so the tests that did finish are run once more.
    const measured =
      this.request.coverage && !first.coverage
        ? await this.#runFiles(first.entries.flatMap(withoutRunaways))
        : first;
    return {
      files: first.entries.map(({ progress }) => reportOf(progress)),
      coverage: measured.coverage,
      log: {
        refusals: this.#refusals,
        kills: this.#budget.kills,
        isCutShort: this.#isCutShort,
        stoppedEarly: this.#stoppedEarly,
        usedClock: this.#usedClock,
      },
    };
  }

  async #runFiles(files: readonly TestFileRun[]): Promise<{ entries: Entry[]; coverage?: FileCoverage[] }> {
    const entries = files.map((file): Entry => ({ file, progress: notStarted() }));
    const attempts: Attempt[] = [];
    for (let todo = entries; todo.length > 0; todo = stillToRun(entries)) {
      const isLate = this.deadline.secondsLeft <= 0;
      if (isLate || this.#budget.isSpent) {
        this.#isCutShort = true;
        this.#usedClock ||= isLate;
        for (const { progress } of todo) progress.whole = { status: "unfinished" };
        break;
      }
      const attempt = await this.#attempt(todo, entries);
      attempts.push(attempt);
      await this.#settle(attempt, todo, entries);
    }
    this.#usedClock ||= runawaysIn(entries).some(({ limit }) => limit === "clock");
    if (runawaysIn(entries).some(({ early }) => early)) this.#stoppedEarly = true;
    return { entries, coverage: attempts.length === 1 ? attempts[0]?.coverage : undefined };
  }

  async #attempt(todo: readonly Entry[], all: readonly Entry[]): Promise<Attempt> {
    const { trees, coverage = false, onReference, randomSeed = 0, shuffleSeed } = this.request;
    const budget = this.#budget;
    const allowanceFor = (...costs: (Partial<TestCost> | undefined)[]): Allowance => ({
      ...budget.allowanceFor(Object.assign({}, ...costs) as Partial<TestCost>),
      onReference,
    });
    const fileRuns = todo.map(({ file, progress }) => ({
      ...file,
      allowance: allowanceFor(file.cost),
      tests:
        file.tests &&
        Object.fromEntries(
          Object.entries(file.tests).map(([key, cost]) => [key, allowanceFor(file.cost, cost)]),
        ),
      skip: [...(file.skip ?? []), ...progress.outcomes.keys()],
    }));
    const loops = runawaysIn(all).flatMap(({ limit, loop }) =>
      limit === "memory" ? ANY_LOOP : (loop ?? []),
    );
    const suspects = [...new Set(loops)];
    const job: Job = { fileRuns, suspects, randomSeed, shuffleSeed };
    const attempt = await this.host.attempt({ job, trees, coverage, secondsLeft: this.deadline.secondsLeft });
    this.#latest = {
      isShortened: budget.shortensTime,
      isInNewWorker: this.#latest?.wasKilled === true,
      wasKilled: attempt.stopped !== undefined,
    };
    for (const event of attempt.events) if (event.type === "stop") budget.chargeStop(event.seconds);
    this.#usedClock ||= attempt.stopped === "clock" || attempt.stopped === "deadline";
    return attempt;
  }

  #read({ events }: Attempt, entries: readonly Entry[]): Position | undefined {
    const files = entries.map(({ progress }) => progress);
    return readJournal(events, files, this.#refusals);
  }

  /** Records an attempt's outcomes. If its worker was killed, it also decides which test is to blame. */
  async #settle(attempt: Attempt, todo: readonly Entry[], all: readonly Entry[]): Promise<void> {
    const position = this.#read(attempt, todo);
    const entry = todo.find(({ progress }) => progress === position?.progress);
    if (attempt.stopped === "deadline") return;
    if (!position || !entry) throw new GraderError(`The tests did not start. ${attempt.diagnostics}`.trim());
    if (todo.every(({ progress }) => progress.isDone)) return;

    const limit = attempt.stopped ?? "crash";
    // A worker that got stuck between tests, such as in an `afterAll`, costs no test.
    const isInTest = position.keys?.length !== 0 && !position.progress.isDone;
    // The tests that ran before it in the same worker may be what filled the memory or caused the crash.
    const wasAlone = this.#latest?.isInNewWorker && !attempt.events.some(({ type }) => type === "outcome");
    const isDoubtful = limit === "crash" || (limit === "memory" && !wasAlone);
    if (isInTest && !(isDoubtful && this.#budget.mayRetry(limit)))
      return this.#blame(position, limit, isDoubtful);
    this.#budget.charge(limit, position.seconds, false);
    if (isInTest) await this.#tryAgain(entry, position, all);
  }

  /** Runs the tests that were under way in a new worker, with none before them. */
  async #tryAgain({ file, progress }: Entry, { keys }: Position, all: readonly Entry[]): Promise<void> {
    const tests = keys && Object.fromEntries(keys.map((key) => [key, file.tests?.[key] ?? {}]));
    const alone: Entry = { file: { ...file, confirms: undefined, tests: tests ?? file.tests }, progress };
    const second = await this.#attempt([alone], all);
    const position = this.#read(second, [alone]);
    if (second.stopped === "deadline") return;
    if (tests) progress.isDone = false;
    const hasEnded = second.stopped === undefined && second.events.some(({ type }) => type === "file-end");
    if (position && !hasEnded) this.#blame(position, second.stopped ?? "crash");
  }

  #blame(
    { progress, keys, during, seconds }: Position,
    limit: Runaway["limit"],
    isDoubtful: boolean = false,
  ): void {
    const wasShortOfTime = (limit === "cpu" || limit === "clock") && this.#latest?.isShortened;
    const early = isDoubtful || wasShortOfTime || undefined;
    const outcome: Outcome = { status: "failed", during, runaway: { limit, early } };
    this.#budget.charge(limit, seconds, true);
    if (keys) for (const key of keys) progress.outcomes.set(key, outcome);
    else Object.assign(progress, { whole: outcome, isDone: true });
  }
}
