import type { GUARD_NAME } from "../protocol.js";
import type { Runtime } from "../worker/runtime.js";

const name: typeof GUARD_NAME = "__shipshape";

/** The modules of this folder run inside the tests' context. This is their link to the worker's realm. */
export const runtime: Runtime = Reflect.get(globalThis, name) as Runtime;

export type Callable = (...values: unknown[]) => unknown;

interface OwnTestState {
  equalityTesters: Callable[];
  matchers: Map<string, Callable>;
  timeouts: { testTimeout?: number; hookTimeout?: number };
}

function freshState(): OwnTestState {
  return { equalityTesters: [], matchers: new Map(), timeouts: {} };
}

/** What a student's test file has configured. It is kept here and not in Vitest, so that it ends with the file run. */
export const ownTestState: OwnTestState = freshState();

export function resetOwnTestState(): void {
  Object.assign(ownTestState, freshState());
}

export function member(holder: object, key: string): Callable {
  return Reflect.get(holder, key) as Callable;
}

/** Students read both texts, so they must be fixed words, and never a value from a run. */
export function refuse(what: string, advice: string): never {
  return runtime.violation({ kind: "refused", message: `Refused: ${what} cannot be used here.`, advice });
}

/** Applies a student's time-out by the grader's clock, which gives the same verdict on a busy machine. */
export async function withinTime(milliseconds: number | undefined, work: () => unknown): Promise<unknown> {
  const start = runtime.elapsed;
  const result = await work();
  if (milliseconds && runtime.elapsed - start > milliseconds)
    throw new Error(`Timed out in ${milliseconds}ms.`);
  return result;
}
