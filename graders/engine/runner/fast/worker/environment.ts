// The Vitest environment: a fresh, hardened context for each run.
import vm from "node:vm";
import type { Environment } from "vitest/runtime";
import { GUARD_NAME, LINES_NAME, METER_NAME, type HostSettings } from "../protocol.js";
import { hardenRealm, type Realm } from "./harden.js";
import { rejectFakeMatchers } from "./fake-matchers.js";
import { formatStack } from "./stacks.js";
import { Runtime } from "./runtime.js";

/** These are left out even for the instructor's tests and for packages, unless the rubric allows them. */
const FAR_REACHING = [
  "fetch",
  "WebSocket",
  "EventSource",
  "BroadcastChannel",
  "localStorage",
  "sessionStorage",
];

/** Vitest and packages expect Node's globals. Most load lazily, so each is fetched at its first use. */
function lendNodeGlobals(realm: Realm, allowed: readonly string[]): void {
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (name in realm || (FAR_REACHING.includes(name) && !allowed.includes(name))) continue;
    const keep = (value: unknown): unknown => {
      Object.defineProperty(realm, name, { value, writable: true, configurable: true });
      return value;
    };
    Object.defineProperty(realm, name, {
      get: () => keep(Reflect.get(globalThis, name)),
      set: keep,
      configurable: true,
    });
  }
}

const environment: Environment = {
  name: "shipshape",
  viteEnvironment: "ssr",
  setupVM(options) {
    // Node's --disallow-code-generation-from-strings does not reach contexts; this does.
    const context = vm.createContext(vm.constants.DONT_CONTEXTIFY, {
      codeGeneration: { strings: false, wasm: false },
    });
    const realm = context as Realm;
    const runtime = new Runtime(realm);
    lendNodeGlobals(realm, (options as Pick<HostSettings, "allow">).allow.globals);
    Object.defineProperties(realm, {
      [GUARD_NAME]: { value: runtime },
      [LINES_NAME]: { value: runtime.lines },
      [METER_NAME]: { value: runtime.meter },
    });
    const evaluate = (source: string): unknown => vm.runInContext(source, context);
    rejectFakeMatchers(realm, runtime.genuineMatchers);
    hardenRealm(realm, evaluate, { refuse: (what) => runtime.refuse(what), formatStack });
    return { getVmContext: () => context, teardown: () => runtime.close() };
  },
  setup() {
    throw new Error("This environment needs a vm pool.");
  },
};

export default environment;
