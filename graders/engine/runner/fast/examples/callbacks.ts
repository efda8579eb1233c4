// A function that a test passes is replayed from its recorded results, since no code can be made from a string here.
import type { Callback, Value } from "../../../model/trace.js";
import { runtime, type Callable } from "../context/runtime.js";
import { LANGUAGE_GLOBALS } from "../globals.js";
import { decode, encode, Unwritable } from "./values.js";

const MOST_RESULTS = 200;
const LONGEST_CODE = 120;
const ARROW = /^\(?([\w$, ]*)\)? => ([^{\n].*)$/;
const NO_NAMES = /"[^"\\]*"|'[^'\\]*'|\.[A-Za-z_$][\w$]*|\b\d[\w.]*/g;
const ALWAYS_KNOWN = [...LANGUAGE_GLOBALS, "Math", "true", "false", "null", "typeof", "instanceof", "new"];

export function isCallback(value: Value): value is Callback {
  return typeof value === "object" && value !== null && "callback" in value;
}

/** Undefined for arguments that are no plain data. Those beyond the parameters make no difference. */
function keyOf({ parameters }: Callback, values: unknown[]): string | undefined {
  try {
    return JSON.stringify(encode(values.slice(0, parameters), () => undefined));
  } catch {
    return undefined;
  }
}

/** Takes only a short arrow function that uses nothing but its parameters and the language. Throws `Unwritable`. */
export function recordedCallback(real: Callable): { callback: Callback; listening: Callable } {
  const code = runtime.codeOf(real);
  const [, parameters, body] = (code.length <= LONGEST_CODE && ARROW.exec(code)) || [];
  const known = [...(parameters?.split(/, */) ?? []), ...ALWAYS_KNOWN];
  const names = body?.replace(NO_NAMES, "").match(/[A-Za-z_$][\w$]*/g) ?? [];
  if (body === undefined || !names.every((name) => known.includes(name))) throw new Unwritable();
  const callback: Callback = { callback: code, parameters: real.length, results: {} };
  const listening: Callable = (...values) => {
    const key = keyOf(callback, values);
    const result = real(...values);
    const isPure = key !== undefined && key === keyOf(callback, values);
    if (
      isPure &&
      Object.keys(callback.results).length < MOST_RESULTS &&
      keyOf({ ...callback, parameters: 1 }, [result])
    )
      callback.results[key] = encode(result, () => undefined);
    return result;
  };
  return { callback, listening };
}

export function replayedCallback(callback: Callback, onUnknown: () => void): Callable {
  return (...values) => {
    const result = callback.results[keyOf(callback, values) ?? ""];
    return result === undefined ? onUnknown() : decode(result, () => undefined);
  };
}
