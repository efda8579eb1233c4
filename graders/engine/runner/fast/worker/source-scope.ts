import { forwardingDate } from "./clock.js";
import type { Realm } from "./harden.js";
import { timerHandle } from "./timers.js";

type Callable = (...values: unknown[]) => unknown;

/** The frozen originals. Each run of a file gets wrappers of them that a test may replace. */
export type BaseGlobals = Pick<Realm, "Math" | "Date" | "Intl">;

function call(holder: object, name: string, values: unknown[]): unknown {
  return (Reflect.get(holder, name) as Callable)(...values);
}

/** Faked timers give objects that lead to the test's clock, so `src/` gets wrappers in their place. */
function forwardingTimers(realm: Realm): Record<string, Callable> {
  const handles: unknown[] = [undefined];
  const schedule = (name: string): Callable => {
    return (callback, ...values) => {
      const run: Callable = (...given) => (callback as Callable)(...given);
      return timerHandle(handles.push(call(realm, name, [run, ...values])) - 1);
    };
  };
  return {
    setTimeout: schedule("setTimeout"),
    setInterval: schedule("setInterval"),
    clearTimeout: (id) => void call(realm, "clearTimeout", [handles[Number(id)]]),
    clearInterval: (id) => void call(realm, "clearInterval", [handles[Number(id)]]),
  };
}

/**
 * The file run's globals as `src/` sees them. Each hands its calls on to whatever a test has put in place,
 * so code can neither reach a spy nor change what the test itself uses.
 */
export function sourceScope(realm: Realm, base: BaseGlobals): Record<string, unknown> {
  const printers = Object.keys(realm.console).map((name): [string, Callable] => [
    name,
    (...values) => void call(realm.console, name, values),
  ]);
  return {
    ...forwardingTimers(realm),
    console: Object.fromEntries(printers),
    Math: Object.create(base.Math, { random: { value: () => realm.Math.random() } }) as Math,
    Date: forwardingDate(base.Date, () => realm.Date),
    Intl: base.Intl,
    queueMicrotask: (callback: Callable) => void call(realm, "queueMicrotask", [() => callback()]),
    structuredClone: (value: unknown) => realm.structuredClone(value),
  };
}
