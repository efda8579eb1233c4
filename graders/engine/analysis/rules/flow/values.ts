import type { ts } from "ts-morph";
import type { Known, Scope } from "./known.js";
import { Value, ValueSet } from "./value-set.js";
import type { Worklist } from "./worklist.js";

/** The field that stands for a computed key, and for the items of a set or a map. */
export const ANY_KEY = "*";
export const ITERATOR_KEY = "@@iterator";

/** Stands for all the objects that one expression creates in one frame. */
export class AbstractObject extends Value {
  readonly #fields: Map<string, ValueSet> = new Map();
  /** The values of all its fields together. */
  readonly contents: ValueSet;
  /** Its prototypes, in which members that it does not declare are looked up. */
  parent?: ValueSet;
  declared?: Set<string>;
  accessors?: Map<string, { kind: ts.SyntaxKind; closure: Value }[]>;
  /** The keys, if it is a map. */
  keys?: ValueSet;

  constructor(
    private readonly worklist: Worklist,
    public kind: "object" | "collection",
    /** The expression that makes it. */
    readonly origin?: { node: ts.Node; scope: Scope },
  ) {
    super();
    this.contents = new ValueSet(worklist);
  }

  field(key: string): ValueSet {
    let set = this.#fields.get(key);
    if (!set) {
      this.#fields.set(key, (set = new ValueSet(this.worklist)));
      set.into(this.contents);
    }
    return set;
  }
}

export interface Arguments {
  positional: readonly ValueSet[];
  /** The values of all arguments from the first spread onward. */
  rest?: ValueSet;
  /** What is certain about each argument. It is absent if not even their number is known. */
  known?: readonly (Known | undefined)[];
}

export class BoundFunction extends Value {
  constructor(
    readonly target: ValueSet,
    readonly self: ValueSet | undefined,
    readonly leading: readonly ValueSet[],
  ) {
    super();
  }
}

/** An artificial value that a rule adds to a set, to find out where that set's values can flow. */
export class Marker extends Value {
  constructor(readonly node: ts.Node) {
    super();
  }
}

export function isCollection(value: Value): value is AbstractObject {
  return value instanceof AbstractObject && value.kind === "collection";
}

export function argumentAt({ positional, rest }: Arguments, index: number): ValueSet | undefined {
  return positional[index] ?? rest;
}

export function argumentsFrom({ positional, rest, known }: Arguments, index: number): Arguments {
  return { positional: positional.slice(index), rest, known: known?.slice(index) };
}

export function allArguments({ positional, rest }: Arguments): readonly ValueSet[] {
  return rest ? [...positional, rest] : positional;
}
