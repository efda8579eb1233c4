import { inspect, types } from "node:util";
import { shorten } from "../../../model/wording.js";
import type { Failure } from "../../../model/outcome.js";
import { refusalOf } from "../refusal.js";
import { traceOf, tidied } from "./stacks.js";

const LONGEST_MESSAGE = 1000;
const LONGEST_VALUE = 4000;

interface Thrown {
  name?: unknown;
  message?: unknown;
  stack?: unknown;
  code?: unknown;
  expected?: unknown;
  actual?: unknown;
  showDiff?: unknown;
  /** Present once Vitest has turned the values into text. */
  diff?: unknown;
  /** Present when a snapshot differs. */
  diffOptions?: unknown;
}

function asCode(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, LONGEST_VALUE));
  const options = { customInspect: false, depth: 4, maxStringLength: 500, breakLength: 72, compact: 8 };
  return tidied(inspect(value, options));
}

function comparedValues({
  name,
  expected,
  actual,
  showDiff,
  diff,
  diffOptions,
}: Thrown): Pick<Failure, "expected" | "actual"> {
  const isComparison = name === "AssertionError" || showDiff === true || diffOptions !== undefined;
  if (!isComparison || showDiff === false || (expected === undefined && actual === undefined)) return {};
  const pair = [expected, actual];
  const areTexts = pair.every((value) => typeof value === "string");
  const standAsTheyAre =
    areTexts && ((diff ?? diffOptions) !== undefined || pair.some((text) => text.includes("\n")));
  const show = (value: unknown): string =>
    shorten(standAsTheyAre ? String(value) : asCode(value), LONGEST_VALUE);
  return { expected: show(expected), actual: show(actual) };
}

/** Vite turns the use of an import into `(0, __vite_ssr_import_0__.area)`. */
function withoutViteNames(message: string): string {
  return message
    .replace(/\(0 ?, __vi(?:te)?_\w+__\.([\w$]+)\)|__vi(?:te)?_\w+__\./g, "$1")
    .replace(" // Object.is equality", "");
}

/** Whether a matcher threw this. Those added with `expect.extend`, and snapshots, have errors of their own. */
export function isFailedAssertion(thrown: unknown): boolean {
  if (!types.isNativeError(thrown)) return false;
  try {
    return (
      thrown.name === "AssertionError" || "__vitest_error_context__" in thrown || "diffOptions" in thrown
    );
  } catch {
    return false;
  }
}

/** Anything can be thrown, also a value whose every property throws in turn. */
export function describeFailure(thrown: unknown): Failure {
  try {
    // Vitest throws a list of the failed `resolves` and `rejects` that a test did not await.
    if (Array.isArray(thrown) && types.isNativeError(thrown[0])) return describeFailure(thrown[0]);
    const error = Object(thrown) as Thrown;
    if (!types.isNativeError(thrown) && typeof error.message !== "string") {
      return { message: shorten(`${asCode(thrown)} was thrown`, LONGEST_MESSAGE), frames: [] };
    }
    const denial = error.code === "ERR_ACCESS_DENIED" ? { violation: refusalOf("using files") } : {};
    const isPlain = error.name === "AssertionError" || typeof error.name !== "string";
    const message = isPlain ? String(error.message) : `${String(error.name)}: ${String(error.message)}`;
    return {
      message: shorten(withoutViteNames(message), LONGEST_MESSAGE),
      ...comparedValues(error),
      ...denial,
      ...traceOf(error.stack),
    };
  } catch {
    return { message: "Something was thrown that cannot be shown", frames: [] };
  }
}
