// Records the calls that tests make into the reference. Tests get proxies, and the reference gets its own objects.
import { ITERATOR, usedBy, type Handle, type Reading, type Step } from "../../../model/trace.js";
import type { Callable } from "../context/runtime.js";
import { recordedCallback } from "./callbacks.js";
import { encode, isCollection, isInstance, isObject, mapped, Unwritable } from "./values.js";

const MOST_STEPS = 2500;
const MOST_READINGS = 4;
const DEEPEST_COLLECTION = 6;
const MUTATORS = /^(push|pop|shift|unshift|splice|sort|reverse|fill|add|set|delete|clear)$/;

interface Origin {
  real: object;
  /** Records the steps that lead to the object, if it lies in a collection. Throws `Unwritable` if there are none. */
  handle: () => Handle;
  /** The step that gave the collection in which it lies. */
  holder?: Step;
}

function once<Result>(make: () => Result): () => Result {
  let made: Result | undefined;
  return () => (made ??= make());
}

export class Recorder {
  /** The steps of the whole test file, since a test may use objects that were made before it began. */
  readonly #steps: Step[] = [];
  readonly #origins: WeakMap<object, Origin> = new WeakMap();
  readonly #proxies: WeakMap<object, object> = new WeakMap();
  #start: number = 0;
  /** After a step that cannot be written down, the later ones would not replay as they ran. */
  #isBroken: boolean = false;

  constructor(
    /** Reads of other properties come from the matchers, which look at private state too. */
    private readonly publicNames: ReadonlySet<string>,
    private readonly assertionsSoFar: () => number,
  ) {}

  exported(name: string, value: unknown): unknown {
    return isObject(value) && isInstance(value)
      ? this.#watch({ real: value, handle: () => ({ export: name }) })
      : value;
  }

  beginTest(): void {
    this.#start = this.#steps.length;
    this.#isBroken = false;
  }

  /** The test's steps, after the earlier ones that concern the same objects. */
  endTest(): Step[] {
    const own = this.#steps.slice(this.#start);
    const concerned = new Set(own.flatMap(usedBy).filter((id) => id < this.#start));
    const earlier = new Set<Step>();
    for (let before = -1; concerned.size > 0 && earlier.size > before;) {
      before = earlier.size;
      for (const step of this.#steps.slice(0, this.#start)) {
        const ids = [step.id, ...usedBy(step)];
        if (!ids.some((id) => concerned.has(id))) continue;
        earlier.add(step);
        for (const id of ids) concerned.add(id);
      }
      if (earlier.size > MOST_STEPS) return [];
    }
    this.beginTest();
    return [...[...earlier].sort((a, b) => a.id - b.id).map((step) => ({ ...step, mark: 0 })), ...own];
  }

  /** Puts a function that records its results in place of each callback among `values`. */
  #record(action: Step["action"], on: Origin, key: string | undefined, values: unknown[]): Step | undefined {
    this.#isBroken ||= this.#steps.length - this.#start >= MOST_STEPS;
    if (this.#isBroken) return undefined;
    try {
      const target = on.handle();
      const args = values.map((value, index) => {
        if (typeof value !== "function" || this.#origins.has(value))
          return encode(value, (part) => this.#origins.get(part)?.handle());
        const { callback, listening } = recordedCallback(value as Callable);
        values[index] = listening;
        return callback;
      });
      const step = { id: this.#steps.length, action, on: target, key, args, mark: this.assertionsSoFar() };
      this.#steps.push(step);
      return step;
    } catch (error) {
      if (!(error instanceof Unwritable)) throw error;
      this.#isBroken = true;
      return undefined;
    }
  }

  /** A collection that holds no proxy is passed as it is, so that the test sees what the call does to it. */
  #real(value: unknown, depth: number = 0): unknown {
    if (!isObject(value)) return value;
    const real = this.#origins.get(value)?.real;
    if (real || !isCollection(value) || depth > DEEPEST_COLLECTION) return real ?? value;
    let holdsProxy = false;
    const copy = mapped(value, (part) => {
      const realPart = this.#real(part, depth + 1);
      holdsProxy ||= !Object.is(realPart, part);
      return realPart;
    });
    return holdsProxy ? copy : value;
  }

  #run(step: Step | undefined, values: unknown[], act: (values: unknown[]) => unknown): unknown {
    const rethrow = (error: unknown): never => {
      if (step) step.throws = true;
      throw error;
    };
    const watched = (result: unknown): unknown =>
      step ? this.#watchValue(result, () => ({ ref: step.id }), step, 0) : result;
    try {
      const result = act(values.map((value) => this.#real(value)));
      if (!(result instanceof Promise)) return watched(result);
      if (step) step.awaits = true;
      return result.then(watched, rethrow);
    } catch (error) {
      return rethrow(error);
    }
  }

  /** A set has no order, so to read its third element would be no step that another solution can repeat. */
  #use(origin: Origin, key: string, values: unknown[] | undefined, act: Callable): unknown {
    const { holder } = origin;
    const action = values ? "call" : "get";
    if (!holder || values?.some(isObject))
      return this.#run(this.#record(action, origin, key, values ?? []), values ?? [], (real) => act(...real));
    const result = act(...(values ?? []));
    if (result === undefined || isObject(result))
      return this.#run(this.#record(action, origin, key, values ?? []), [], () => result);
    const reading: Reading = { key, args: values?.map((value) => encode(value, () => undefined)) };
    const readings = (holder.readings ??= []);
    const isNew = !readings.some((known) => JSON.stringify(known) === JSON.stringify(reading));
    if (isNew && readings.length < MOST_READINGS) readings.push(reading);
    return result;
  }

  #watchValue(value: unknown, handle: () => Handle, step: Step, depth: number): unknown {
    if (!isObject(value) || value instanceof Error || depth > DEEPEST_COLLECTION) return value;
    const origin = { real: value, handle, holder: depth > 0 ? step : undefined };
    if (isInstance(value)) return this.#proxies.get(value) ?? this.#watch(origin);
    if (!isCollection(value)) return value;
    const action = value instanceof Set || value instanceof Map ? "pick" : "get";
    const handleOf = (key: string) => (): Handle => {
      const taking = this.#record(action, origin, key, []);
      if (!taking) throw new Unwritable();
      return { ref: taking.id };
    };
    const copy = mapped(value, (part, key) =>
      isObject(part) ? this.#watchValue(part, once(handleOf(key)), step, depth + 1) : part,
    );
    return this.#watchCollection(copy, origin);
  }

  /** A test may change a collection that it was given, to see whether the code kept it. */
  #watchCollection(copy: object, origin: Origin): object {
    const isKeyed = copy instanceof Set || copy instanceof Map;
    const proxy = new Proxy(copy, {
      get: (_copy, key): unknown => {
        const method: unknown = Reflect.get(copy, key);
        if (typeof method !== "function" || key === "constructor") return method;
        if (typeof key !== "string" || !MUTATORS.test(key)) return isKeyed ? method.bind(copy) : method;
        return (...values: unknown[]): unknown => {
          // To sort a result by a function is a way of comparing it, and nothing that an example could repeat.
          if (values.some((value) => typeof value === "function")) return method.apply(copy, values);
          this.#record("call", origin, key, values);
          if (!Object.isFrozen(origin.real)) method.apply(origin.real, this.#real(values));
          return method.apply(copy, values);
        };
      },
      set: (_copy, key, value) => this.#assign(origin, key, value) && Reflect.set(copy, key, value),
    });
    this.#origins.set(proxy, origin);
    return proxy;
  }

  #assign(origin: Origin, key: string | symbol, value: unknown): boolean {
    const values = [value];
    if (typeof key === "string") this.#record("set", origin, key, values);
    return Reflect.set(origin.real, key, this.#real(values[0]));
  }

  #watch(origin: Origin): object {
    const { real } = origin;
    const proxy = new Proxy(real, {
      construct: (_real, values: unknown[], subclass): object =>
        this.#run(this.#record("new", origin, undefined, values), values, (args) =>
          Reflect.construct(real as Callable, args, this.#real(subclass) as Callable),
        ) as object,
      apply: (_real, self, values: unknown[]) =>
        this.#run(this.#record("call", origin, undefined, values), values, (args) =>
          Reflect.apply(real as Callable, this.#real(self), args),
        ),
      get: (_real, key): unknown => {
        const value: unknown = Reflect.get(real, key);
        const name = key === Symbol.iterator ? ITERATOR : key;
        if (typeof name !== "string" || name === "constructor") return value;
        if (typeof value !== "function")
          return this.publicNames.has(name) ? this.#use(origin, name, undefined, () => value) : value;
        if (value === Reflect.get(Function.prototype, name)) return value;
        return (...values: unknown[]) => this.#use(origin, name, values, (value as Callable).bind(real));
      },
      set: (_real, key, value) => this.#assign(origin, key, value),
      // A test's subclass defines its fields in this way.
      defineProperty: (_real, key, { value }) => this.#assign(origin, key, value),
    });
    this.#origins.set(proxy, origin);
    this.#proxies.set(real, proxy);
    return proxy;
  }
}
