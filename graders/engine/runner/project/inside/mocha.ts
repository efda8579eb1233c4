// Runs the project's Mocha with the options of its .mocharc. As under Mocha's own command, all files share one process.
import { spawnSync } from "node:child_process";
import type { EventEmitter } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import path from "node:path";
import { NO_TIME_OUT } from "../protocol.js";
import { Agent, type Declared, type FileRun, type TestFunction } from "./agent.js";
import { takeJob } from "./journal-writer.js";
import type { Lock } from "./lock.js";
import { importFile, importPackage, projectRequire } from "./packages.js";

interface Runnable {
  type: "test" | "hook";
  title: string;
  fn?: TestFunction;
  /** Whether its function takes a callback. */
  async?: number;
  pending: boolean;
  parent: Suite;
  isPending(): boolean;
}

interface Suite {
  title: string;
  tests: Runnable[];
  suites: Suite[];
  _beforeAll: Runnable[];
  _beforeEach: Runnable[];
  _afterEach: Runnable[];
  _afterAll: Runnable[];
  _onlyTests: Runnable[];
  _onlySuites: Suite[];
  hasOnly(): boolean;
  filterOnly(): void;
}

interface Mocha {
  files: string[];
  suite: Suite;
  loadFilesAsync(): Promise<void>;
  rootHooks(hooks: object): void;
  run(done: () => void): EventEmitter & { runSuite: (suite: Suite, next: () => void) => void };
}

interface Plugin {
  mochaHooks?: object | (() => Promise<object>);
  mochaGlobalSetup?: TestFunction | TestFunction[];
}

type Options = Record<string, unknown> & { require?: string[]; file?: string[]; "node-option"?: string[] };

const jobFile = process.argv[2] ?? "";
const job = takeJob();
const require = projectRequire(job.root);
const options = (require("mocha/lib/cli/options.js") as { loadOptions(args: string[]): Options }).loadOptions(
  job.args,
);

/** The options in a .mocharc that are meant for Node. */
const nodeOptions = [
  ...(options["node-option"] ?? []),
  ...Object.entries(options)
    .filter(([name]) =>
      /^(import|loader|experimental-.*|enable-source-maps|no-warnings|expose-gc)$/.test(name),
    )
    .flatMap(([name, values]) =>
      [values].flat().map((each) => (each === true ? name : `${name}=${String(each)}`)),
    ),
].map((each) => `--${each}`);
if (nodeOptions.some((each) => !process.execArgv.includes(each))) {
  writeFileSync(jobFile, JSON.stringify(job));
  const args = [...process.execArgv, ...nodeOptions, import.meta.filename, jobFile];
  process.exit(spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 1);
}

const agent = new Agent(job);
const MochaClass = require("mocha") as (new (options: object) => Mocha) & {
  Suite: { prototype: { addTest: TestFunction }; create(parent: Suite, title: string): Suite };
};
agent.write({ type: "ready" });

function testsIn(suite: Suite): Runnable[] {
  return [...suite.tests, ...suite.suites.flatMap(testsIn)];
}

function suitesIn(suite: Suite): Suite[] {
  return [suite, ...suite.suites.flatMap(suitesIn)];
}

function* withPaths(
  { tests, suites }: Pick<Suite, "tests" | "suites">,
  above: string[],
): Generator<Declared> {
  for (const test of tests)
    yield { handle: test, path: [...above, test.title], mode: test.isPending() ? "skip" : "run" };
  for (const suite of suites) yield* withPaths(suite, [...above, suite.title]);
}

async function loadPlugin(name: string): Promise<Plugin> {
  const local = path.resolve(name);
  const file = require.resolve(existsSync(local) || existsSync(`${local}.js`) ? local : name);
  try {
    const module = await importFile<Plugin & { default?: Plugin }>(file);
    return { ...module.default, ...module };
  } catch {
    // A hook of `require`, such as ts-node's, may be what loads it.
    return require(file) as Plugin;
  }
}

const chai = await importPackage<Parameters<Lock["chai"]>[0]>(job.root, "chai");
agent.prepareProcess();
agent.prepareRealm(globalThis, { hasOwnConsole: false });
agent.catchExit(process);
if (chai) agent.lock.chai(chai);
const plugins: Plugin[] = [];
for (const name of options.require ?? []) plugins.push(await loadPlugin(name));
const mocha = new MochaClass({
  ...{
    ui: options.ui,
    retries: options.retries,
    grep: options.grep,
    fgrep: options.fgrep,
    invert: options.invert,
  },
  ...{ timeout: NO_TIME_OUT, fullTrace: true, reporter: class {} },
  globalSetup: plugins.flatMap(({ mochaGlobalSetup }) => mochaGlobalSetup ?? []),
});
for (const { mochaHooks: hooks } of plugins)
  if (hooks) mocha.rootHooks(typeof hooks === "function" ? await (hooks as () => Promise<object>)() : hooks);
const root = mocha.suite;

async function load(file: string): Promise<void> {
  mocha.files = [path.resolve(file)];
  await mocha.loadFilesAsync();
}

const runs: FileRun[] = [];
const runOf = new Map<Runnable, FileRun>();
const declaredInFile = new Set<unknown>();
const { addTest } = MochaClass.Suite.prototype;
MochaClass.Suite.prototype.addTest = function (test) {
  if (runs.at(-1)?.isDeclaring) declaredInFile.add(test);
  return addTest.call(this, test);
};

async function collect(run: FileRun, file: string): Promise<void> {
  const [tests, suites] = [root.tests.splice(0), root.suites.splice(0)];
  run.load();
  try {
    await load(file);
    const declared = [...withPaths(root, [])];
    // An `only` holds within its file, so that one file cannot switch off the others.
    if (root.hasOnly()) root.filterOnly();
    const kept = new Set<object>(testsIn(root));
    for (const test of declared) if (!kept.has(test.handle)) test.mode = "skip";
    run.declare(declared, (test) => declaredInFile.has(test));
  } catch (error) {
    run.notLoaded(error);
  }
  for (const suite of suitesIn(root)) {
    Object.assign(suite, {
      tests: suite.tests.filter((test) => run.wants(test)),
      _onlyTests: [],
      _onlySuites: [],
    });
    for (const test of suite.tests) {
      runOf.set(test, run);
      test.fn &&= run.watched(test.fn, test, Boolean(test.async));
    }
  }
  root.tests.unshift(...tests);
  root.suites.unshift(...suites);
}

let current: FileRun;
const watchedHooks = new Set<Runnable>();

async function collectAll(): Promise<void> {
  // Node loads a file only once, so the hooks that the pre-tests had are not added again.
  for (const file of [...(options.file ?? []), ...job.hookFiles]) await load(file);
  // Mocha's own handlers come only with the run, and until then such an error would end the process.
  const onEarlyError = (error: unknown): void => runs.at(-1)?.stray(error);
  process.on("uncaughtException", onEarlyError);
  for (const file of job.files) {
    const run = agent.fileRun(path.join(job.root, file.path)) as FileRun;
    runs.push(run);
    await collect(run, file.path);
  }
  process.off("uncaughtException", onEarlyError);
  current = runs[0] as FileRun;
  const hooks = suitesIn(root).flatMap((each) => [
    ...each._beforeAll,
    ...each._beforeEach,
    ...each._afterEach,
    ...each._afterAll,
  ]);
  for (const hook of hooks.filter((each) => !watchedHooks.has(each))) {
    watchedHooks.add(hook);
    hook.fn &&= current.watched(hook.fn, undefined, Boolean(hook.async));
  }
}

function endFiles(): void {
  for (const run of runs.splice(0)) run.end();
  runOf.clear();
}

/** The hidden tests join the run that is under way, since its last hooks may close what they need. */
async function addHiddenTests(isUnderWay: boolean): Promise<void> {
  endFiles();
  if (!agent.awaitLaterJob()) agent.end();
  const atRoot = (): number => root.tests.length + root._beforeAll.length;
  const before = atRoot();
  await collectAll();
  if (!isUnderWay || atRoot() === before) return;
  // It is too late for what they have added outside any suite, so they get a start of their own.
  endFiles();
  agent.end();
}

await collectAll();
if (job.laterFiles.length > 0 && testsIn(root).length === 0) await addHiddenTests(false);
const afterPreTests = job.laterFiles.length > 0 ? MochaClass.Suite.create(root, "") : undefined;

function onFailure(failed: Runnable, error: unknown): void {
  const run = runOf.get(failed);
  const waiting =
    failed.type === "hook" ? testsIn(failed.parent).filter((test) => runOf.get(test)?.wants(test)) : [];
  if (run?.wants(failed)) run.finish(failed, { status: "failed", error });
  else if (waiting.length === 0 || failed.title.startsWith('"after'))
    (run ?? current).stray(error, failed.title);
  // After a hook has failed, Mocha runs no more tests of its suite.
  for (const each of runs) each.failSetUp(waiting, error);
}

// Mocha's own command fails for these, but its library lets them pass.
process.on("unhandledRejection", (error) => current.stray(error));
mocha.files = [];
await new Promise<void>((resolve) => {
  const runner = mocha.run(resolve);
  const runSuite = runner.runSuite.bind(runner);
  runner.runSuite = (suite, next) =>
    suite === afterPreTests ? void addHiddenTests(true).then(() => next()) : runSuite(suite, next);
  runner
    .on("hook", (hook: Runnable) => {
      if (!/^"\w+ all"/.test(hook.title)) return;
      const tests = testsIn(hook.parent);
      current = (hook.title.startsWith('"before') && runOf.get(tests[0] as Runnable)) || current;
      current.enterHook(tests);
    })
    .on("test", (test: Runnable) => {
      current = runOf.get(test) ?? current;
      if (current.wants(test)) current.enter(test);
      else if (runOf.has(test)) test.pending = true;
    })
    .on("pass", (test: Runnable) => runOf.get(original(test))?.finish(original(test), { status: "passed" }))
    .on("pending", (test: Runnable) => runOf.get(test)?.finish(test, { status: "skipped" }))
    .on("fail", (failed: Runnable, error: unknown) => onFailure(original(failed), error));
});
endFiles();
agent.end();

/** Mocha tries a test again by making a copy of it. */
function original(test: Runnable & { retriedTest?(): Runnable | undefined }): Runnable {
  return test.retriedTest?.() ?? test;
}
