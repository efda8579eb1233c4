// Runs some test files on one version of the source, and starts the framework again after each test that ends it.
import { GraderError } from "../../model/errors.js";
import { filterFiles, isSourcePath, isTestFile, isTestPath, type Files } from "../../model/files.js";
import type { SourceLocation } from "../../model/item.js";
import { isDeclarationFile, isTypeScript } from "../../model/languages.js";
import type { Failure, Outcome } from "../../model/outcome.js";
import { shorten } from "../../model/wording.js";
import type { RunRequest, Tree } from "../runner.js";
import { attempt, type Attempt, type Conditions, type Plan } from "./attempt.js";
import type { Budget } from "./budget.js";
import { checkTypes, type Build } from "./build.js";
import { loadsTypeScript, twinOf } from "./built-files.js";
import { Copy, type Contents } from "./copy.js";
import { withRunnableCounts } from "./counted-work.js";
import { diagnosticsIn, type Diagnostic } from "./diagnostics.js";
import {
  failureOf,
  failureOfDiagnostic,
  framesIn,
  missingModuleBehind,
  outcomeOfFailedBuild,
  syntaxErrorBehind,
  type Secrecy,
} from "./failures.js";
import { contentsOf, filesFor, hookFilesIn, membersMentioned, settingsIn, trustedIn } from "./layout.js";
import type { Progress } from "./progress.js";
import type { Allowance, JobFile, RawOutcome, TypeCheck } from "./protocol.js";
import { dependenciesOf, usesOwnVitest } from "./settings.js";
import { asWritten, labelledBy, listedFrom, testsAt, withLabels } from "./source/declarations.js";
import type { Declaration } from "./source/outline.js";
import type { Outlines } from "./source/outlines.js";
import { withProbes, type Probed } from "./source/probes.js";

/** What lasts as long as the submission. */
export interface Memory {
  outlines: Outlines;
  build(contents: Contents): Promise<Build>;
  /** By test file, the milliseconds of its slowest test with no mutant on. */
  slowest: Map<string, number>;
}

export interface SessionInput {
  conditions: Conditions;
  memory: Memory;
  budget: Budget;
  request: RunRequest;
  tree: Tree;
  /** They share their tree, their mutant and whether they are hidden, and no file comes twice. */
  runs: Progress[];
  told: Secrecy["told"];
}

/** The files as they lie in the copy. */
interface Prepared extends Probed {
  contents: Contents;
  build: Build;
  hasLoopProbes: boolean;
}

/** Enough for probes to find the loop of a test that is known not to end. */
const TO_FIND_LOOP: Allowance = { seconds: 0.2, shortSeconds: 0.2 };
const MOST_TESTS_IN_A_FILE = 2000;
/** Checks that `expect` does not count. */
const OTHER_CHECKS = /supertest|testing-library|\bassert|chai|\.should\b|expectTypeOf|\bdone\b/;

export class Session {
  readonly refusals: Failure[] = [];
  readonly reached: SourceLocation[] = [];
  usedClock: boolean = false;
  readonly #input: SessionInput;
  readonly #files: Files;
  readonly #withheld: readonly string[];
  readonly #secrecy: Secrecy;
  readonly #byStudent: boolean;
  readonly #isMutant: boolean;
  /** Tests that were killed for their time, and get one short run with probes to find the loop. */
  readonly #toLocate: Map<Progress, string> = new Map();
  readonly #retried: Set<string> = new Set();
  readonly #typeChecked: Map<Progress, TypeCheck> = new Map();
  #wantsLoopProbes: boolean;

  constructor(input: SessionInput) {
    const { tree, runs, request, budget, told } = (this.#input = input);
    const { hidden = [] } = tree;
    const { file = "", mutant, mostWork } = runs[0]?.run ?? {};
    const isHidden = hidden.includes(file);
    this.#byStudent = tree.testsBy === "student";
    this.#isMutant = mutant !== undefined;
    const files = filesFor(tree, isHidden, mutant);
    this.#files = mostWork === undefined ? files : withRunnableCounts(files);
    this.#withheld = isHidden ? [] : hidden;
    const hasReference = this.#byStudent && (request.onReference === true || tree.mutants !== undefined);
    const isOpen = (each: string): boolean =>
      Object.hasOwn(this.#files, each) && !hidden.includes(each) && (!hasReference || isTestPath(each));
    this.#secrecy = { isSecret: isHidden || hasReference, isOpen, told };
    this.#wantsLoopProbes = budget.hasStopped;
  }

  async run(): Promise<void> {
    const { conditions, runs } = this.#input;
    const { framework, args } = conditions.settings.project;
    const plain = await this.#prepare(false);
    if (this.#canRun(plain.build)) {
      if (framework === "tsc") await this.#runCompiler(plain, args);
      else await this.#runFramework(plain);
      await this.#checkTypeTests(plain);
      for (const progress of runs)
        await this.#blame(
          progress,
          plain.build.diagnostics.filter(({ file }) => file === progress.run.file),
        );
    }
    for (const progress of runs) await this.#name(progress);
  }

  async #declarationsOf({ run: { file } }: Progress): Promise<Declaration[]> {
    const tests = filterFiles(this.#files, (each) => isTestPath(each) || each === file);
    return (await this.#input.memory.outlines.of(tests)).get(file)?.declarations ?? [];
  }

  async #prepare(hasLoopProbes: boolean): Promise<Prepared> {
    const { conditions, memory, request, runs } = this.#input;
    let files = this.#files;
    for (const progress of this.#byStudent ? runs : []) {
      const { file } = progress.run;
      files = { ...files, [file]: withLabels(files[file] ?? "", await this.#declarationsOf(progress)) };
    }
    const loops = (file: string): boolean => hasLoopProbes && (this.#byStudent || isSourcePath(file));
    const lines = (file: string): boolean => request.coverage === true && isSourcePath(file);
    const toProbe = filterFiles(files, (file) => !isDeclarationFile(file) && (loops(file) || lines(file)));
    const probed = withProbes(files, await memory.outlines.of(toProbe), { loops, lines });
    const sources = contentsOf(conditions.settings, probed.files, this.#withheld);
    const build = await memory.build(sources);
    return { ...probed, build, hasLoopProbes, contents: new Map([...sources, ...build.made]) };
  }

  /** An error in a test file costs only its own tests, which still have to be listed. Any other costs them all. */
  #canRun({ failed, diagnostics }: Build): boolean {
    const { runs } = this.#input;
    const isInTests = ({ file = "" }: Diagnostic): boolean =>
      isTestFile(file) || runs.some(({ run }) => run.file === file);
    const first = diagnostics.find((each) => !isInTests(each));
    const whole: Outcome | undefined = first
      ? { status: "failed", during: "load", failure: failureOfDiagnostic(first, this.#secrecy) }
      : failed && outcomeOfFailedBuild(failed, this.#files, this.#secrecy);
    for (const progress of runs) progress.whole = whole;
    return whole === undefined;
  }

  /** Fails the tests that hold the lines of the compiler's errors. */
  async #blame(progress: Progress, diagnostics: readonly Diagnostic[]): Promise<void> {
    for (const diagnostic of diagnostics.toReversed()) {
      const outcome: Outcome = { status: "failed", failure: failureOfDiagnostic(diagnostic, this.#secrecy) };
      const { wanted } = progress;
      const line = diagnostic.file === progress.run.file ? diagnostic.line : 0;
      if (progress.whole) progress.whole = { ...outcome, during: "load" };
      for (const test of testsAt(line, progress.tests, await this.#declarationsOf(progress)))
        if (wanted.includes(test)) progress.outcomes.set(test.key, outcome);
    }
  }

  async #check(
    runs: readonly Progress[],
    { contents }: Prepared,
    args: readonly string[],
    counts: (each: Diagnostic) => boolean,
  ): Promise<void> {
    const toCheck = runs.filter(({ wanted, whole }) => wanted.length > 0 && !whole);
    if (toCheck.length === 0) return;
    const found = await checkTypes(
      this.#input.conditions,
      contents,
      toCheck.map(({ run }) => run.file),
      args,
    );
    for (const progress of toCheck) {
      const errors = found.get(progress.run.file) ?? [];
      if (!Array.isArray(errors)) progress.whole = outcomeOfFailedBuild(errors, this.#files, this.#secrecy);
      if (progress.whole) progress.outcomes.clear();
      else
        for (const { key } of progress.waiting)
          progress.outcomes.set(key, { status: "passed", milliseconds: 0 });
      if (Array.isArray(errors)) await this.#blame(progress, errors.filter(counts));
    }
  }

  async #runCompiler(prepared: Prepared, args: readonly string[]): Promise<void> {
    const { runs } = this.#input;
    for (const progress of runs) {
      const { file } = progress.run;
      progress.tests = [{ key: this.#byStudent ? "0" : file, path: [file], mode: "run" }];
    }
    await this.#check(runs, prepared, args, () => true);
  }

  /** Vitest's `--typecheck`. The compiler runs in a fresh copy, where no student code has run. */
  async #checkTypeTests(prepared: Prepared): Promise<void> {
    const [check] = this.#typeChecked.values();
    const runs = [...this.#typeChecked.keys()];
    for (const progress of runs.filter(({ tests }) => tests.length === 0))
      progress.tests = [...listedFrom(await this.#declarationsOf(progress), this.#byStudent).keys()];
    const counts = ({ file, code }: Diagnostic): boolean =>
      !check?.ignoresSourceErrors || code < 2000 || !file || runs.some(({ run }) => run.file === file);
    await this.#check(runs, prepared, check?.tsconfig ? ["-p", check.tsconfig] : [], counts);
  }

  async #runFramework(plain: Prepared): Promise<void> {
    const { conditions, budget, runs } = this.#input;
    const { settings, sandbox, deadline } = conditions;
    let prepared = plain;
    for (let todo = runs; todo.length > 0; todo = runs.filter((each) => !each.isDone)) {
      if (budget.isSpent || performance.now() > deadline.endsAt) {
        this.usedClock ||= !budget.isSpent;
        for (const progress of todo) progress.whole = { status: "unfinished" };
        return;
      }
      if (this.#wantsLoopProbes && !prepared.hasLoopProbes) {
        const probed = await this.#prepare(true);
        // A build may refuse the probes, as one that lints does.
        const isRefused =
          probed.build.failed ?? probed.build.diagnostics.length > plain.build.diagnostics.length;
        prepared = isRefused ? { ...plain, hasLoopProbes: true } : probed;
      }
      const now = settings.project.framework === "node:test" ? todo.slice(0, 1) : todo;
      const plan = this.#planFor(now, prepared);
      const copy = new Copy(settings, sandbox, prepared.contents, [
        ...new Set([...plan.trusted, ...settingsIn(prepared.contents)]),
      ]);
      try {
        await this.#settle(await attempt(conditions, copy, plan, budget), now, prepared, copy.root);
      } finally {
        copy.remove();
      }
    }
  }

  #planFor(runs: readonly Progress[], { contents, build: { made }, hasLoopProbes }: Prepared): Plan {
    const { conditions, request } = this.#input;
    const { settings } = conditions;
    const runsTwins = made.size > 0 && !loadsTypeScript(settings);
    const toLoad = (file: string): string => (runsTwins && isTypeScript(file) && twinOf(file, made)) || file;
    const written = new Map([...contents].filter(([file]) => !made.has(file)));
    const trusted = trustedIn(
      written,
      settings,
      runs.map(({ run }) => run.file),
    );
    return {
      files: runs.map((progress) => this.#jobFileFor(progress, toLoad(progress.run.file))),
      hookFiles: hookFilesIn(written, settings).map(toLoad),
      trusted: [...new Set([...trusted, ...trusted.map(toLoad)])],
      unlocked: membersMentioned(trusted.map((file) => String(contents.get(file)))),
      hasChaiPlugins: dependenciesOf(settings).some((name) => /chai-|-chai/.test(name)),
      ...{
        args: settings.project.args,
        usesOwnVitest: usesOwnVitest(settings),
        randomSeed: request.randomSeed ?? 0,
      },
      ...{ byStudent: this.#byStudent, hidesSource: this.#byStudent && this.#secrecy.isSecret },
      ...{
        outputCharacters: settings.limits.outputCharacters,
        memoryMegabytes: settings.limits.memoryMegabytes,
      },
      ...{ hasLoopProbes, hasLineProbes: request.coverage === true, mostWork: runs[0]?.run.mostWork },
    };
  }

  /** Tests that have an outcome run again after a restart, since later ones may build on what they did. */
  #jobFileFor(progress: Progress, path: string): JobFile {
    const { budget, request, memory } = this.#input;
    const { file, tests, cost, skip = [], stopAt = [] } = progress.run;
    const code = this.#isMutant
      ? "mutant"
      : request.onReference && !this.#byStudent
        ? "reference"
        : "student";
    const costs = Object.values(tests ?? {}).map(({ milliseconds = 0 }) => milliseconds);
    // Another solution may do as it loads, or in a hook, what the reference does in a test.
    const milliseconds = Math.max(cost?.milliseconds ?? 0, memory.slowest.get(file) ?? 0, ...costs);
    const allowances = Object.entries(tests ?? {}).flatMap(([key, own]) =>
      own.milliseconds === undefined ? [] : [[key, budget.allowanceFor(own, code)] as const],
    );
    const toLocate = this.#toLocate.get(progress);
    const runaways = [...progress.outcomes]
      .filter(([key, { runaway }]) => runaway && key !== toLocate)
      .map(([key]) => key);
    return {
      ...{ path, only: tests && Object.keys(tests), skip: [...skip, ...runaways, ...progress.fatal], stopAt },
      allowance: budget.allowanceFor({ milliseconds }, code),
      allowances: Object.fromEntries([
        ...allowances,
        ...(toLocate === undefined ? [] : [[toLocate, TO_FIND_LOOP] as const]),
      ]),
    };
  }

  #outcomeOf({ thrown, loop, ...outcome }: RawOutcome, { loops, build }: Prepared, root: string): Outcome {
    const place = loops[loop ?? 0];
    const runaway = outcome.runaway && {
      ...outcome.runaway,
      loop: place && `${place.file}:${place.line}`,
      turns: place && outcome.runaway.turns,
    };
    return { ...outcome, runaway, failure: thrown && failureOf(thrown, root, this.#files, build.made) };
  }

  /** Names the cause of a file that does not load, where the framework's words or the source show it. */
  async #explained(
    outcome: Outcome,
    { message, stack = "" }: { message: string; stack?: string },
    testFile: string,
    root: string,
  ): Promise<Outcome> {
    const { failure, runaway } = outcome;
    if (!failure || runaway) return outcome;
    const open = filterFiles(this.#files, this.#secrecy.isOpen);
    const diagnostic = diagnosticsIn(message, root).find(
      ({ file = "", line }) => line <= (this.#files[file]?.split("\n").length ?? 0),
    );
    const violation =
      syntaxErrorBehind(
        failure,
        `${message}\n${stack}`.replaceAll("\\", "/"),
        testFile,
        await this.#input.memory.outlines.of(open),
      ) ??
      (diagnostic && failureOfDiagnostic(diagnostic, this.#secrecy).violation) ??
      missingModuleBehind(failure, this.#files, this.#secrecy);
    return { ...outcome, failure: { ...failure, violation } };
  }

  async #settle(result: Attempt, runs: readonly Progress[], prepared: Prepared, root: string): Promise<void> {
    const { events, ending, output } = result;
    if (ending === "deadline") this.usedClock = true;
    else if (!events.some(({ type }) => type === "ready"))
      throw new GraderError(
        `The test framework did not start. ${shorten(output.replaceAll(root, ".").trim(), 2000)}`,
      );
    this.reached.push(...result.lines.flatMap((number) => prepared.lines[number] ?? []));
    for (const progress of runs)
      if ((result.work?.units ?? 0) >= (progress.work?.units ?? 0)) progress.work = result.work;
    const before = runs.map(({ outcomes, fatal }) => outcomes.size + fatal.size).join();
    await this.#record(result, runs, prepared, root);
    if (ending === "deadline" || this.#blameEnding(result, runs, prepared)) return;
    if (
      runs.some(({ isDone }) => isDone) ||
      runs.map(({ outcomes, fatal }) => outcomes.size + fatal.size).join() !== before
    )
      return;
    // Nothing has come of this start, and nothing would of another. A test with no report never passes.
    const said = { message: output.trim() || "The tests ended without a result." };
    const runaway = ending === "done" || ending === "crash" ? undefined : { limit: ending };
    const outcome = this.#outcomeOf(
      { status: "failed", during: "load", thrown: said, runaway },
      prepared,
      root,
    );
    for (const progress of runs)
      progress.whole = await this.#explained(outcome, said, progress.run.file, root);
  }

  async #record(
    { events }: Attempt,
    runs: readonly Progress[],
    prepared: Prepared,
    root: string,
  ): Promise<void> {
    const listed = runs.map((): Progress["tests"] => []);
    const strays: (() => void)[] = [];
    for (const event of events) {
      if (event.type === "refusal") {
        const message = `Refused: ${event.what} is not allowed, and had no effect.`;
        const frames = framesIn(event.stack, root, this.#files, prepared.build.made);
        if (!this.#secrecy.isSecret)
          this.refusals.push({ message, frames, violation: { kind: "refused", message } });
      } else if (event.type === "type-check") {
        for (const [index, progress] of runs.entries()) {
          if (event.check.checked.includes(index)) this.#typeChecked.set(progress, event.check);
          progress.hasEnded ||= event.check.checked.includes(index) && !event.check.alsoRun.includes(index);
        }
      }
      const progress = "file" in event ? runs.at(event.file) : undefined;
      if (!progress) continue;
      if (event.type === "tests") {
        const tests = listed[event.file] ?? [];
        for (const test of event.tests) tests.push(test);
        if (tests.length >= progress.tests.length) progress.tests = tests;
      } else if (event.type === "file-end") progress.hasEnded = true;
      else if (event.type === "not-loaded") {
        const outcome = this.#outcomeOf(event.outcome, prepared, root);
        progress.whole = await this.#explained(
          outcome,
          event.outcome.thrown ?? { message: "" },
          progress.run.file,
          root,
        );
        progress.outcomes.clear();
      } else if (event.type === "outcome") {
        const outcome = this.#outcomeOf(event.outcome, prepared, root);
        for (const key of event.keys) {
          const { loop, turns } = outcome.runaway ?? {};
          if (this.#toLocate.get(progress) === key)
            Object.assign(progress.outcomes.get(key)?.runaway ?? {}, { loop, turns });
          if (!progress.outcomes.has(key)) progress.outcomes.set(key, outcome);
        }
      } else if (event.type === "stray" && !event.thrown.message.includes("The test was stopped.")) {
        const outcome = this.#outcomeOf({ status: "failed", thrown: event.thrown }, prepared, root);
        const latest = progress.wanted.findLast(({ key }) => progress.outcomes.has(key))?.key;
        strays.push(() => progress.failLatest(outcome, event.name ?? latest));
      }
    }
    for (const blame of strays) blame();
    this.#toLocate.clear();
    for (const progress of runs.filter(({ tests }) => tests.length > MOST_TESTS_IN_A_FILE)) {
      const message = `Refused: a file may hold at most ${MOST_TESTS_IN_A_FILE} tests.`;
      const failure: Failure = { message, frames: [], violation: { kind: "refused", message } };
      Object.assign(progress, {
        tests: [],
        whole: { status: "failed", during: "load", failure },
      }).outcomes.clear();
    }
  }

  /** Decides what a kill or a crash costs. False if nothing was running that could be blamed. */
  #blameEnding(
    { ending: limit, position, events }: Attempt,
    runs: readonly Progress[],
    { hasLoopProbes }: Prepared,
  ): boolean {
    const progress = runs[position?.file ?? -1];
    if (limit === "done" || limit === "deadline" || !position || !progress || progress.whole) return false;
    const { keys, during, seconds, isShort } = position;
    this.usedClock ||= limit === "clock";
    this.#wantsLoopProbes ||= limit !== "crash";
    // Without probes, slow compiling looks like a loop. And an earlier file may be what has filled the memory.
    const name = `${progress.run.file} ${keys?.[0]}`;
    const isDoubtful =
      (!keys && !hasLoopProbes && limit !== "crash") ||
      (limit === "memory" &&
        events.some((event) => event.type === "outcome" && event.file !== position.file));
    const isBlamed = !isDoubtful || this.#retried.has(name);
    this.#retried.add(name);
    this.#input.budget.charge(limit, isBlamed ? seconds : 0, { isBlamed, restarts: true });
    if (!isBlamed) return true;
    const early = (isShort && (limit === "cpu" || limit === "clock")) || undefined;
    const outcome: Outcome = { status: "failed", during, runaway: { limit, early } };
    if (!keys) progress.whole = outcome;
    else if (keys.length === 0) {
      // What the last test left behind is the likeliest cause, so the rest run without it.
      const key = events
        .flatMap((event) =>
          event.type === "enter" && event.file === position.file && !event.during ? event.keys : [],
        )
        .at(-1);
      if (key === undefined) progress.whole = { ...outcome, during: "load" };
      else progress.fail(key, outcome);
      progress.fatal.add(key ?? "");
    }
    for (const key of keys ?? []) {
      if (!progress.outcomes.has(key)) progress.outcomes.set(key, outcome);
      if (keys?.length === 1 && limit === "cpu" && !hasLoopProbes && !progress.run.quiet)
        this.#toLocate.set(progress, key);
      else progress.fatal.add(key);
    }
    progress.hasEnded ||=
      progress.waiting.length === 0 &&
      this.#toLocate.size === 0 &&
      this.#input.conditions.settings.project.framework !== "node:test";
    return true;
  }

  /** Gives a student's tests the names in the source, and counts the checks that the framework could not. */
  async #name(progress: Progress): Promise<void> {
    const { file } = progress.run;
    const { slowest } = this.#input.memory;
    const declarations = this.#byStudent ? await this.#declarationsOf(progress) : [];
    const checksOtherwise =
      !this.#byStudent &&
      Object.entries(this.#files).some(
        ([each, text]) =>
          (each === file || (isTestPath(each) && !isTestFile(each))) && OTHER_CHECKS.test(text),
      );
    for (const { key, path } of progress.tests) {
      const outcome = progress.outcomes.get(key);
      if (outcome?.status !== "passed") continue;
      const written = labelledBy(path.at(-1), declarations);
      if (this.#byStudent)
        outcome.assertions ||= Number(
          Boolean(
            written?.checksOtherwise || (outcome.assertions === undefined && (written?.expects ?? true)),
          ),
        );
      else if (outcome.assertions === 0 && checksOtherwise) outcome.assertions = undefined;
      if (this.#byStudent && !this.#isMutant)
        slowest.set(file, Math.max(slowest.get(file) ?? 0, outcome.milliseconds ?? 0));
    }
    if (this.#byStudent) progress.tests = progress.tests.map((test) => asWritten(test, file, declarations));
  }
}
