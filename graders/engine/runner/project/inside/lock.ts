// A shallow lock on what assertions rely on. The tests and the packages may still change it, and the source may not.
import assert from "node:assert";
import { createRequire, syncBuiltinESMExports } from "node:module";
import type { Job } from "../protocol.js";
import { callerIn } from "./callers.js";
import type { Write } from "./journal-writer.js";

export type Realm = typeof globalThis;

const { defineProperty, getOwnPropertyDescriptor, getOwnPropertyNames } = Object;
/** Fake timers replace `Date`, and a change to `Promise` or `RegExp` would slow down all code that uses them. */
const BUILT_INS = [
  "Object",
  "Array",
  "String",
  "Number",
  "Function",
  "Map",
  "Set",
  "JSON",
  "Reflect",
] as const;
/** The last four are what inner loops call most. */
const NEVER_LOCKED = ["constructor", "prototype", "push", "pop", "charAt", "charCodeAt"];
/** With these, code could read the journal's key from the memory of its own process. */
const MEMORY_READERS = {
  "node:v8": ["getHeapSnapshot", "writeHeapSnapshot", "setHeapSnapshotNearHeapLimit", "queryObjects"],
  "node:inspector": ["open"],
};

export class Lock {
  readonly #job: Pick<Job, "root" | "trusted" | "unlocked" | "hasChaiPlugins">;
  readonly #write: Write;
  readonly #refused: Set<string> = new Set();
  /** A lock would slow these down, so they are compared after each test. */
  #watched: { owner: object; name: string; value: unknown }[] = [];

  constructor({ root, trusted, unlocked, hasChaiPlugins }: Job, write: Write) {
    this.#job = { root, trusted, unlocked, hasChaiPlugins };
    this.#write = write;
  }

  /** Whether the running code may make the change. If not, that is noted, and the code goes on without it. */
  #allows(what: string): boolean {
    const caller = callerIn(this.#job.root);
    if (caller === "node_modules" || (caller !== undefined && this.#job.trusted.includes(caller)))
      return true;
    if (!this.#refused.has(what)) this.#write({ type: "refusal", what, stack: new Error().stack ?? "" });
    this.#refused.add(what);
    return false;
  }

  /** An accessor, unlike a frozen property, still lets an object that inherits the member have one of its own. */
  member(owner: object, name: string | symbol, what: string): void {
    const property = getOwnPropertyDescriptor(owner, name);
    if (!property?.configurable || !("value" in property)) return;
    let value: unknown = property.value;
    const allows = (): boolean => this.#allows(what);
    defineProperty(owner, name, {
      configurable: false,
      // Many packages find built-ins through get-intrinsic, which calls a getter only if it has this mark.
      get: Object.assign(() => value, { originalValue: value }),
      set(this: object, next: unknown) {
        if (this !== owner)
          Reflect.defineProperty(this, name, {
            value: next,
            writable: true,
            enumerable: true,
            configurable: true,
          });
        else if (next === value || allows()) value = next;
      },
    });
  }

  methods(owner: object, what: string): void {
    for (const name of getOwnPropertyNames(owner)) {
      if (NEVER_LOCKED.includes(name) || this.#job.unlocked.includes(name)) continue;
      if (typeof getOwnPropertyDescriptor(owner, name)?.value === "function") this.member(owner, name, what);
    }
  }

  builtIns(realm: Realm): void {
    const watched: [object, string[]][] = [
      [realm.RegExp.prototype, ["test", "exec"]],
      [realm.Math, ["abs", "pow"]],
      [realm.Array.prototype, ["push", "pop"]],
    ];
    this.#watched = watched.flatMap(([owner, names]) =>
      names
        .filter((name) => !this.#job.unlocked.includes(name))
        .map((name) => ({ owner, name, value: Reflect.get(owner, name) as unknown })),
    );
    this.methods(realm.Date.prototype, "changing a built-in");
    for (const name of BUILT_INS) {
      const builtIn: object & { prototype?: object } = realm[name];
      this.methods(builtIn, "changing a built-in");
      if (builtIn.prototype) this.methods(builtIn.prototype, "changing a built-in");
      defineProperty(realm, name, { value: builtIn, writable: false, configurable: false });
    }
  }

  /** Whether code has replaced a method that is only watched. It is then put back. */
  hasChangedWatched(): boolean {
    const changed = this.#watched.filter(({ owner, name, value }) => Reflect.get(owner, name) !== value);
    for (const { owner, name, value } of changed) Reflect.set(owner, name, value);
    return changed.length > 0;
  }

  /** The part that every process needs once. */
  node(): void {
    this.builtIns(globalThis);
    for (const owner of [assert, assert.strict]) this.methods(owner, "changing an assertion");
    const require = createRequire(import.meta.url);
    const refuse = (): never => {
      throw new Error("The memory of the process that runs the tests cannot be inspected.");
    };
    for (const [module, names] of Object.entries(MEMORY_READERS))
      for (const name of names) Reflect.set(require(module) as object, name, refuse);
    Object.assign((require("node:inspector") as { Session: new () => object }).Session.prototype as object, {
      connect: refuse,
      connectToMainThread: refuse,
    });
    syncBuiltinESMExports();
  }

  /** The state that the `expect` of Jest and of Vitest keep under a symbol. */
  expectState(realm: Realm): void {
    const name = Symbol.for("$$jest-matchers-object");
    const state = Reflect.get(realm, name) as
      { matchers?: object; customEqualityTesters?: unknown[] } | undefined;
    if (!state) return;
    if (state.matchers) this.methods(state.matchers, "changing a matcher");
    if (state.customEqualityTesters) {
      state.customEqualityTesters = new Proxy(state.customEqualityTesters, {
        defineProperty: (testers, key, property) =>
          (typeof key === "string" && !this.#allows("adding an equality tester")) ||
          Reflect.defineProperty(testers, key, property),
      });
    }
    for (const key of ["matchers", "customEqualityTesters"]) this.member(state, key, "changing a matcher");
  }

  chai({ Assertion, assert: asserts }: { Assertion: { prototype: object }; assert?: object }): void {
    this.methods(Assertion.prototype, "changing a matcher");
    if (asserts) this.methods(asserts, "changing a matcher");
    // A plugin defines chai's getters anew, such as `true` and `include`.
    if (this.#job.hasChaiPlugins) return;
    for (const name of getOwnPropertyNames(Assertion.prototype))
      if (getOwnPropertyDescriptor(Assertion.prototype, name)?.get)
        defineProperty(Assertion.prototype, name, { configurable: false });
  }

  /** This is no accessor, because the global object of Jest 30 cannot take one that is fixed. */
  globalExpect(realm: Realm): void {
    const value: unknown = Reflect.get(realm, "expect");
    if (value && !this.#job.unlocked.includes("expect"))
      defineProperty(realm, "expect", { value, writable: false, configurable: false });
  }
}
Object.freeze(Lock.prototype);
