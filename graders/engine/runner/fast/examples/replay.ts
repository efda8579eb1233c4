// Runs recorded steps on one solution, and answers questions about what they did.
import {
  ITERATOR,
  type Answer,
  type Handle,
  type Question,
  type Reading,
  type Recording,
  type Step,
  type Value,
} from "../../../model/trace.js";
import { shorten } from "../../../model/wording.js";
import { member, runtime, type Callable } from "../context/runtime.js";
import { isCallback, replayedCallback } from "./callbacks.js";
import type { Modules } from "./modules.js";
import { decode, encode, isInstance, isObject, typeOf } from "./values.js";

const LONGEST_OUTPUT = 5000;
const LONGEST_ERROR = 200;
/** A promise that takes longer counts as never settled. */
export const LONGEST_WAIT_MILLISECONDS = 50;
const PLACEHOLDER = /%[sdifoOjc]/;

/** What one step did. */
export interface Effect {
  step: Step;
  target: unknown;
  args: unknown[];
  value?: unknown;
  thrown?: string;
  log: string;
  error: string;
  /** It printed with placeholders, which an example does not fill in. */
  isFormatted?: boolean;
  /** It drew a random number, so another correct solution need not do the same. */
  isRandom?: boolean;
  /** What it does is not known: its promise did not settle, or it asked a callback something that was not recorded. */
  isUnsure?: boolean;
}

let current: Effect | undefined;

/** Hears what steps print, exactly as a written example does. The globals are new after each `runtime.reset`. */
export function listen(): void {
  for (const stream of ["log", "error"] as const) {
    console[stream] = (...words: unknown[]): void => {
      if (!current || current[stream].length > LONGEST_OUTPUT) return;
      current[stream] += `${words.join(" ")}\n`;
      const [first] = words;
      if (stream === "log" && words.length > 1 && typeof first === "string" && PLACEHOLDER.test(first))
        current.isFormatted = true;
    };
  }
  const random = Math.random.bind(Math);
  Math.random = (): number => {
    if (current) current.isRandom = true;
    return random();
  };
}

function describeThrown(thrown: unknown): string {
  return shorten(runtime.describeFailure(thrown).message, LONGEST_ERROR);
}

function act({ step: { action, key }, target, args }: Effect): unknown {
  if (action === "new") return Reflect.construct(target as Callable, args);
  if (key === undefined) return (target as Callable)(...args);
  if (action === "pick") return [...(target as Set<unknown>).values()][Number(key)];
  const holder = target as Record<string | symbol, unknown>;
  if (action === "set") return void (holder[key] = args[0]);
  if (action === "get") return holder[key];
  return (holder[key === ITERATOR ? Symbol.iterator : key] as Callable)(...args);
}

function read(element: object, { key, args }: Reading): unknown {
  if (!args) return Reflect.get(element, key);
  return member(element, key).call(element, ...args.map((value) => decode(value, () => undefined)));
}

/** Compares as the default `sort` does, which a written example uses. */
function listed(collection: unknown, readings: readonly Reading[], isSorted: boolean): unknown[] {
  const list = [...(collection as Iterable<object>)].map((element) => {
    const values = readings.map((reading) => read(element, reading));
    return values.length === 1 ? values[0] : values;
  });
  return isSorted ? list.sort() : list;
}

export class Replay {
  /** The value of each step so far, by its id. */
  readonly values: Map<number, unknown> = new Map();
  readonly #firstIds: WeakMap<object, number> = new WeakMap();
  readonly #resolve = (handle: Handle): unknown => {
    if ("ref" in handle) return this.values.get(handle.ref);
    const [file = "", name = ""] = this.exports[handle.export] ?? [];
    return this.modules[file]?.[name];
  };

  constructor(
    private readonly modules: Modules,
    private readonly exports: Recording["exports"],
  ) {}

  /** If the step `awaits`, call `settle` next. */
  run(step: Step): Effect {
    const onUnknown = (): void => void (effect.isUnsure = true);
    const args = step.args.map((value) =>
      isCallback(value) ? replayedCallback(value, onUnknown) : decode(value, this.#resolve),
    );
    const effect: Effect = (current = { step, target: this.#resolve(step.on), args, log: "", error: "" });
    try {
      this.#keep(effect, act(effect));
    } catch (thrown) {
      effect.thrown = describeThrown(thrown);
    }
    current = undefined;
    return effect;
  }

  async settle(effect: Effect): Promise<void> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const giveUp = new Promise<void>((resolve) => {
      timer = setTimeout(() => resolve(void (effect.isUnsure = true)), LONGEST_WAIT_MILLISECONDS);
    });
    current = effect;
    try {
      this.#keep(effect, await Promise.race([effect.value, giveUp]));
    } catch (thrown) {
      effect.thrown = describeThrown(thrown);
    }
    current = undefined;
    clearTimeout(timer);
  }

  /** The earlier step that gave this very object, if there is one. */
  earlierSource({ step, value }: Effect): number | undefined {
    const id = isObject(value) ? this.#firstIds.get(value) : undefined;
    return id === step.id ? undefined : id;
  }

  /** Undefined if the answer cannot be written down. */
  answer(effect: Effect, question: Question): Answer | undefined {
    if (effect.thrown !== undefined) return { thrown: effect.thrown };
    let subject: unknown;
    try {
      subject = this.#subject(effect, question);
    } catch (thrown) {
      return { thrown: describeThrown(thrown) };
    }
    try {
      const opaque = (part: object): Value | undefined =>
        isInstance(part) ? { instance: typeOf(part) ?? "Object" } : undefined;
      return { value: encode(subject, opaque) };
    } catch {
      return undefined;
    }
  }

  #subject({ step, value, args, log, error }: Effect, question: Question): unknown {
    switch (question.about) {
      case "value":
        return step.readings ? listed(value, step.readings, question.sorted === true) : value;
      case "identity":
        return value === this.values.get(question.ref);
      case "argument":
        return args[question.index];
      case "log":
        return log;
      case "error":
        return error.trim() !== "";
    }
  }

  #keep(effect: Effect, value: unknown): void {
    effect.value = value;
    this.values.set(effect.step.id, value);
    if (isObject(value) && !this.#firstIds.has(value)) this.#firstIds.set(value, effect.step.id);
  }
}
