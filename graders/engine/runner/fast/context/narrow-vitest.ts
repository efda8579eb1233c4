// What `import … from "vitest"` gives a student's own tests: all that honest tests use, and no way to the runner.
import * as real from "vitest";
import { expect } from "./narrow-expect.js";
import { runtime } from "./runtime.js";

export { assert, expect } from "./narrow-expect.js";

type Callable = (...values: unknown[]) => unknown;
/** Turns the arguments that Vitest gives a callback into those that the student's gets. */
type Narrowing = (values: unknown[]) => unknown[];

const MODIFIERS = ["skip", "only", "todo", "fails", "concurrent", "sequential"];
const VI_METHODS =
  `fn spyOn mocked isMockFunction restoreAllMocks resetAllMocks clearAllMocks resetModules useFakeTimers
  useRealTimers isFakeTimers setSystemTime getMockedSystemTime getTimerCount clearAllTimers advanceTimersByTime
  advanceTimersByTimeAsync advanceTimersToNextTimer advanceTimersToNextTimerAsync runAllTimers runAllTimersAsync
  runOnlyPendingTimers runOnlyPendingTimersAsync unstubAllGlobals waitFor waitUntil`.split(/\s+/);

function member(holder: object, name: string): Callable {
  return Reflect.get(holder, name) as Callable;
}

function hook(register: unknown, narrowing: Narrowing): Callable {
  return Object.freeze((callback: unknown) => {
    (register as Callable)((...values: unknown[]) => (callback as Callable)(...narrowing(values)));
  });
}

const nothing: Narrowing = () => [];

export const onTestFinished: Callable = hook(real.onTestFinished, nothing);
export const onTestFailed: Callable = hook(real.onTestFailed, nothing);

function narrowContext(context: unknown): object {
  const { skip, task } = context as real.TestContext;
  const skipTest = (...values: unknown[]): unknown => (skip as Callable)(...values);
  return { expect, onTestFinished, onTestFailed, skip: skipTest, task: { name: task.name } };
}

/** Passes on only the options that cannot make a verdict depend on the clock. */
function declare(register: Callable, narrowing: Narrowing): Callable {
  return (name, ...rest) => {
    const body = rest.find((value) => typeof value === "function") as Callable | undefined;
    const { skip, only, todo, fails } = Object(rest.find((value) => typeof value === "object")) as Record<
      string,
      unknown
    >;
    const flags = Object.entries({ skip, only, todo, fails }).filter(([, isSet]) => isSet);
    const options = {
      ...Object.fromEntries(flags.map(([flag]) => [flag, true])),
      meta: { label: runtime.label },
    };
    runtime.label = undefined;
    const title = typeof name === "function" ? name.name : String(name);
    register(title, options, body && ((...values: unknown[]) => body(...narrowing(values))));
  };
}

function chain(api: Callable, narrowing: Narrowing): Callable {
  const table = (kind: string, narrowRow: Narrowing): PropertyDescriptor => ({
    get:
      () =>
      (...rows: unknown[]) =>
        declare(member(api, kind).apply(api, rows) as Callable, narrowRow),
  });
  const condition = (kind: string): PropertyDescriptor => ({
    get: () => (holds: unknown) => chain(member(api, kind).call(api, holds) as Callable, narrowing),
  });
  const properties: PropertyDescriptorMap = {
    ...Object.fromEntries(
      MODIFIERS.map((name) => [name, { get: () => chain(member(api, name), narrowing) }]),
    ),
    each: table("each", (row) => row),
    for: table("for", ([row, ...rest]) => (rest.length > 0 ? [row, ...narrowing(rest)] : [row])),
    skipIf: condition("skipIf"),
    runIf: condition("runIf"),
    extend: { get: () => runtime.refuse("test.extend") },
  };
  for (const property of Object.values(properties)) Object.freeze(Reflect.get(property, "get"));
  return Object.freeze(Object.defineProperties(declare(api, narrowing), properties));
}

const withContext: Narrowing = ([context]) => [narrowContext(context)];

export const it: Callable = chain(real.it as Callable, withContext);
export const test: Callable = it;
export const describe: Callable = chain(real.describe as Callable, () => [it]);
export const suite: Callable = describe;
export const beforeAll: Callable = hook(real.beforeAll, nothing);
export const afterAll: Callable = hook(real.afterAll, nothing);
export const beforeEach: Callable = hook(real.beforeEach, withContext);
export const afterEach: Callable = hook(real.afterEach, withContext);

/** Type assertions do nothing at run time. */
const typeAssertion: Callable = new Proxy(
  Object.freeze(() => typeAssertion),
  {
    get: (target, key): unknown => (key in target ? Reflect.get(target, key) : typeAssertion),
  },
);
export const expectTypeOf: Callable = typeAssertion;
export const assertType: Callable = typeAssertion;

function narrowMethod(name: string): Callable {
  return (...values) => {
    const result = member(real.vi, name).apply(real.vi, values);
    // Many methods return the real `vi`, for chaining.
    return result === real.vi ? vi : result;
  };
}

function stubGlobal(name: unknown, value: unknown): unknown {
  const isStubbable = typeof name === "string" && Object.hasOwn(runtime.sourceGlobals, name);
  return isStubbable
    ? narrowMethod("stubGlobal")(name, value)
    : runtime.refuse("vi.stubGlobal for this name");
}

export const vi: Readonly<Record<string, Callable>> = Object.freeze({
  ...Object.fromEntries(VI_METHODS.map((name) => [name, Object.freeze(narrowMethod(name))])),
  stubGlobal: Object.freeze((name: unknown, value: unknown) => stubGlobal(name, value)),
});
export const vitest: typeof vi = vi;
