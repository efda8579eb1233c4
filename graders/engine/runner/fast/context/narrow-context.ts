// What a student's tests, hooks and fixtures are called with. Vitest's own context leads to the runner.
import * as real from "vitest";
import { expect } from "./narrow-expect.js";
import { refuse, type Callable } from "./runtime.js";

/** Turns the arguments that Vitest gives a callback into those that the student's gets. */
export type Narrowing = (values: unknown[]) => unknown[];

const BUILT_IN = ["task", "signal", "skip", "annotate", "expect", "onTestFailed", "onTestFinished", "_local"];
const narrowed = new WeakMap<object, object>();

/** Vitest reads a callback's parameters from its text, to learn which fixtures it wants. */
export function withParametersOf(callback: unknown, wrapper: Callable): Callable {
  return Object.assign(wrapper, { toString: () => String(callback) });
}

export function narrowCallback(callback: unknown, narrowing: Narrowing): Callable {
  return withParametersOf(callback, (...values) => (callback as Callable)(...narrowing(values)));
}

function testHook(register: (callback: Callable) => void): Callable {
  return Object.freeze((callback: unknown) => {
    register(narrowCallback(callback, ([context]) => [narrowContext(context)]));
  });
}

export const onTestFinished: Callable = testHook(real.onTestFinished as Callable);
export const onTestFailed: Callable = testHook(real.onTestFailed as Callable);

export function narrowSuite(suite: unknown): object | undefined {
  return suite ? { name: (suite as real.RunnerTestSuite).name } : undefined;
}

function newTestContext(context: real.TestContext): object {
  const { name, fullTestName, suite } = context.task;
  // Vitest's context is a function, which tells those who call it that there is no `done` callback.
  const narrow = Object.assign(() => (context as unknown as Callable)(), {
    task: { type: "test", name, fullTestName, meta: {}, suite: narrowSuite(suite) },
    skip: (...values: unknown[]) => (context.skip as Callable)(...values),
    annotate: (message: unknown) => Promise.resolve({ message }),
    expect,
    onTestFinished,
    onTestFailed,
  });
  return Object.defineProperty(narrow, "signal", {
    get: () => refuse("the test context's signal", "Take it out: a test that runs too long is stopped."),
  });
}

/** One object serves a test and all its hooks, so they see what the others put on it. */
export function narrowContext(value: unknown): object {
  const context = value as real.TestContext;
  // What a whole file shares is a plain object that holds only fixtures.
  const narrow = narrowed.get(context) ?? (typeof context === "function" ? newTestContext(context) : {});
  narrowed.set(context, narrow);
  const fixtures = Object.entries(context).filter(([name]) => !BUILT_IN.includes(name));
  return Object.assign(narrow, Object.fromEntries(fixtures));
}

function isFixtureOptions(value: unknown): boolean {
  return Object.keys(Object(value) as object).some((key) => ["auto", "scope", "injected"].includes(key));
}

/** `injected` is left out, since it would read the runner's job. No fixture outlives its file run. */
function fixtureOptions(options: unknown): object {
  const { auto, scope = "test" } = options as { auto?: unknown; scope?: unknown };
  return { auto: Boolean(auto), scope: scope === "test" ? "test" : "file" };
}

function fixtureName(name: string): string {
  if (!BUILT_IN.includes(name) && !(name in Function.prototype)) return name;
  return refuse(
    "a fixture that is named like a part of the test context, such as task or name,",
    "Give the fixture another name.",
  );
}

/** Vitest gets only functions of ours, so it never takes a student's value for options. */
function fixtureFunction(value: unknown, forValue: Callable): Callable {
  return typeof value === "function"
    ? narrowCallback(value, ([context, use]) => [narrowContext(context), use])
    : withParametersOf("() => {}", forValue);
}

/** The arguments of `test.extend` and `test.override`, which take a table of fixtures or one name and its value. */
export function narrowFixtures([first, ...rest]: unknown[]): unknown[] {
  if (typeof first === "string") {
    const [options, value] = rest.length > 1 ? rest : [undefined, ...rest];
    return [
      fixtureName(first),
      options ? fixtureOptions(options) : undefined,
      fixtureFunction(value, () => value),
    ];
  }
  const fixtures = Object.entries(first as object).map(([name, given]: [string, unknown]) => {
    const [value, options] =
      Array.isArray(given) && isFixtureOptions(given[1]) ? (given as unknown[]) : [given];
    const fixture = fixtureFunction(value, (_context, use) => (use as Callable)(value));
    return [fixtureName(name), options ? [fixture, fixtureOptions(options)] : fixture] as const;
  });
  return [Object.fromEntries(fixtures)];
}
