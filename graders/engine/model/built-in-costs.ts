// What the built-ins cost that go through many elements. Each element or character is one unit, like a turn of a loop.

export interface Call {
  self: unknown;
  values: readonly unknown[];
  result: unknown;
  /** The size of `self` before the call. */
  size: number;
}

type Cost = (call: Call) => number;

const { keys, values: valuesOf } = Object;

/** The elements of an array, string, set or map. Anything else has none. */
export function sizeOf(value: unknown): number {
  if (typeof value === "string") return value.length;
  if (typeof value !== "object" || value === null) return 0;
  const { length, size } = value as { length?: unknown; size?: unknown };
  const found = length ?? size;
  return typeof found === "number" && found > 0 ? found : 0;
}

export function keysIn(value: unknown): number {
  return typeof value === "object" && value !== null ? keys(value).length : 0;
}

function deepSize(root: unknown): number {
  const reached = new Set<unknown>([root]);
  let size = 0;
  for (const value of reached) {
    if (typeof value !== "object" || value === null) continue;
    const parts: unknown[] = Symbol.iterator in value ? [...(value as Iterable<unknown>)] : valuesOf(value);
    size += parts.length;
    for (const part of parts) if (typeof part === "object") reached.add(part);
  }
  return size;
}

/** An index as the array methods read it. */
function indexIn(size: number, index: unknown, usual: number = 0): number {
  if (typeof index !== "number") return usual;
  return index < 0 ? Math.max(0, size + index) : Math.min(size, index || 0);
}

const whole: Cost = ({ size }) => size;
const made: Cost = ({ result }) => sizeOf(result);
/** Cutting and joining strings copies no characters. */
const madeUnlessText: Cost = ({ result }) => (typeof result === "string" ? 0 : sizeOf(result));
const first: Cost = ({ values }) => sizeOf(values[0]);
const smaller: Cost = ({ size, values }) => Math.min(size, sizeOf(values[0]));
/** Whatever the order was, so that a reference which sorts sorted input does not make a merge sort look slow. */
const sorting: Cost = ({ size }) => size * Math.log2(size + 1);

function searched(found: number, { size, values }: Call): number {
  return (found < 0 ? size : found + 1) - indexIn(size, values[1]);
}

/** A pattern that can match in only one place reads no further than its match. */
function matched(pattern: unknown, text: unknown, result: unknown): number {
  const { source = "", sticky, multiline, global, lastIndex = 0 } = Object(pattern) as Partial<RegExp>;
  const match = Array.isArray(result) && "index" in result ? (result as RegExpExecArray) : undefined;
  const isAnchored = sticky || (source.startsWith("^") && !multiline);
  // With `g`, each search goes on where the last one ended.
  if (match) return sizeOf(match[0]) + (isAnchored || global ? 0 : match.index);
  if (isAnchored) return result && /(?<!\\)\$$/.test(source) ? sizeOf(text) : 0;
  return result === true && global && lastIndex > 0 ? 0 : sizeOf(text);
}

function each(names: string, cost: Cost): [string, Cost][] {
  return names.split(" ").map((name) => [name, cost]);
}

/** They may stop early, so their cost is the number of times that they call back. */
export const STOPS_EARLY: readonly string[] = "some every find findIndex findLast findLastIndex".split(" ");

/** All their work is calling back, so a function of the source that is written in the call counts it already. */
export const CALLS_BACK: readonly string[] = [
  ...STOPS_EARLY,
  ..."forEach map filter reduce reduceRight".split(" "),
];

/** By the function's name. What its callback counts is part of this cost, and does not come on top. */
export const COSTS: ReadonlyMap<string, Cost> = new Map<string, Cost>([
  ...each(CALLS_BACK.join(" "), whole),
  ...each("shift unshift reverse toReversed with toSpliced copyWithin join isSubsetOf difference", whole),
  ...each("split replace replaceAll matchAll toLowerCase toUpperCase normalize", whole),
  ...each("toLocaleLowerCase toLocaleUpperCase", whole),
  ...each("from toArray keys values entries getOwnPropertyNames ownKeys stringify repeat", made),
  ...each("union symmetricDifference", made),
  ...each("slice concat", madeUnlessText),
  ...each("sort toSorted", sorting),
  ...each("parse groupBy isSupersetOf", first),
  ...each("intersection isDisjointFrom", smaller),
  ...each("flat flatMap", ({ size, result }) => size + sizeOf(result)),
  ...each("test exec", ({ self, values, result }) => matched(self, values[0], result)),
  [
    "match",
    ({ self, values, result, size }) =>
      Array.isArray(result) && !("index" in result) ? size : matched(values[0], self, result),
  ],
  ["search", ({ size, result }) => (Number(result) < 0 ? size : Number(result) + 1)],
  ["toString", ({ self, size }) => (Array.isArray(self) ? size : 0)],
  ["indexOf", (call) => searched(Number(call.result), call)],
  ["lastIndexOf", ({ size, values, result }) => indexIn(size, values[1], size) - Number(result)],
  [
    "includes",
    (call) => {
      const found = call.result
        ? (call.self as unknown[]).indexOf?.(call.values[0], call.values[1] as number)
        : -1;
      return searched(found ?? -1, call);
    },
  ],
  [
    "splice",
    ({ size, values, result }) => {
      const added = Math.max(0, values.length - 2);
      return added + (added === sizeOf(result) ? 0 : size - indexIn(size, values[0]));
    },
  ],
  ["fill", ({ size, values }) => indexIn(size, values[2], size) - indexIn(size, values[1])],
  ["fromEntries", ({ values, result }) => sizeOf(values[0]) || keysIn(result)],
  ["assign", ({ values }) => values.slice(1).reduce((sum: number, source) => sum + keysIn(source), 0)],
  ["structuredClone", ({ result }) => deepSize(result)],
]);
