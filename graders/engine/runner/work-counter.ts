// The object that counted source calls. `analysis/count-work.ts` writes those calls.
import { ANY_WORK, type WorkDone } from "../model/work.js";
import { COSTS, keysIn, sizeOf, STOPS_EARLY } from "../model/built-in-costs.js";

type Callable = (this: unknown, ...values: unknown[]) => unknown;

export interface WorkProbe {
  /** A turn of a loop, or a call of a function. */
  step(site: number): void;
  /** For a value whose elements are all about to be copied. It gives the same elements. */
  elements(site: number, value: unknown): unknown;
  properties(site: number, value: unknown): unknown;
  /** For a function that is about to be called. If it is a built-in with a cost, it gives one that counts. */
  callee(site: number, value: unknown): unknown;
  /** The same for the holder of a method, whose name is left out if it is computed. */
  holder(site: number, value: unknown, name?: string): unknown;
}

const MOST_SITES = 2 ** 16;
/** Under a limit, a built-in that handles no more than a word or a pair is one step, as `charAt` or `push` would be. */
const SHORT = 32;

// Student code may replace built-ins later.
const { apply, get } = Reflect;
const textOf = get(Function.prototype, "toString") as Callable;

export class WorkCounter {
  readonly probe: WorkProbe;
  readonly #bySite: Float64Array = new Float64Array(MOST_SITES);
  readonly #builtIns: WeakMap<object, string | undefined> = new WeakMap();
  readonly #most: number;
  readonly #Error: ErrorConstructor;
  readonly #onWork: (() => void) | undefined;
  #hasUnread: boolean = false;
  #units: number = 0;
  #busiest: number | undefined;

  /** `onWork` is called at the first work after each `read`. */
  constructor(most: number, errorOfRealm: ErrorConstructor = Error, onWork?: () => void) {
    [this.#most, this.#Error, this.#onWork] = [most, errorOfRealm, onWork];
    this.probe = Object.freeze<WorkProbe>({
      step: (site) => this.#add(site, 1),
      elements: (site, value) => {
        const isIterator = typeof (value as Partial<Iterator<unknown>> | undefined)?.next === "function";
        const all =
          isIterator && Symbol.iterator in (value as object) ? [...(value as Iterable<unknown>)] : value;
        this.#addHidden(site, sizeOf(all));
        return all;
      },
      properties: (site, value) => (this.#addHidden(site, keysIn(value)), value),
      callee: (site, value) => this.#counting(site, value) ?? value,
      holder: (site, value, name) => this.#holder(site, value, name),
    });
  }

  read(): WorkDone {
    this.#hasUnread = false;
    return { units: this.#units, site: this.#busiest };
  }

  /** Past the limit it throws at every step, so catching the error gains nothing. */
  #add(site: number, units: number): void {
    if (!this.#hasUnread) {
      this.#hasUnread = true;
      this.#onWork?.();
    }
    (this.#bySite[site] as number) += units;
    if ((this.#units += units) <= this.#most) return;
    this.#busiest ??= this.#bySite.reduce(
      (best, each, index, all) => (each > (all[best] ?? 0) ? index : best),
      0,
    );
    throw new this.#Error("Stopped: the code did too much work");
  }

  #addHidden(site: number, units: number, alreadyCounted: number = 0): void {
    const rest = Math.ceil(this.#most < ANY_WORK && units <= SHORT ? 1 : units) - alreadyCounted;
    if (rest > 0) this.#add(site, rest);
  }

  #holder(site: number, holder: unknown, name: string | undefined): unknown {
    if (holder === null || holder === undefined) return holder;
    const members = holder as Record<PropertyKey, unknown>;
    if (name === undefined) {
      const member = (_target: object, key: PropertyKey): unknown => {
        const found = members[key];
        return (
          this.#counting(site, found, holder) ??
          (typeof found === "function" ? (found as Callable).bind(holder) : found)
        );
      };
      return new Proxy({}, { get: member });
    }
    if (name === "apply" && members[Symbol.toStringTag] === "Reflect")
      return {
        apply: (callee: Callable, self: unknown, list: unknown[]): unknown =>
          apply(this.#counting(site, callee) ?? callee, self, list),
      };
    if (name === "call" || name === "apply" || name === "bind") {
      const callee = this.#counting(site, holder) ?? holder;
      if (name !== "apply" || typeof callee !== "function") return callee;
      return {
        apply: (self: unknown, list: unknown) => (
          this.#addHidden(site, sizeOf(list)),
          callee.apply(self, list) as unknown
        ),
      };
    }
    const counting = this.#counting(site, members[name], holder);
    return counting ? { [name]: counting } : holder;
  }

  /** The name of a built-in that has a cost. A function of the source counts its own steps, whatever it is called. */
  #builtInName(value: unknown): string | undefined {
    if (typeof value !== "function") return undefined;
    if (!this.#builtIns.has(value)) {
      const isNative = (apply(textOf, value, []) as string).endsWith("{ [native code] }");
      const isKnown = COSTS.has(value.name) && (isNative || value.name === "structuredClone");
      this.#builtIns.set(value, isKnown ? value.name : undefined);
    }
    return this.#builtIns.get(value);
  }

  #counting(site: number, builtIn: unknown, holder?: unknown): Callable | undefined {
    const name = this.#builtInName(builtIn);
    const cost = name === undefined ? undefined : COSTS.get(name);
    if (!cost) return undefined;
    const run = (self: unknown, values: unknown[]): unknown => {
      const [size, before, [callback]] = [sizeOf(self), this.#units, values];
      let calls: number | undefined;
      if (STOPS_EARLY.includes(name as string) && typeof callback === "function") {
        calls = 0;
        values[0] = function (this: unknown, ...given: unknown[]): unknown {
          (calls as number)++;
          return apply(callback as Callable, this, given);
        };
      }
      const result: unknown = apply(builtIn as Callable, self, values);
      this.#addHidden(site, calls ?? cost({ self, values, result, size }), this.#units - before);
      return result;
    };
    return function (...values) {
      return run(holder ?? this, values);
    };
  }
}
