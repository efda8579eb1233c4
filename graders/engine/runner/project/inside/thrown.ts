import { inspect, stripVTControlCharacters, types } from "node:util";
import type { Thrown } from "../protocol.js";

const LONGEST_TEXT = 4000;

interface Values {
  expected?: unknown;
  actual?: unknown;
}

interface ErrorLike extends Values {
  name?: unknown;
  message?: unknown;
  stack?: unknown;
  showDiff?: unknown;
  /** Present once Vitest has turned the values into text. */
  diff?: unknown;
  diffOptions?: unknown;
  /** Where Jest keeps the values. */
  matcherResult?: Values & { pass?: unknown };
}

function plain(text: unknown): string {
  return stripVTControlCharacters(String(text).slice(0, LONGEST_TEXT));
}

function asCode(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, LONGEST_TEXT));
  const options = { customInspect: false, depth: 4, maxStringLength: 500, breakLength: 72, compact: 8 };
  return plain(inspect(value, options));
}

function valuesOf(error: ErrorLike): Pick<Thrown, "expected" | "actual"> {
  const { expected, actual } = error.matcherResult ?? error;
  if (error.showDiff === false || error.matcherResult?.pass === true) return {};
  // Vitest 1 turns the values into text even where there are none.
  if ([expected, actual].every((each) => each === undefined || each === "undefined")) return {};
  const areTexts = typeof expected === "string" && typeof actual === "string";
  const standAsTheyAre =
    areTexts && ((error.diff ?? error.diffOptions) !== undefined || (expected + actual).includes("\n"));
  const show = standAsTheyAre ? plain : asCode;
  return { expected: show(expected), actual: show(actual) };
}

/** Anything can be thrown, also a value whose every property throws in turn. */
export function describeThrown(thrown: unknown): Thrown {
  try {
    if (Array.isArray(thrown) && types.isNativeError(thrown[0])) return describeThrown(thrown[0]);
    const error = Object(thrown) as ErrorLike;
    if (typeof error.message !== "string") return { message: `${asCode(thrown)} was thrown` };
    const { name, message, stack, matcherResult } = error;
    const isPlain = typeof name !== "string" || name === "AssertionError" || matcherResult !== undefined;
    return {
      message: plain(isPlain ? message : `${name}: ${message}`),
      // A long message would push the frames out.
      stack: typeof stack === "string" ? plain(stack.replace(message, "")) : undefined,
      ...valuesOf(error),
    };
  } catch {
    return { message: "Something was thrown that cannot be shown" };
  }
}
