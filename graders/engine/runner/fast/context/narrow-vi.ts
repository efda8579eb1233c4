// The spies and fake timers of `vi`. `criteria/vitest-mistakes.ts` explains the methods that are left out.
import { vi as realVi } from "vitest";
import { member, ownTestState, refuse, runtime, type Callable } from "./runtime.js";

const METHODS =
  `fn mocked mockObject isMockFunction restoreAllMocks resetAllMocks clearAllMocks resetModules dynamicImportSettled
  useFakeTimers useRealTimers isFakeTimers setSystemTime getMockedSystemTime getRealSystemTime getTimerCount
  clearAllTimers advanceTimersByTime advanceTimersByTimeAsync advanceTimersToNextTimer advanceTimersToNextTimerAsync
  advanceTimersToNextFrame runAllTicks runAllTimers runAllTimersAsync runOnlyPendingTimers runOnlyPendingTimersAsync
  setTimerTickMode unstubAllGlobals unstubAllEnvs waitFor defineHelper`.split(/\s+/);

function call(name: string, values: unknown[]): unknown {
  const result = member(realVi, name).apply(realVi, values);
  // Many methods return the real `vi`, for chaining.
  return result === realVi ? vi : result;
}

function ownerOf(object: object | null, key: string): object | null {
  return object === null || Object.hasOwn(object, key)
    ? object
    : ownerOf(Reflect.getPrototypeOf(object), key);
}

function spyOn(...values: unknown[]): unknown {
  const [object, key] = values as [object, string];
  const owner = Object(object) === object ? ownerOf(object, key) : null;
  if (owner && Object.isFrozen(owner)) {
    // The code under test has a `Math` of its own, which hands on only `random`.
    if (!Object.isExtensible(object) || object === Math) {
      refuse(
        "vi.spyOn on a built-in or a frozen object",
        "Check the result instead. You can spy on your own objects, console, Math.random, Date.now and the timers.",
      );
    }
    // Vitest copies an inherited property's flags, and could then never take the spy off again.
    if (values[2] === undefined)
      Object.defineProperty(object, key, { value: member(object, key), writable: true, configurable: true });
  }
  return call("spyOn", values);
}

function stubGlobal(name: unknown, value: unknown): unknown {
  if (typeof name === "string" && Object.hasOwn(runtime.sourceGlobals, name))
    return call("stubGlobal", [name, value]);
  const names = Object.keys(runtime.sourceGlobals).join(", ");
  return refuse("vi.stubGlobal for this name", `Pass the value in as an argument, or stub one of ${names}.`);
}

function setConfig(config: unknown): void {
  for (const [key, value] of Object.entries(config as object)) {
    if (key === "testTimeout" || key === "hookTimeout") ownTestState.timeouts[key] = Number(value);
    else refuse("vi.setConfig for anything but time-outs", "Call vi's methods in a beforeEach instead.");
  }
}

const methods: Record<string, Callable> = {
  ...Object.fromEntries(METHODS.map((name) => [name, (...values: unknown[]) => call(name, values)])),
  spyOn: (...values) => spyOn(...values),
  stubGlobal: (name, value) => stubGlobal(name, value),
  setConfig: (config) => setConfig(config),
  resetConfig: () => void (ownTestState.timeouts = {}),
  // It fails the test unless its condition comes true, so it is an assertion.
  waitUntil: (...values) => (runtime.assertions++, call("waitUntil", values)),
};
for (const method of Object.values(methods)) Object.freeze(method);

export const vi: Readonly<Record<string, Callable>> = Object.freeze(methods);
