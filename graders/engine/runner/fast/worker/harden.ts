import { hideFunctionBodies } from "../../function-text.js";
import { LANGUAGE_GLOBALS } from "../globals.js";

export type Realm = typeof globalThis;
/** Runs source text in a realm. It is the only way to its intrinsics that have no name. */
export type Evaluate = (source: string) => unknown;

const FUNCTION_KINDS = "[function () {}, async function () {}, function* () {}, async function* () {}]";
const UNNAMED_INTRINSICS = `[...${FUNCTION_KINDS}, [].values(), new Map().values(), new Set().values(),
  ""[Symbol.iterator](), "".matchAll(/(?:)/g), [].values().map?.(String), globalThis.Iterator?.from({ next() {} }),
  Object.getPrototypeOf(globalThis)]`;
const ERRORS = [
  "Error",
  "TypeError",
  "RangeError",
  "SyntaxError",
  "ReferenceError",
  "EvalError",
  "URIError",
  "AggregateError",
] as const;

function isObject(value: unknown): value is object {
  return typeof value === "function" || (typeof value === "object" && value !== null);
}

/** Freezes all that can be reached from `roots` through properties and prototypes, except `spared`. */
export function deepFreeze(roots: readonly unknown[], spared: readonly object[] = []): void {
  const reached = new Set<unknown>(roots);
  for (const value of reached) {
    if (!isObject(value)) continue;
    if (!spared.includes(value)) Object.freeze(value);
    reached.add(Object.getPrototypeOf(value));
    for (const key of Reflect.ownKeys(value)) {
      const property: { value?: unknown; get?: unknown; set?: unknown } =
        Object.getOwnPropertyDescriptor(value, key) ?? {};
      reached.add(property.value).add(property.get).add(property.set);
    }
  }
}

/** A frozen prototype would also refuse `this.name = …` on objects that inherit from it, so its properties become accessors. */
function keepOverridable(
  prototype: object,
  keys: readonly string[] = Object.getOwnPropertyNames(prototype),
): unknown[] {
  return keys.map((key) => {
    if (!Object.getOwnPropertyDescriptor(prototype, key)?.writable) return undefined;
    const value: unknown = Reflect.get(prototype, key);
    Object.defineProperty(prototype, key, {
      get: () => value,
      set(this: object, replacement: unknown) {
        Object.defineProperty(this, key, {
          value: replacement,
          writable: true,
          enumerable: true,
          configurable: true,
        });
      },
    });
    return value;
  });
}

function removeCodeFromStrings(realm: Realm, evaluate: Evaluate, refuse: (what: string) => never): void {
  for (const example of evaluate(FUNCTION_KINDS) as object[]) {
    const prototype = Object.getPrototypeOf(example) as { constructor: { name: string } };
    const inert = function (): never {
      return refuse("making code from a string");
    };
    Object.defineProperties(inert, {
      name: { value: prototype.constructor.name },
      prototype: { value: prototype },
    });
    Object.defineProperty(prototype, "constructor", { value: inert });
  }
  Object.assign(realm, { Function: realm.Function.prototype.constructor, eval: () => refuse("eval") });
}

export interface Hardening {
  refuse: (what: string) => never;
  formatStack: (error: Error, sites: NodeJS.CallSite[]) => string;
}

/** Makes a realm's built-ins unchangeable, and takes away every way to make code from a string. */
export function hardenRealm(realm: Realm, evaluate: Evaluate, { refuse, formatStack }: Hardening): void {
  removeCodeFromStrings(realm, evaluate, refuse);
  hideFunctionBodies(realm);
  // Node's `inspect` names a value by a `constructor` that is not an accessor, so few of those are touched.
  const methodsOf = (prototype: object): string[] =>
    Object.getOwnPropertyNames(prototype).filter((key) => key !== "constructor");
  const methods = [
    ...[realm.Object, ...ERRORS.map((name) => realm[name])].flatMap(({ prototype }) =>
      keepOverridable(prototype),
    ),
    ...[realm.Function, realm.Map, realm.Set].flatMap(({ prototype }) =>
      keepOverridable(prototype, methodsOf(prototype)),
    ),
    ...keepOverridable(realm.Array.prototype, ["toString"]),
    ...keepOverridable(realm.Date, ["now", "parse", "UTC"]),
  ];

  // Vitest assigns to both of these, so `Error` cannot simply be frozen.
  Object.defineProperty(realm.Error, "prepareStackTrace", { get: () => formatStack, set: () => undefined });
  for (const key of Object.getOwnPropertyNames(realm.Error)) {
    const isFixed = key !== "stackTraceLimit" && key !== "prepareStackTrace";
    if (isFixed) Object.defineProperty(realm.Error, key, { writable: false });
  }
  Object.seal(realm.Error);

  const names = LANGUAGE_GLOBALS.filter((name) => name in realm);
  for (const name of names) Object.defineProperty(realm, name, { writable: false, configurable: false });
  const named = names.map((name): unknown => Reflect.get(realm, name));
  const unnamed = evaluate(UNNAMED_INTRINSICS) as unknown[];
  deepFreeze(
    [...named, ...unnamed, ...methods, realm.Math, realm.Date, realm.Intl, formatStack],
    [realm.Error],
  );
}
