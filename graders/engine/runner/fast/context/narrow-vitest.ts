// What `import … from "vitest"` gives a student's own tests: all that honest tests use, and no way to the runner.
import * as real from "vitest";
import {
  narrowCallback,
  narrowContext,
  narrowFixtures,
  narrowSuite,
  withParametersOf,
  type Narrowing,
} from "./narrow-context.js";
import { member, ownTestState, refuse, runtime, withinTime, type Callable } from "./runtime.js";

export { onTestFailed, onTestFinished } from "./narrow-context.js";
export { assert, expect } from "./narrow-expect.js";
export { vi, vi as vitest } from "./narrow-vi.js";

type Getters = Record<string, () => unknown>;

const MODIFIERS = ["skip", "only", "todo", "fails"];
/** Tests run one at a time and in the order of the file, so these change nothing. */
const ORDERINGS = ["concurrent", "sequential", "shuffle"];
const HOOKS = ["beforeAll", "afterAll", "beforeEach", "afterEach", "aroundAll", "aroundEach"];

const forTest: Narrowing = ([context]) => [narrowContext(context)];
const forHook: Narrowing = ([context, suite]) => [narrowContext(context), narrowSuite(suite)];
const forAroundHook: Narrowing = ([run, ...rest]) => [run, ...forHook(rest)];

function hook(api: object, name: string): Callable {
  return Object.freeze((callback: unknown, timeout: unknown = ownTestState.timeouts.hookTimeout) => {
    const isAround = name.startsWith("around");
    const narrow = narrowCallback(callback, isAround ? forAroundHook : forHook);
    const limit = isAround ? undefined : Number(timeout);
    const timed: Callable = (...values) => withinTime(limit, () => narrow(...values));
    member(api, name).call(api === real ? undefined : api, withParametersOf(callback, timed));
  });
}

/** Copies the options as plain values. Vitest would measure a time-out by the wall clock, so the runner applies it. */
function narrowOptions(given: unknown, defaultTimeout: unknown): object {
  const {
    skip,
    only,
    todo,
    fails,
    retry,
    repeats,
    timeout = defaultTimeout,
  } = Object(given) as real.TestOptions;
  const retries = typeof retry === "object" ? retry.count : retry;
  const set = (values: object, convert: (value: unknown) => unknown): object =>
    Object.fromEntries(
      Object.entries(values).flatMap(([key, value]) => (value === undefined ? [] : [[key, convert(value)]])),
    );
  const flags = Object.entries({ skip, only, todo, fails }).filter(([, isSet]) => isSet);
  return {
    ...set(Object.fromEntries(flags), Boolean),
    ...set({ retry: retries, repeats }, Number),
    meta: { label: runtime.label, ...set({ timeout }, Number) },
  };
}

function declare(register: Callable, narrowing: Narrowing): Callable {
  return (name, second, third) => {
    const body = [second, third].find((value) => typeof value === "function");
    const timeout = typeof third === "number" ? third : undefined;
    const options = narrowOptions(typeof second === "object" ? second : {}, timeout);
    runtime.label = undefined;
    const title = typeof name === "function" ? String(name.name) : String(name);
    // Vitest rejects options that come last, and says so in its own words.
    if (typeof third === "object" && third !== null) register(title, undefined, {});
    register(title, options, body && narrowCallback(body, narrowing));
  };
}

/** What only `test` has, and `describe` does not. */
function testMembers(api: Callable, hasFixtures: boolean): Getters {
  const extended = (method: string, values: unknown[]): Callable =>
    chain(member(api, method).apply(api, narrowFixtures(values)) as Callable, "extended test");
  // Vitest's own `test` outlives the file run, so nothing may be stored on it.
  const override: Callable = (...values) =>
    hasFixtures
      ? extended("override", values)
      : refuse("test.override on Vitest's own test", "Call it on what test.extend returns.");
  return {
    ...Object.fromEntries(HOOKS.map((name) => [name, () => hook(api, name)])),
    describe: () => describe,
    suite: () => describe,
    extend:
      () =>
      (...values: unknown[]) =>
        extended("extend", values),
    override: () => override.bind(undefined),
    scoped: () => override.bind(undefined),
  };
}

function chain(api: Callable, kind: "suite" | "test" | "extended test"): Callable {
  const narrowing: Narrowing = kind === "suite" ? () => [it] : forTest;
  const table =
    (method: string, narrowRow: Narrowing) =>
    () =>
    (...rows: unknown[]): Callable =>
      declare(member(api, method).apply(api, rows) as Callable, narrowRow);
  const condition = (method: string) => () => (holds: unknown) =>
    chain(member(api, method).call(api, holds) as Callable, kind);
  const getters: Getters = {
    ...Object.fromEntries(MODIFIERS.map((name) => [name, () => chain(member(api, name), kind)])),
    ...Object.fromEntries(ORDERINGS.map((name) => [name, () => chain(api, kind)])),
    each: table("each", (row) => row),
    for: table("for", ([row, ...rest]) => (rest.length > 0 ? [row, ...narrowing(rest)] : [row])),
    skipIf: condition("skipIf"),
    runIf: condition("runIf"),
    ...(kind !== "suite" && testMembers(api, kind === "extended test")),
  };
  const declarer = declare(api, narrowing);
  for (const [name, get] of Object.entries(getters))
    Object.defineProperty(declarer, name, { get: Object.freeze(get) });
  return Object.freeze(declarer);
}

export const it: Callable = chain(real.it as Callable, "test");
export const test: Callable = it;
export const describe: Callable = chain(real.describe as Callable, "suite");
export const suite: Callable = describe;
export const beforeAll: Callable = hook(real, "beforeAll");
export const afterAll: Callable = hook(real, "afterAll");
export const beforeEach: Callable = hook(real, "beforeEach");
export const afterEach: Callable = hook(real, "afterEach");
export const aroundAll: Callable = hook(real, "aroundAll");
export const aroundEach: Callable = hook(real, "aroundEach");

/** Type assertions do nothing at run time. One has no `then`, so a test may return it. */
const typeAssertion: Callable = new Proxy(
  Object.freeze(() => typeAssertion),
  {
    get: (target, key): unknown =>
      key in target || key === "then" ? Reflect.get(target, key) : typeAssertion,
  },
);
export const expectTypeOf: Callable = typeAssertion;
export const assertType: Callable = typeAssertion;

function refused(name: string, advice: string): object {
  const trap = (): never => refuse(`Vitest's ${name}`, advice);
  return new Proxy(Object.freeze(trap), { get: trap });
}

export const bench: object = refused("bench", "Write a test with it(…).");
export const chai: object = refused(
  "chai",
  'Import expect or assert from "vitest": they have all its checks.',
);
export const should: object = refused("should", "Write expect(value).to.equal(…).");
export const createExpect: object = refused("createExpect", 'Import expect from "vitest".');
export const inject: object = refused("inject", "Put the value in a constant, or in a file in tests/own/.");
export const recordArtifact: object = refused("recordArtifact", "Use console.log.");
export const Snapshots: object = refused("Snapshots", "Use expect(value).toMatchInlineSnapshot(…).");
export const TestRunner: object = refused("TestRunner", "Use the test's context, as in ({ task }) => ….");
