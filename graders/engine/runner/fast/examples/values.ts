// Turns the values of running code into JSON, and back.
import type { Handle, Value } from "../../../model/trace.js";

const MOST_PARTS = 2000;
const LONGEST_TEXT = 5000;
const CODES: Record<string, unknown> = { undefined, NaN, Infinity, "-Infinity": -Infinity };

/** The value is too large, or is of a kind that no example could hold. */
export class Unwritable extends Error {}

export function isObject(value: unknown): value is object {
  return typeof value === "function" || (typeof value === "object" && value !== null);
}

/** An object with methods is no plain data, even if a literal made it. */
function isPlainObject(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  const isLiteral = prototype === Object.prototype || prototype === null;
  return isLiteral && !Object.values(value).some((part) => typeof part === "function");
}

export function isCollection(value: unknown): boolean {
  return (
    isObject(value) &&
    (Array.isArray(value) || value instanceof Set || value instanceof Map || isPlainObject(value))
  );
}

/** Whether it can be known only through its members. */
export function isInstance(value: unknown): boolean {
  return !(value instanceof Date || value instanceof RegExp) && isObject(value) && !isCollection(value);
}

export function typeOf(value: unknown): string | undefined {
  const name: unknown = isObject(value) ? value.constructor?.name : undefined;
  return typeof name === "string" && /^[\w$]{1,60}$/.test(name) ? name : undefined;
}

/** A copy of a collection, with `change` applied to each element. */
export function mapped(collection: object, change: (part: unknown, key: string) => unknown): object {
  const each = (part: unknown, index: number): unknown => change(part, String(index));
  if (Array.isArray(collection)) return collection.map(each);
  if (collection instanceof Set) return new Set([...collection].map(each));
  if (collection instanceof Map)
    return new Map([...collection].map(([key, part], index) => [key, each(part, index)]));
  return Object.fromEntries(Object.entries(collection).map(([key, part]) => [key, change(part, key)]));
}

function encodePrimitive(value: unknown): Value {
  if (typeof value === "bigint") return { code: `${value}n` };
  // Adding 0 turns -0 into 0.
  if (typeof value === "number") return Number.isFinite(value) ? value + 0 : { code: String(value) };
  if (typeof value === "symbol" || (typeof value === "string" && value.length > LONGEST_TEXT))
    throw new Unwritable();
  return value === undefined ? { code: "undefined" } : (value as Value);
}

/** `special` gives the value for any object that is not to be looked into. Throws `Unwritable`. */
export function encode(whole: unknown, special: (value: object) => Value | undefined): Value {
  let room = MOST_PARTS;
  const visit = (value: unknown): Value => {
    if (--room < 0) throw new Unwritable();
    if (!isObject(value)) return encodePrimitive(value);
    const known = special(value);
    if (known !== undefined) return known;
    if (Array.isArray(value)) return Array.from(value, visit);
    if (value instanceof Set) return { set: Array.from(value, visit) };
    if (value instanceof Map) return { map: Array.from(value, ([key, part]) => [visit(key), visit(part)]) };
    if (value instanceof RegExp) return { regexp: [value.source, value.flags] };
    if (value instanceof Date && Number.isFinite(value.getTime())) return { date: value.getTime() };
    if (!isPlainObject(value)) throw new Unwritable();
    return { object: Object.entries(value).map(([key, part]) => [key, visit(part)]) };
  };
  return visit(whole);
}

export function decode(value: Value, resolve: (handle: Handle) => unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if ("ref" in value || "export" in value) return resolve(value);
  const visit = (part: Value): unknown => decode(part, resolve);
  if (Array.isArray(value)) return value.map(visit);
  if ("code" in value) return value.code in CODES ? CODES[value.code] : BigInt(value.code.slice(0, -1));
  if ("set" in value) return new Set(value.set.map(visit));
  if ("map" in value) return new Map(value.map.map(([key, part]) => [visit(key), visit(part)]));
  if ("object" in value) return Object.fromEntries(value.object.map(([key, part]) => [key, visit(part)]));
  if ("date" in value) return new Date(value.date);
  if ("regexp" in value) return new RegExp(...value.regexp);
  throw new Unwritable();
}
