// Vitest loads this class in each worker, before the set-up files and the one test file that the worker runs.
import { createRequire } from "node:module";
import type * as Vitest from "vitest";
import type { RunnerTask, RunnerTestCase, RunnerTestFile, RunnerTestSuite, TestContext } from "vitest";
import type * as AgentModule from "./agent.js";
import type { FileRun, TestFunction } from "./agent.js";
import type { WorkerSettings } from "./vitest.js";

type Hooks = Record<string, (...values: never[]) => unknown>;
type RunnerClass = (new (config: object) => Hooks) & { getTestFn?: (test: RunnerTestCase) => TestFunction };

// Vite compiles this file, so the rest is loaded past it, and shares no module cache with the tests.
const require = createRequire(import.meta.url);
const { Agent } = require("./agent.js") as typeof AgentModule;
const { config } = Reflect.get(globalThis, "__vitest_worker__") as {
  config: { environmentOptions: { shipshape?: WorkerSettings } };
};
const { job, vitest: paths } = config.environmentOptions.shipshape as WorkerSettings;
delete config.environmentOptions.shipshape;

const vitest = require(paths.index) as Omit<typeof Vitest, "TestRunner"> & { TestRunner?: RunnerClass };
const Base =
  vitest.TestRunner ?? (require(paths.runners) as { VitestTestRunner: RunnerClass }).VitestTestRunner;
const functionOf = Base.getTestFn ?? (require(paths.suite) as { getFn: RunnerClass["getTestFn"] }).getFn;
const agent = new Agent(job);
const declaredInFile = new Set<object>();
const functions = new Map<RunnerTask, TestFunction>();
let run: FileRun | undefined;
let loadError: unknown;

function testsIn(task: RunnerTask): RunnerTestCase[] {
  return "tasks" in task ? task.tasks.flatMap(testsIn) : [task];
}

/** In Vitest 1, a test outside any `describe` has a suite with no name, and a suite has no link to its parent's file. */
function* withPaths(
  { tasks }: RunnerTestSuite,
  above: string[],
  mode?: string,
): Generator<AgentModule.Declared> {
  for (const task of tasks) {
    const path = [...above, task.name];
    const own = task.mode === "skip" || task.mode === "todo" ? task.mode : undefined;
    task.concurrent = false;
    if ("tasks" in task) yield* withPaths(task, path, mode ?? own);
    else {
      const { hint } = task.meta as { hint?: string };
      yield { handle: task, path, mode: own ?? (mode ? "skip" : "run"), hint, mustThrow: task.fails };
    }
  }
}

function wanted(task: RunnerTask): RunnerTestCase[] {
  return testsIn(task).filter((test) => run?.wants(test));
}

function finish(test: RunnerTestCase): void {
  const { state, errors } = test.result ?? {};
  const context: TestContext & { _local?: boolean } = test.context;
  const calls = (context._local ? context.expect : vitest.expect).getState().assertionCalls;
  run?.finish(test, {
    status: state === "pass" ? "passed" : state === "skip" ? "skipped" : "failed",
    error: errors?.[0],
    assertions: Math.max(calls, Number(test.fails === true)),
  });
}

/** Each of these runs before Vitest's own method of the same name. */
const BEFORE: Hooks = {
  extendTaskContext({ task }: TestContext) {
    if (run?.isDeclaring) declaredInFile.add(task);
  },
  onCollected([file]: RunnerTestFile[]) {
    if (!file || !run) return;
    if (file.result?.state === "fail") return run.notLoaded(loadError ?? file.result.errors?.[0]);
    run.declare([...withPaths(file, [])], (test) => declaredInFile.has(test));
    for (const test of wanted(file))
      functions.set(test, run.watched(functionOf?.(test) as TestFunction, test));
  },
  onBeforeRunSuite(suite: RunnerTestSuite) {
    if (wanted(suite).length > 0) run?.enterHook(wanted(suite));
    else suite.mode = "skip";
  },
  onBeforeRunTask(test: RunnerTestCase) {
    if (run?.wants(test)) run.enter(test);
    else test.mode = "skip";
  },
  runTask: (test: RunnerTestCase) => functions.get(test)?.(),
  onAfterRunTask: finish,
  onAfterRunSuite(suite: RunnerTestSuite) {
    const [error] = suite.result?.errors ?? [];
    const left = wanted(suite);
    if (!error) for (const test of left) run?.finish(test, { status: "skipped" });
    else if (left.length > 0) run?.failSetUp(left, error);
    else if (suite.mode !== "skip") run?.stray(error);
  },
  onAfterRunFiles: () => run?.end(),
};

export default class Runner extends Base {
  constructor(settings: object) {
    super(settings);
    for (const [name, ours] of Object.entries(BEFORE)) {
      const theirs = this[name]?.bind(this);
      this[name] = (...values) => {
        const result = ours(...values);
        // After a file, Vitest would only write its snapshots back.
        const isForSnapshots = name === "onAfterRunSuite" && "filepath" in Object(values[0]);
        return theirs && !isForSnapshots ? theirs(...values) : result;
      };
    }
    const importFile = this.importFile?.bind(this) as (file: string, source: string) => Promise<unknown>;
    this.onBeforeCollect = ([file = ""]: string[]) => {
      run = agent.fileRun(file);
      run?.load();
      agent.prepareProcess();
      agent.prepareRealm(globalThis, { hasOwnConsole: true });
      agent.lock.expectState(globalThis);
      agent.refuseMatchersIn(vitest.chai.Assertion.prototype, (self) =>
        vitest.chai.util.flag(self as object, "object"),
      );
      agent.lock.chai(vitest.chai);
    };
    this.importFile = async (file: string, source: string) => {
      if (source === "collect") agent.lock.globalExpect(globalThis);
      try {
        return run && (await importFile(file, source));
      } catch (error) {
        throw (loadError = error);
      }
    };
  }
}
