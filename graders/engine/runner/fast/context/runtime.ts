import type { GUARD_NAME } from "../protocol.js";
import type { Runtime } from "../worker/runtime.js";

const name: typeof GUARD_NAME = "__shipshape";

/** The modules of this folder run inside the tests' context. This is their link to the worker's realm. */
export const runtime: Runtime = Reflect.get(globalThis, name) as Runtime;

/** What the narrow `vitest` of students' tests keeps for the runner. */
export const ownTestState: { assertions: number; equalityTesters: ((...values: unknown[]) => unknown)[] } = {
  assertions: 0,
  equalityTesters: [],
};
