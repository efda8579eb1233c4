import type { Realm } from "./harden.js";

/**
 * Vitest lets any object with an `asymmetricMatch` function decide a comparison, also one that the code under
 * test returned. It asks `Object.prototype.toString.apply` whether that member is a function, and this answers
 * no for all but the genuine ones. Searching the value beforehand would not do: a getter can change its answer.
 */
export function rejectFakeMatchers(realm: Realm, genuine: WeakSet<object>): void {
  const tagOf = Reflect.get(realm.Object.prototype, "toString");
  const apply = (value: unknown): string =>
    typeof value === "function" && !genuine.has(value) ? "[object UnvouchedFunction]" : tagOf.call(value);
  Object.defineProperty(tagOf, "apply", { value: apply });
}
