import { assert as realAssert, expect as realExpect } from "vitest";
import { vouchForMatchers } from "./genuine-matchers.js";
import { member, ownTestState, refuse, runtime, type Callable } from "./runtime.js";

const NEGATABLE =
  `closeTo arrayContaining objectContaining stringContaining stringMatching schemaMatching toBeOneOf
  toSatisfy`.split(/\s+/);
/** Vitest knows a student's matcher under this prefix, so that it can replace no method of Vitest's. */
const OWN_MATCHER = "own ";
/** These lead to chai's prototype or to Vitest's record of the test. */
const INNER_WORKINGS = /^(_|constructor$|assert$|withTest$|withContext$)/;
const FILE_SNAPSHOTS = /^(toMatch(File)?|match|toThrowErrorMatching)Snapshot$/;
const INLINE_SNAPSHOTS = /^to(Match|ThrowErrorMatching)InlineSnapshot$/;
/** chai's assertions that are read, not called, as in `expect(x).to.be.true`. */
const PROPERTY_ASSERTIONS =
  /^(ok|true|false|null|undefined|NaN|exists?|empty|finite|numeric|callable|iterable|extensible|sealed|frozen|called(Once|Twice|Thrice)?)$/;

function isAssertion(value: unknown): value is object {
  return Object(value) === value && "__flags" in (value as object);
}

/** Vitest learns from a call of `then` that an assertion was awaited, so it is not called before the test does. */
function awaitable(pending: PromiseLike<unknown>): object {
  const settled = async (): Promise<void> => void (await pending);
  const methods = ["then", "catch", "finally"].map((name): [string, Callable] => [
    name,
    (...handlers) => member(Promise.prototype, name).apply(settled(), handlers),
  ]);
  return Object.fromEntries(methods);
}

function realName(key: string): string {
  return ownTestState.matchers.has(key) ? OWN_MATCHER + key : key;
}

/** Counts each matcher that is really called, and keeps the assertion's insides out of reach. */
function guarded(assertion: unknown, owner?: object, name: string = ""): unknown {
  // Vitest takes a function that a hook returns for its clean-up, so only a method may look like one.
  const isMethod = typeof assertion === "function";
  if (!isMethod && !isAssertion(assertion)) return undefined;
  return new Proxy(isMethod ? () => undefined : {}, {
    get(_target, key) {
      if (typeof key === "symbol" || key === "then" || (key in Function.prototype && key !== "length"))
        return undefined;
      if (INNER_WORKINGS.test(key)) return refuse("this part of expect", "Use a matcher such as toBe.");
      if (FILE_SNAPSHOTS.test(key))
        return refuse(
          key,
          "Snapshot files are not handed in. Use toMatchInlineSnapshot, toEqual or toThrow.",
        );
      if (PROPERTY_ASSERTIONS.test(key)) runtime.assertions++;
      return guarded(Reflect.get(assertion, realName(key)), assertion, key);
    },
    apply(_target, _self, values) {
      if (INLINE_SNAPSHOTS.test(name) && !values.some((value) => typeof value === "string"))
        return refuse(`an empty ${name}()`, 'Run "npm test" once, and Vitest fills it in.');
      runtime.assertions++;
      const result: unknown = Reflect.apply(assertion as Callable, owner, values);
      // `resolves`, `rejects` and `poll` give a thenable of Vitest's own.
      const isPending =
        !isAssertion(result) && typeof (result as PromiseLike<unknown> | undefined)?.then === "function";
      return isPending ? awaitable(result as PromiseLike<unknown>) : guarded(result);
    },
  });
}

function forward(holder: object, names: readonly string[], before?: () => void): Record<string, Callable> {
  const entries = names.map((name): [string, Callable] => [
    name,
    Object.freeze((...values: unknown[]) => {
      before?.();
      return member(holder, name).apply(holder, values);
    }),
  ]);
  return Object.fromEntries(entries);
}

function extend(matchers: Record<string, Callable>): void {
  for (const [name, matcher] of Object.entries(matchers)) {
    ownTestState.matchers.set(name, matcher);
    if (realName(name) in realExpect) continue;
    realExpect.extend({
      [realName(name)](...values: unknown[]) {
        const { isNot, promise, equals, utils } = this;
        const state = { isNot, promise, equals, utils: { ...utils } };
        return ownTestState.matchers.get(name)?.apply(state, values) as never;
      },
    });
    vouchForMatchers();
  }
}

function poll(
  read: Callable,
  { interval, timeout, message }: Parameters<typeof realExpect.poll>[1] = {},
): unknown {
  // Vitest would call the student's function with the unguarded assertion as `this`.
  return guarded(realExpect.poll(() => read(), { interval, timeout, message }));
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

function frozenWith<Base extends object>(base: Base, members: Record<string, unknown>): Base {
  for (const each of Object.values(members)) Object.freeze(each);
  return Object.freeze(Object.assign(base, members));
}

/** Each matcher of the student's is also an asymmetric one, as in `toEqual([expect.toBeEven()])`. */
function withOwnMatchers<Base extends object>(base: Base, holder: object): Base {
  return new Proxy(base, {
    get(target, key): unknown {
      if (key in target || typeof key === "symbol" || !ownTestState.matchers.has(key))
        return Reflect.get(target, key);
      return (...values: unknown[]) => member(holder, realName(key))(...values);
    },
  });
}

const assertMethods = forward(realAssert, Object.keys(realAssert), () => void runtime.assertions++);

export const assert: Callable = frozenWith(
  (...values: unknown[]) => assertMethods.ok?.(...values),
  assertMethods,
);

export const expect: Callable = withOwnMatchers(
  frozenWith((value?: unknown, message?: unknown) => guarded(realExpect(value, message as string)), {
    ...forward(realExpect, [
      ...NEGATABLE,
      "any",
      "anything",
      "assertions",
      "hasAssertions",
      "unreachable",
      "fail",
    ]),
    not: withOwnMatchers(forward(realExpect.not, NEGATABLE), realExpect.not),
    assert,
    soft: (value: unknown, message?: string) => guarded(realExpect.soft(value, message)),
    poll: (...values: Parameters<typeof poll>) => poll(...values),
    extend: (matchers: Record<string, Callable>) => extend(matchers),
    addEqualityTesters: (testers: Callable[]) => void ownTestState.equalityTesters.push(...testers),
    getState: () => {
      const { assertionCalls, currentTestName } = realExpect.getState();
      return { assertionCalls, currentTestName };
    },
    setState: () => refuse("expect.setState", "Keep the value in a variable."),
    addSnapshotSerializer: () =>
      refuse("expect.addSnapshotSerializer", "Turn the value into text yourself, and check the text."),
  }),
  realExpect,
);
