import { InputError } from "../../model/errors.js";
import { filterFiles, isSourcePath } from "../../model/files.js";
import type { SourceLocation } from "../../model/item.js";
import { isDeclarationFile } from "../../model/languages.js";
import { outcomesOf } from "../../model/outcome.js";
import type { FileCoverage } from "../../model/result.js";
import { installedVersion } from "../../system/installed-packages.js";
import { PACKAGE_ROOT } from "../../system/package-root.js";
import type { Runner, RunnerIdentity, RunReport, RunRequest, TestFileRun, Tree } from "../runner.js";
import { ShortcutTracker } from "../shortcuts.js";
import type { Conditions } from "./attempt.js";
import { Budget } from "./budget.js";
import { Builds } from "./build.js";
import { withTimeForWork } from "./counted-work.js";
import { Progress } from "./progress.js";
import { chooseSandbox, type Sandbox } from "./sandbox.js";
import type { Memory, SessionInput } from "./session-files.js";
import { Session } from "./session.js";
import { dependencyNames, usesOwnVitest, type ProjectSettings } from "./settings.js";
import { Starts } from "./shared-start.js";
import { Outlines } from "./source/outlines.js";
import { coverageOf } from "./source/probes.js";

/** What all the sessions of a request have in common. */
type Shared = Pick<SessionInput, "conditions" | "memory" | "starts">;

const PACKAGES = {
  vitest: "vitest",
  jest: "jest",
  mocha: "mocha",
  tsc: "typescript",
  "node:test": undefined,
};
const OLDEST_JEST = 27;
/** By the wall clock, a submission may last twice its runaway budget, and longer for each session and each slow test. */
const WHOLE = { factor: 2, leastSeconds: 60, secondsPerSession: 30, costFactor: 20 };

/** The runs from the first on that one start of the framework can serve. */
function nextSession(todo: readonly Progress[], trees: RunRequest["trees"]): Progress[] {
  const kindOf = ({ tree, mutant, file }: TestFileRun): string =>
    JSON.stringify([tree, mutant, trees[tree]?.hidden?.includes(file)]);
  const session: Progress[] = [];
  for (const progress of todo) {
    const { run } = progress;
    const fits = session.every((each) => kindOf(each.run) === kindOf(run) && each.run.file !== run.file);
    // Work is counted for a whole start of the framework.
    const isAlone = run.confirms !== undefined || run.mostWork !== undefined;
    if (!fits || (session.length > 0 && isAlone)) break;
    session.push(progress);
  }
  return session;
}

/** Whether `runs` are pre-tests and `next` hidden tests of the same source, which are all to run, with nothing measured. */
function areHiddenTestsAfter(
  runs: readonly Progress[],
  next: readonly Progress[],
  { trees, coverage }: RunRequest,
): boolean {
  const name = runs[0]?.run.tree ?? "";
  const isHidden = ({ run }: Progress): boolean => trees[name]?.hidden?.includes(run.file) === true;
  const isPlain = ({ run: { tree, mutant, stopAt, mostWork } }: Progress): boolean =>
    tree === name && mutant === undefined && stopAt === undefined && mostWork === undefined;
  return !coverage && [...runs, ...next].every(isPlain) && !runs.some(isHidden) && next.some(isHidden);
}

/** Runs the project's own test framework, in a throw-away copy of the project. */
export class ProjectRunner implements Runner {
  #sandbox: Sandbox | undefined;
  #submission: { conditions: Conditions; memory: Memory } | undefined;
  readonly #running: Set<Promise<unknown>> = new Set();

  constructor(private readonly settings: ProjectSettings) {}

  identity(): RunnerIdentity {
    const { settings } = this;
    const { layers, warnings } = (this.#sandbox ??= chooseSandbox(settings));
    const versions = Object.fromEntries(
      dependencyNames(settings).map((name) => [
        name,
        installedVersion(name, settings.packagesFrom) ?? "none",
      ]),
    );
    const name = PACKAGES[settings.project.framework];
    const version = name
      ? installedVersion(name, usesOwnVitest(settings) ? PACKAGE_ROOT : settings.packagesFrom)
      : process.version;
    if (version === undefined)
      throw new InputError(
        `The tests need the package "${name}", but it is not installed. Run "npm install" in ${settings.packagesFrom}.`,
      );
    // Before this version, Jest had another test runner than the one that the agent listens to.
    if (name === "jest" && parseInt(version) < OLDEST_JEST)
      throw new InputError(
        `The project has Jest ${version}, and Shipshape needs ${OLDEST_JEST} or later. Run "npm install --save-dev jest@29 babel-jest@29" in the project, and import it again.`,
      );
    return { versions: { ...versions, [name ?? "node:test"]: version }, sandbox: layers, warnings };
  }

  /** Nothing is kept warm, since nothing that one submission has touched may serve the next. */
  warmUp(): void {}

  async run(request: RunRequest): Promise<RunReport> {
    const { conditions, memory } = (this.#submission ??= this.#begin());
    const starts = new Starts(conditions);
    const running = this.#run(request, { conditions, memory, starts })
      .finally(() => starts.close())
      .finally(() => this.#running.delete(running));
    this.#running.add(running);
    return running;
  }

  async finishSubmission(): Promise<void> {
    if (this.#submission) this.#submission.conditions.deadline.endsAt = 0;
    this.#submission = undefined;
    await Promise.allSettled(this.#running);
  }

  close(): Promise<void> {
    return this.finishSubmission();
  }

  #begin(): { conditions: Conditions; memory: Memory } {
    const { settings } = this;
    this.identity();
    const seconds = Math.max(WHOLE.leastSeconds, settings.limits.runawaySeconds * WHOLE.factor);
    const conditions = {
      settings,
      sandbox: this.#sandbox as Sandbox,
      deadline: { endsAt: performance.now() + seconds * 1000 },
    };
    return {
      conditions,
      memory: { outlines: new Outlines(), builds: new Builds(conditions), slowest: new Map() },
    };
  }

  async #run(request: RunRequest, shared: Shared): Promise<RunReport> {
    const { conditions, memory } = shared;
    const { limits, project } = this.settings;
    if (request.onReference) await refuseBrokenMutants(request, memory.outlines);
    const budget = new Budget(limits, request.earlierKills);
    const all = request.files.map((run) => new Progress(withTimeForWork(run)));
    const shortcuts = new ShortcutTracker();
    const told = new Set<string>();
    const sessions: Session[] = [];
    const isNeeded = ({ run }: Progress): boolean => !shortcuts.isSettled(run) && shortcuts.hasCause(run);
    for (let todo = all; todo.length > 0;) {
      const taken = nextSession(todo, request.trees);
      todo = todo.slice(taken.length);
      const runs = taken.filter(isNeeded);
      const [first] = runs;
      if (!first) continue;
      const costs = runs
        .flatMap(({ run }) => Object.values(run.tests ?? {}))
        .reduce((sum, { milliseconds = 0 }) => sum + milliseconds, 0);
      if (conditions.deadline.endsAt > performance.now())
        conditions.deadline.endsAt += WHOLE.secondsPerSession * 1000 + costs * WHOLE.costFactor;
      const tree = request.trees[first.run.tree] as Tree;
      // A mutant that never ends is the instructor's code, so it costs the student no time.
      const charged = first.run.mutant === undefined ? budget : new Budget(limits);
      const next = nextSession(todo, request.trees);
      // Under node:test, each file has a start of its own anyway.
      const canShare = project.framework !== "node:test" && areHiddenTestsAfter(runs, next, request);
      const following = canShare ? next : undefined;
      const session = new Session({ ...shared, budget: charged, request, tree, runs, told, following });
      await session.run();
      sessions.push(session);
      for (const { run, hasFailed } of runs) if (hasFailed) shortcuts.ended(run);
    }
    const files = all.map(({ report }) => report);
    const outcomes = files.flatMap(outcomesOf);
    return {
      files,
      coverage: request.coverage
        ? await this.#coverage(
            request,
            all,
            sessions.flatMap(({ reached }) => reached),
            shared,
          )
        : undefined,
      log: {
        refusals: sessions.flatMap(({ refusals }) => refusals),
        kills: budget.kills,
        isCutShort: outcomes.some(({ status }) => status === "unfinished"),
        stoppedEarly: outcomes.some(({ runaway }) => runaway?.early) || undefined,
        usedClock:
          sessions.some(({ usedClock }) => usedClock) ||
          outcomes.some(({ runaway }) => runaway?.limit === "clock"),
        sandbox: conditions.sandbox.layers,
      },
    };
  }

  async #coverage(
    request: RunRequest,
    all: readonly Progress[],
    reached: SourceLocation[],
    shared: Shared,
  ): Promise<FileCoverage[] | undefined> {
    const runawaysIn = ({ outcomes }: Progress): string[] =>
      [...outcomes].filter(([, { runaway }]) => runaway).map(([key]) => key);
    // A test that had to be stopped adds nothing, so the others are measured once more without it.
    if (all.some((each) => runawaysIn(each).length > 0)) {
      const files = all
        .filter(({ whole }) => !whole)
        .map((each) => ({ ...each.run, skip: [...(each.run.skip ?? []), ...runawaysIn(each)] }));
      return (await this.#run({ ...request, files }, shared)).coverage;
    }
    const files = Object.assign(
      {},
      ...Object.values(request.trees).map((tree) => tree.files),
    ) as Tree["files"];
    const source = filterFiles(files, (file) => isSourcePath(file) && !isDeclarationFile(file));
    return coverageOf(source, await shared.memory.outlines.of(source), reached);
  }
}

/** A tree that nothing runs on is there to have its mutants looked at. One that does not parse would be caught by any test. */
async function refuseBrokenMutants({ trees, files }: RunRequest, outlines: Outlines): Promise<void> {
  const mutants = Object.entries(trees).flatMap(([name, { mutants = [] }]) =>
    files.some(({ tree }) => tree === name) ? [] : mutants,
  );
  const found = await outlines.of(
    Object.fromEntries(mutants.map(({ file, text }, index) => [`${index}/${file}`, text])),
  );
  for (const [index, { id, file }] of mutants.entries()) {
    const error = found.get(`${index}/${file}`)?.syntaxError;
    if (error)
      throw new InputError(
        `The faulty version "${id}" does not compile: ${error.message}. Fix it in mutants.json.`,
      );
  }
}
