// Runs one file with Node's own test runner. That can neither list tests nor say in time which one has begun, so
// the functions that declare tests are wrapped. The verdicts still come from Node. A test counts with its subtests.
import { AsyncLocalStorage } from "node:async_hooks";
import Module, { register } from "node:module";
import path from "node:path";
import nodeTest from "node:test";
import type { TestEvent } from "node:test/reporters";
import { TestKeys } from "../protocol.js";
import { Agent, type FileRun, type TestFunction } from "./agent.js";
import { takeJob } from "./journal-writer.js";
import type { Lock } from "./lock.js";
import { onReport } from "./node-test-reporter.js";
import { importFile, importPackage, projectRequire } from "./packages.js";

interface Test {
  name: string;
  hasBegun?: boolean;
}

interface Suite {
  path: string[];
  isSkipped: boolean;
  /** Those of the suites within it too. */
  tests: Test[];
  parent?: Suite;
}

type Options = { skip?: unknown; todo?: unknown; concurrency?: unknown; expectFailure?: unknown };
type Api = TestFunction & Record<string, TestFunction>;

const MILLISECONDS_FOR_LAST_HOOKS = 300;
const startTimer = setTimeout;
const job = takeJob();
const agent = new Agent(job);
const file = path.join(job.root, job.files[0]?.path ?? "");
const run = agent.fileRun(file) as FileRun;
const real = nodeTest as unknown as Api;
const root: Suite = { path: [], isSkipped: false, tests: [] };
/** Holds "test" while a test runs, since what is declared then is a subtest. */
const scope = new AsyncLocalStorage<Suite | "test">();
/** Node reports in the order of declaration, so numbering repeated names on both sides pairs them up. */
const [declaredKeys, reportedKeys] = [new TestKeys(), new TestKeys()];
const declared = new Map<string, Test | Suite>();
let isLoaded = false;

function parsed(values: unknown[]): { name: string; options: Options; work?: TestFunction } {
  const work = values.find((each) => typeof each === "function") as TestFunction | undefined;
  const name = typeof values[0] === "string" && values[0] ? values[0] : work?.name || "<anonymous>";
  return { name, options: values.find((each) => typeof each === "object") ?? {}, work };
}

function like(work: TestFunction, wrapper: TestFunction): TestFunction {
  return Object.defineProperty(wrapper, "length", { value: work.length });
}

function declareTest(values: unknown[], preset: Options): unknown {
  const suite = scope.getStore() ?? root;
  const { name, options: given, work = () => undefined } = parsed(values);
  const options = { ...given, ...preset };
  if (suite === "test") return real(name, options, work);
  // Source code could declare a test to take the name of a real one, and tests are listed as they come.
  if (!job.trusted.includes(agent.caller ?? "") && agent.caller !== "node_modules") return undefined;
  const test: Test = { name };
  const names = [...suite.path, name];
  const mode = options.todo ? "todo" : options.skip || suite.isSkipped ? "skip" : "run";
  run.declare([{ handle: test, path: names, mode, mustThrow: Boolean(options.expectFailure) }]);
  if (!run.wants(test)) return Promise.resolve();
  declared.set(declaredKeys.next(names).key, test);
  for (let each: Suite | undefined = suite; each; each = each.parent) each.tests.push(test);
  const watched = run.watched(work, test, work.length > 1);
  const body = like(work, function (...parameters) {
    test.hasBegun = true;
    if (!run.wants(test)) return (parameters[1] as TestFunction | undefined)?.();
    run.enter(test);
    return scope.run("test", () => watched.apply(this, parameters));
  });
  return real(name, options, body);
}

function declareSuite(values: unknown[], preset: Options): unknown {
  const parent = scope.getStore() ?? root;
  const { name, options: given, work } = parsed(values);
  const { skip, todo, ...options } = { ...given, ...preset };
  if (parent === "test") return real.describe?.(name, { ...given, ...preset }, work);
  const isSkipped = parent.isSkipped || Boolean(skip) || Boolean(todo);
  const suite: Suite = { path: [...parent.path, name], isSkipped, tests: [], parent };
  declared.set(declaredKeys.next(suite.path).key, suite);
  return real.describe?.(name, { ...options, concurrency: 1 }, function (this: unknown, context: unknown) {
    return scope.run(suite, () => work?.call(this, context));
  });
}

function withModes(declare: typeof declareTest): Api {
  const withMode =
    (preset: Options): TestFunction =>
    (...values) =>
      declare(values, preset);
  const modes = { skip: withMode({ skip: true }), todo: withMode({ todo: true }), only: withMode({}) };
  return Object.assign(withMode({}), modes) as unknown as Api;
}

function hook(name: string): TestFunction {
  return (given, options) => {
    const suite = scope.getStore() ?? root;
    const work = given as TestFunction;
    if (suite === "test") return real[name]?.(work, options);
    const watched = run.watched(work, undefined, work.length > 1);
    const body = like(work, function (...parameters) {
      const next = suite.tests.filter((test) => !test.hasBegun && run.wants(test));
      if (name === "beforeEach" && next[0]) run.enter(next[0]);
      else if (!name.endsWith("Each")) run.enterHook(next);
      return watched.apply(this, parameters);
    });
    return real[name]?.(body, options);
  };
}

/** Node wraps what a test threw in an error of its own. */
function causeOf(error: Error & { code?: string }): unknown {
  return error.code === "ERR_TEST_FAILURE" && typeof error.cause === "object"
    ? causeOf(error.cause as Error)
    : error;
}

/** A server or timer that the tests have left open must not keep Node from running the last hooks and reporting. */
function endSoon(): void {
  if (!isLoaded || root.tests.some((test) => run.wants(test))) return;
  startTimer(() => process.emit("beforeExit", 0), MILLISECONDS_FOR_LAST_HOOKS).unref();
}

async function follow(events: AsyncIterable<TestEvent>): Promise<void> {
  const open: { name: string; node?: Test | Suite; firstError?: unknown }[] = [];
  const cancelled = new Map<Test, unknown>();
  for await (const { type, data } of events) {
    if (type === "test:start") {
      open.length = data.nesting;
      const isSubtest = open.some(({ node }) => !node || !("tests" in node));
      const key = isSubtest ? "" : reportedKeys.next([...open.map(({ name }) => name), data.name]).key;
      open.push({ name: data.name, node: declared.get(key) });
    } else if (
      type === "test:diagnostic" &&
      /asynchronous activity after the test ended/.test(data.message)
    ) {
      run.stray({ message: data.message }, /^\w+: Test "(.*?)"/.exec(data.message)?.[1]);
    } else if (type === "test:pass" || type === "test:fail") {
      const { node, firstError } = open[data.nesting] ?? {};
      const failure =
        type === "test:fail" ? (data.details.error as Error & { failureType?: string }) : undefined;
      const error = failure && (firstError ?? causeOf(failure));
      if (!node) for (const each of open) each.firstError ??= error;
      else if ("tests" in node) {
        if (
          failure &&
          failure.failureType !== "subtestsFailed" &&
          !node.tests.some((test) => run.wants(test))
        )
          run.stray(error, node.tests.at(-1)?.name);
        else if (failure) run.failSetUp(node.tests, error);
      } else if (failure?.failureType === "cancelledByParent") cancelled.set(node, error);
      else
        run.finish(node, {
          status: failure ? "failed" : data.skip || data.todo ? "skipped" : "passed",
          error,
        });
      if (node && !("tests" in node)) node.hasBegun = true;
      endSoon();
    }
  }
  for (const [test, error] of cancelled) run.failSetUp([test], error);
  // Node also ends its report when the file waits for something that can never come.
  if (isLoaded) run.end();
  agent.end();
}

const [test, describe] = [withModes(declareTest), withModes(declareSuite)];
const wrapped = Object.assign(test, { test, it: test, describe, suite: describe });
for (const name of ["before", "after", "beforeEach", "afterEach"]) wrapped[name] = hook(name);
for (const name of Object.keys(real)) wrapped[name] ??= real[name] as TestFunction;

const loader = Module as unknown as { _load: TestFunction };
const { _load: loadModule } = loader;
loader._load = (request, ...rest) =>
  request === "node:test" ? wrapped : loadModule.call(Module, request, ...rest);
const source = `import Module from "node:module"; const wrapped = Module._load("node:test");
  export default wrapped; export const { ${Object.keys(wrapped).join(", ")} } = wrapped;`;
register("./node-test-hooks.js", import.meta.url, {
  data: `data:text/javascript,${encodeURIComponent(source)}`,
});

await new Promise<void>((resolve) => {
  onReport((events) => (resolve(), follow(events)));
  // The first hook makes Node start its reporter.
  real.after?.(() => undefined);
});
const chai = await importPackage<Parameters<Lock["chai"]>[0]>(job.root, "chai");
agent.write({ type: "ready" });
agent.prepareProcess();
agent.prepareRealm(globalThis, { hasOwnConsole: false });
agent.catchExit(process);
if (chai) agent.lock.chai(chai);
process.argv[1] = file;
run.load();

const require = projectRequire(job.root);
const isForRequire =
  /\.[cm]?tsx?$/.test(file) &&
  path.extname(file) in require.extensions &&
  !/--import|loader/.test(process.execArgv.join());
// This module must not wait for the file, since Node would then never see that it has nothing left to do.
Promise.resolve()
  .then(() => (isForRequire ? (require(file) as unknown) : importFile(file)))
  .then(
    () => {
      isLoaded = true;
      run.declare([]);
      endSoon();
    },
    (error: unknown) => {
      run.notLoaded(error);
      agent.end();
    },
  );
