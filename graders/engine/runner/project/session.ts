// Runs some test files on one version of the source, and starts the framework again after each test that ends it.
import { GraderError } from "../../model/errors.js";
import type { SourceLocation } from "../../model/item.js";
import type { Failure, Outcome, Runaway } from "../../model/outcome.js";
import { shorten } from "../../model/wording.js";
import { completeAssertions } from "./assertions.js";
import type { Attempt, Position } from "./attempt.js";
import { blameLines, checkTypeTests, outcomeOfBuild, runCompiler } from "./compiler-verdicts.js";
import { planFor } from "./plan.js";
import type { Progress } from "./progress.js";
import { Recorder } from "./recorder.js";
import { SessionFiles, type Prepared, type SessionInput } from "./session-files.js";
import type { Work } from "./shared-start.js";
import { asWritten } from "./source/declarations.js";

const LONGEST_OUTPUT = 2000;

function headwayOf(runs: readonly Progress[]): string {
  return runs.map(({ isDone, outcomes, fatal }) => `${isDone} ${outcomes.size + fatal.size}`).join();
}

export class Session {
  readonly refusals: Failure[] = [];
  /** The lines whose probes have been called. */
  readonly reached: SourceLocation[] = [];
  usedClock: boolean = false;
  readonly #files: SessionFiles;
  /** The tests and loads that have had their second chance. */
  readonly #retried: Set<string> = new Set();
  #wantsLoopProbes: boolean;

  constructor(private readonly input: SessionInput) {
    this.#files = new SessionFiles(input);
    // A paused framework goes on with the source that it has, which is cheaper than a start for the probes' sake.
    this.#wantsLoopProbes = input.starts.expected?.plan.hasLoopProbes ?? input.budget.hasStopped;
  }

  async run(): Promise<void> {
    const { conditions, runs, memory } = this.input;
    const files = this.#files;
    const isCompiler = conditions.settings.project.framework === "tsc";
    const plain = await files.prepare(false);
    const failedBuild = outcomeOfBuild(files, plain.build);
    if (failedBuild) return runs.forEach((progress) => progress.failWhole(failedBuild));
    await (isCompiler ? runCompiler(files, plain) : this.#runFramework(plain));
    await checkTypeTests(files, plain);
    for (const progress of runs) {
      const { file } = progress.run;
      const errors = plain.build.diagnostics.filter((each) => each.file === file);
      await blameLines(files, progress, errors);
      await completeAssertions(files, progress);
      if (!files.byStudent || isCompiler) continue;
      const declarations = await files.declarationsOf(progress);
      progress.tests = progress.tests.map((test) => asWritten(test, file, declarations));
      if (!files.isMutant)
        memory.slowest.set(file, Math.max(memory.slowest.get(file) ?? 0, progress.slowest));
    }
  }

  async #runFramework(plain: Prepared): Promise<void> {
    const { conditions, budget, runs, starts } = this.input;
    const { settings, deadline } = conditions;
    let prepared = plain;
    for (let todo = runs; todo.length > 0; todo = runs.filter((each) => !each.isDone)) {
      if (budget.isSpent || performance.now() > deadline.endsAt) {
        this.usedClock ||= !budget.isSpent;
        for (const progress of todo) progress.whole = { status: "unfinished" };
        return;
      }
      if (this.#wantsLoopProbes && !prepared.hasLoopProbes) {
        const probed = await this.#files.prepare(true);
        // A build may refuse the probes, as one that lints does.
        const isRefused =
          probed.build.failed ?? probed.build.diagnostics.length > plain.build.diagnostics.length;
        prepared = isRefused ? { ...plain, hasLoopProbes: true } : probed;
      }
      const now = settings.project.framework === "node:test" ? todo.slice(0, 1) : todo;
      const work = { contents: prepared.contents, plan: planFor(this.#files, now, prepared) };
      const result = await starts.attempt(work, budget, await this.#followingWork(prepared));
      await this.#settle(result, now, prepared);
    }
  }

  async #followingWork({ hasLoopProbes }: Prepared): Promise<Work | undefined> {
    const { following: runs } = this.input;
    if (!runs) return undefined;
    const files = new SessionFiles({ ...this.input, runs });
    const prepared = await files.prepare(hasLoopProbes);
    return { contents: prepared.contents, plan: planFor(files, runs, prepared) };
  }

  async #settle(result: Attempt, runs: readonly Progress[], prepared: Prepared): Promise<void> {
    const { events, ending, output, position, work, root, isResumed } = result;
    if (ending !== "deadline" && !isResumed && !events.some(({ type }) => type === "ready")) {
      const said = shorten(output.replaceAll(root, ".").trim(), LONGEST_OUTPUT);
      throw new GraderError(`The test framework did not start. ${said}`);
    }
    const before = headwayOf(runs);
    const recorder = new Recorder(this.#files, runs, prepared, root);
    await recorder.record(events);
    this.refusals.push(...recorder.refusals);
    for (const number of new Set(result.lines))
      this.reached.push(...prepared.lines.slice(number, number + 1));
    for (const progress of runs) if ((work?.units ?? 0) >= (progress.work?.units ?? 0)) progress.work = work;
    this.usedClock ||= ending === "deadline" || ending === "clock";
    if (ending === "deadline") return;

    const running = runs[position?.file ?? -1];
    if (ending !== "done" && position && running && !running.whole)
      return this.#blame(running, ending, position, result, prepared);
    if (headwayOf(runs) !== before || isResumed) return;
    // Nothing has come of this start, and nothing would of another. A test with no report never passes.
    const thrown = { message: output.trim() || "The tests ended without a result." };
    const runaway = ending === "done" || ending === "crash" ? undefined : { limit: ending };
    for (const progress of runs)
      progress.whole = await recorder.notLoaded(progress, {
        status: "failed",
        during: "load",
        thrown,
        runaway,
      });
  }

  /** Decides what a kill or a crash costs. */
  #blame(
    progress: Progress,
    limit: Runaway["limit"],
    position: Position,
    { events, isResumed }: Attempt,
    { hasLoopProbes }: Prepared,
  ): void {
    const { budget, conditions } = this.input;
    const { file, keys, during, seconds, isShort } = position;
    const isForTime = limit === "cpu" || limit === "clock";
    this.#wantsLoopProbes ||= limit !== "crash";
    // Without probes, slow compiling looks like a loop. And an earlier file may be what has filled the memory.
    const followsOthers =
      isResumed || events.some((event) => event.type === "outcome" && event.file !== file);
    const isDoubtful =
      (!keys && !hasLoopProbes && limit !== "crash") || (limit === "memory" && followsOthers);
    const name = `${progress.run.file} ${keys?.[0]}`;
    const isBlamed = !isDoubtful || this.#retried.has(name);
    this.#retried.add(name);
    budget.charge(limit, isBlamed ? seconds : 0, { isBlamed, restarts: true });
    if (!isBlamed) return;

    const outcome: Outcome = {
      status: "failed",
      during,
      runaway: { limit, early: (isShort && isForTime) || undefined },
    };
    // Between tests, what the last one left behind is the likeliest cause, so the rest run without it.
    const entered = events.flatMap((event) =>
      event.type === "enter" && event.file === file && !event.during ? event.keys : [],
    );
    const blamed = keys?.length === 0 ? entered.slice(-1) : (keys ?? []);
    if (blamed.length === 0) progress.whole = { ...outcome, during: "load" };
    for (const key of blamed) {
      if (keys?.length === 0) progress.fail(key, outcome);
      else if (!progress.outcomes.has(key)) progress.outcomes.set(key, outcome);
      if (keys?.length === 1 && isForTime && !hasLoopProbes && !progress.run.quiet) progress.toLocate = key;
      else progress.fatal.add(key);
    }
    // Under `node:test`, tests are listed as they come, so there may be more.
    const isListed = conditions.settings.project.framework !== "node:test";
    progress.hasEnded ||= isListed && progress.waiting.length === 0 && progress.toLocate === undefined;
  }
}
