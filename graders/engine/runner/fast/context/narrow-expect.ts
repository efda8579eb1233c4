import { assert as realAssert, expect as realExpect } from "vitest";
import { ownTestState, runtime } from "./runtime.js";

type Callable = (...values: unknown[]) => unknown;

const ASYMMETRIC = [
  "any",
  "anything",
  "closeTo",
  "arrayContaining",
  "objectContaining",
  "stringContaining",
  "stringMatching",
];
/** These lead to chai's prototype, to Vitest's record of the test, or to files. */
const INNER_WORKINGS =
  /^(_|constructor$|assert$|withTest$|withContext$|toMatchFileSnapshot$|toMatchSnapshot$)/;
/** chai's assertions that are read, not called, as in `expect(x).to.be.true`. */
const PROPERTY_ASSERTIONS =
  /^(ok|true|false|null|undefined|NaN|exists?|empty|finite|extensible|sealed|frozen)$/;

function isAssertion(value: unknown): value is object {
  return Object(value) === value && "__flags" in (value as object);
}

/** Counts each matcher that is really called, and keeps the assertion's insides out of reach. */
function guarded(assertion: object, owner?: object): unknown {
  const handOut = (value: unknown, from?: object): unknown => {
    if (value instanceof Promise) return value.then(() => undefined);
    return typeof value === "function" || isAssertion(value) ? guarded(value, from) : undefined;
  };
  return new Proxy(() => undefined, {
    get(_target, key) {
      if (typeof key === "symbol" || key === "then" || key in Function.prototype) {
        return key === "length" ? handOut(Reflect.get(assertion, key), assertion) : undefined;
      }
      if (INNER_WORKINGS.test(key)) return runtime.refuse("this part of expect");
      if (PROPERTY_ASSERTIONS.test(key)) ownTestState.assertions++;
      return handOut(Reflect.get(assertion, key), assertion);
    },
    apply(_target, _self, values) {
      ownTestState.assertions++;
      const result: unknown = Reflect.apply(assertion as Callable, owner, values);
      // `resolves` and `rejects` give a thenable of Vitest's own.
      const isPending =
        !isAssertion(result) && typeof (result as PromiseLike<unknown> | undefined)?.then === "function";
      return handOut(isPending ? Promise.resolve(result) : result);
    },
  });
}

function forward(holder: object, names: readonly string[], before?: () => void): Record<string, Callable> {
  const entries = names.map((name): [string, Callable] => [
    name,
    Object.freeze((...values: unknown[]) => {
      before?.();
      return (Reflect.get(holder, name) as Callable).apply(holder, values);
    }),
  ]);
  return Object.fromEntries(entries);
}

function extend(matchers: Record<string, Callable>): void {
  for (const [name, matcher] of Object.entries(matchers)) {
    realExpect.extend({
      [name](...values: unknown[]) {
        const { isNot, promise, equals, utils } = this;
        return matcher.apply({ isNot, promise, equals, utils: { ...utils } }, values) as never;
      },
    });
  }
}

// Only one tester is registered, and it calls those of the present run, so that none carries over to the next run.
realExpect.addEqualityTesters([
  function (...values): boolean | undefined {
    for (const tester of ownTestState.equalityTesters) {
      const verdict = tester.apply(this, values);
      if (verdict !== undefined) return Boolean(verdict);
    }
    return undefined;
  },
]);

const countAssertion = (): void => void ownTestState.assertions++;

function frozenWith<Base extends object>(base: Base, members: Record<string, unknown>): Base {
  for (const member of Object.values(members)) Object.freeze(member);
  return Object.freeze(Object.assign(base, members));
}

export const expect: Callable = frozenWith(
  (value?: unknown, message?: unknown) => guarded(realExpect(value, message as string)),
  {
    ...forward(realExpect, [...ASYMMETRIC, "assertions", "hasAssertions", "unreachable", "fail"]),
    not: forward(realExpect.not, ASYMMETRIC.slice(2)),
    soft: (value: unknown, message?: string) => guarded(realExpect.soft(value, message)),
    extend: (matchers: Record<string, Callable>) => extend(matchers),
    addEqualityTesters: (testers: Callable[]) => void ownTestState.equalityTesters.push(...testers),
  },
);

const assertMethods = forward(realAssert, Object.keys(realAssert), countAssertion);

export const assert: Callable = frozenWith(
  (...values: unknown[]) => assertMethods.ok?.(...values),
  assertMethods,
);
