import type { ts } from "ts-morph";
import type { Variable } from "./names.js";

export type Primitive = string | number | boolean | null | undefined;

/** What is certain about a value. Only an argument list is ever a `list`, because an array may change. */
export type Known =
  | { kind: "primitive"; value: Primitive }
  | { kind: "list"; items: readonly (Known | undefined)[] }
  | { kind: "object"; class?: ts.Node }
  /** Anything but null and undefined. */
  | { kind: "present" };

export interface Scope {
  code?: ts.Node;
  outer?: Scope;
  known: ReadonlyMap<Variable, Known | undefined>;
  knownSelf?: Known;
  knownArguments?: readonly (Known | undefined)[];
}

export function primitive(value: Primitive): Known {
  return { kind: "primitive", value };
}

export const UNDEFINED: Known = primitive(undefined);

export function itemOf(list: Known | undefined, key: Primitive): Known | undefined {
  if (list?.kind !== "list") return undefined;
  if (key === "length") return primitive(list.items.length);
  if (typeof key !== "number") return undefined;
  return key < list.items.length ? list.items[key] : UNDEFINED;
}
