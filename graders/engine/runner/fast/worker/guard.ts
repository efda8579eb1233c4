import type { SourceLocation } from "../../../model/item.js";
import { LANGUAGE_GLOBALS, FRESH_GLOBALS } from "../globals.js";
import type { Violation, Failure } from "../../../model/outcome.js";
import { refusalOf } from "../refusal.js";
import { describeFailure } from "./failure.js";
import type { Realm } from "./harden.js";
import type { Meter } from "./meter.js";
import { withViolation } from "./stacks.js";

export interface Label {
  text: string;
  location: SourceLocation;
}

const PROXY_TRAPS = Object.getOwnPropertyNames(Reflect);

/** The functions that compiled code calls. The files in `host/` insert those calls. */
export class Guard {
  /** The mutant that is switched on. */
  mutant: number | undefined;
  readonly reached: Set<number> = new Set();
  /** The source text of the name that a student's test or suite is about to get. */
  label: Label | undefined;
  sourceGlobals: Record<string, unknown> = {};
  readonly #forbidden: WeakSet<object> = new WeakSet();
  #globalObjects: Partial<Record<"source" | "test", object>> = {};

  constructor(
    private readonly realm: Realm,
    readonly meter: Meter,
    private readonly onRefusal: (failure: Failure) => void,
  ) {}

  beginFile(mutant: number | undefined, sourceGlobals: Record<string, unknown>): void {
    this.mutant = mutant;
    this.reached.clear();
    this.label = undefined;
    this.sourceGlobals = sourceGlobals;
    this.#globalObjects = {};
  }

  isOn(mutant: number): boolean {
    this.reached.add(mutant);
    return mutant === this.mutant;
  }

  named<Name>(label: Label, name: Name): Name {
    this.label = label;
    return name;
  }

  violation(violation: Violation): never {
    const error = withViolation(new this.realm.Error(violation.message), violation);
    if (violation.kind === "refused") this.onRefusal(describeFailure(error));
    throw error;
  }

  refuse(what: string): never {
    return this.violation(refusalOf(what));
  }

  /** Stands in for a global that is not allowed, and refuses any use. */
  forbidden(name: string): object {
    const refuse = (): never => this.refuse(name);
    const standIn = new Proxy(function () {}, Object.fromEntries(PROXY_TRAPS.map((trap) => [trap, refuse])));
    this.#forbidden.add(standIn);
    return standIn;
  }

  unlessForbidden(value: unknown, answer: unknown): unknown {
    return this.#forbidden.has(value as object) ? answer : value;
  }

  /** For what may be a built-in that is about to get a property. The language's own error would not say why that fails. */
  changing(target: unknown, name: string): unknown {
    if (!Object.isFrozen(target)) return target;
    const advice =
      "Built-ins cannot be changed here. Write a function of your own that takes the value as a parameter.";
    return this.violation(refusalOf(`changing ${name}`, advice));
  }

  /** The `globalThis` of students' files: the allowed globals and nothing else. */
  globalObject(role: "source" | "test"): object {
    return (this.#globalObjects[role] ??= this.#newGlobalObject(role));
  }

  #newGlobalObject(role: "source" | "test"): object {
    const { realm } = this;
    const globals: Record<string, unknown> = {};
    for (const name of LANGUAGE_GLOBALS) globals[name] = Reflect.get(realm, name);
    if (role === "source") return Object.assign(globals, this.sourceGlobals);
    for (const name of FRESH_GLOBALS) globals[name] = realm[name];
    // A spy that a test puts on its `globalThis` must reach the code under test.
    const isShared = (key: string | symbol): boolean => FRESH_GLOBALS.some((name) => name === key);
    return new Proxy(globals, {
      get: (target, key): unknown => Reflect.get(isShared(key) ? realm : target, key),
      defineProperty: (target, key, property) => {
        if (isShared(key) && "value" in property) Reflect.set(realm, key, property.value);
        return Reflect.defineProperty(target, key, property);
      },
    });
  }
}
