// Starts the project's Jest, 29 or 30, in this process, and listens to the events of its test runner, jest-circus.
import { createRequire } from "node:module";
import path from "node:path";
import { NO_TIME_OUT } from "../protocol.js";
import { Agent, type Declared, type FileRun, type TestFunction } from "./agent.js";
import { takeJob } from "./journal-writer.js";
import type { Realm } from "./lock.js";
import { projectRequire } from "./packages.js";

interface Hook {
  type: string;
  fn: TestFunction;
  parent: Block;
}

interface Block {
  type: "describeBlock";
  name: string;
  mode?: string;
  children: (Block | Test)[];
  hooks: Hook[];
}

interface Test {
  type: "test";
  name: string;
  mode?: string;
  fn: TestFunction;
  /** Each is what was thrown, or a pair of that and an error from where the test was declared. */
  errors: unknown[];
  failing?: boolean;
  concurrent?: boolean;
  invocations: number;
}

interface CircusEvent {
  name: string;
  test: Test;
  hook: Hook;
  error: unknown;
}

interface CircusState {
  rootDescribeBlock: Block;
  currentDescribeBlock: Block;
  hasFocusedTests: boolean;
  unhandledErrors: unknown[];
}

interface ExpectState {
  matchers: object;
  state: { assertionCalls?: number };
}

interface Environment {
  global: Realm;
  handleTestEvent?: (event: CircusEvent, state: CircusState) => unknown;
}

type TestRunner = (...values: [object, object, Environment, object, string]) => Promise<unknown>;

const job = takeJob();
const agent = new Agent(job);

function testsIn(node: Block | Test): Test[] {
  return node.type === "test" ? [node] : node.children.flatMap(testsIn);
}

function* withPaths(
  block: Block,
  above: string[],
  isFocused: boolean,
  isSkipped = false,
): Generator<Declared> {
  for (const node of block.children) {
    const path = [...above, node.name];
    const skips = isSkipped || node.mode === "skip";
    if (node.type !== "test") yield* withPaths(node, path, isFocused, skips);
    else {
      const mode =
        node.mode === "todo" ? "todo" : skips || (isFocused && node.mode !== "only") ? "skip" : "run";
      yield { handle: node, path, mode, mustThrow: node.failing };
    }
  }
}

function firstOf([error]: unknown[]): unknown {
  if (!Array.isArray(error)) return error;
  const [thrown, atDeclaration] = error as unknown[];
  return typeof thrown === "string" ? { message: thrown } : (thrown ?? atDeclaration);
}

function isGenerator(work: TestFunction): boolean {
  return Reflect.get(work, Symbol.toStringTag) === "GeneratorFunction";
}

function watchAll(run: FileRun, block: Block): void {
  for (const hook of block.hooks)
    if (!isGenerator(hook.fn)) hook.fn = run.watched(hook.fn, undefined, hook.fn.length > 0);
  for (const node of block.children) {
    if (node.type !== "test") watchAll(run, node);
    else if (!run.wants(node)) node.mode = "skip";
    else if (!isGenerator(node.fn) && !node.concurrent)
      node.fn = run.watched(node.fn, node, node.fn.length > 0);
  }
}

function listener(run: FileRun, realm: Realm): (event: CircusEvent, state: CircusState) => void {
  const declaredInFile = new Set<object | undefined>();
  const expectState = (): ExpectState =>
    Reflect.get(realm, Symbol.for("$$jest-matchers-object")) as ExpectState;
  const passed: Test[] = [];
  let assertions: number | undefined;
  return ({ name, test, hook, error }, state) => {
    if (name === "setup") {
      agent.refuseMatchersIn(expectState().matchers, (_self, [received]) => received);
      agent.lock.expectState(realm);
      agent.lock.globalExpect(realm);
    } else if (name === "add_test" && run.isDeclaring) {
      declaredInFile.add(state.currentDescribeBlock.children.at(-1));
    } else if (name === "run_start") {
      run.declare([...withPaths(state.rootDescribeBlock, [], state.hasFocusedTests)], (each) =>
        declaredInFile.has(each),
      );
      watchAll(run, state.rootDescribeBlock);
    } else if (name === "hook_start" && hook.type.endsWith("All")) {
      run.enterHook(testsIn(hook.parent));
    } else if (name === "hook_failure" && hook.type === "beforeAll") {
      run.failSetUp(testsIn(hook.parent), firstOf([[error]]));
    } else if (name === "test_start") {
      if (run.wants(test)) run.enter(test);
      else test.mode = "skip";
    } else if (name === "test_fn_success") {
      assertions = expectState().state.assertionCalls;
    } else if (name === "test_skip") {
      run.finish(test, { status: "skipped" });
    } else if (name === "test_done") {
      const retries = Number(Reflect.get(realm, Symbol.for("RETRY_TIMES")) ?? 0);
      if (test.errors.length === 0) {
        if (run.wants(test)) passed.push(test);
        run.finish(test, { status: "passed", assertions });
      } else if (test.invocations > retries)
        run.finish(test, { status: "failed", error: firstOf(test.errors) });
    } else if (name === "run_finish") {
      // Jest 30 adds a rejected promise to a test's errors only after it has said that the test is done.
      for (const each of passed) if (each.errors.length > 0) run.stray(firstOf(each.errors), each.name);
      for (const each of state.unhandledErrors) run.stray(firstOf([each]));
    }
  };
}

function withAgent(circus: TestRunner): TestRunner {
  return async (...values) => {
    const [, , environment, , file] = values;
    const run = agent.fileRun(file);
    if (!run) throw new Error(`${file} has run already.`);
    run.load();
    agent.prepareRealm(environment.global, { hasOwnConsole: true });
    agent.catchExit(environment.global.process);
    const theirs = environment.handleTestEvent?.bind(environment);
    const ours = listener(run, environment.global);
    let hasStarted = false;
    environment.handleTestEvent = (event, state) => {
      hasStarted ||= event.name === "run_start";
      ours(event, state);
      return theirs?.(event, state);
    };
    try {
      return await circus(...values);
    } catch (error) {
      if (hasStarted) run.stray(error);
      else run.notLoaded(error);
      throw error;
    } finally {
      run.end();
      agent.awaitLaterJob();
    }
  };
}

// Each package is looked for from the one that needs it, since npm need not put them side by side.
const require = ["jest", "@jest/core", "jest-config"].reduce(
  (from, name) => createRequire(from.resolve(name)),
  projectRequire(job.root),
);
const jest = projectRequire(job.root)("jest") as { run(args: string[], project: string): Promise<void> };
const runnerFile = require.resolve("jest-circus/runner");
const circus = require(runnerFile) as TestRunner & { default?: TestRunner };
Object.assign(require.cache[runnerFile] ?? {}, { exports: withAgent(circus.default ?? circus) });
agent.write({ type: "ready" });

const printError = process.stderr.write.bind(process.stderr);
agent.prepareProcess();
// Jest reports here what fails before a file reaches the test runner, such as the configuration or a set-up file.
process.stderr.write = printError;
const args = [
  ...job.args.filter(
    (each) => !/^(-i|--runInBand|(-w|--maxWorkers|--testTimeout|--bail)=.*|-b|--bail|--ci)$/.test(each),
  ),
  ...["--runInBand", "--ci", "--no-watchman", "--coverage=false", "--bail=0", `--testTimeout=${NO_TIME_OUT}`],
  ...["--reporters=default", "--noStackTrace", "--runTestsByPath"],
  // Jest runs the largest files first, so the empty ones come last. One that comes too early gets a start of its own.
  ...[...job.files.map((file) => file.path), ...job.laterFiles].map((file) => path.join(job.root, file)),
];
await jest.run(args, job.root);
agent.end();
