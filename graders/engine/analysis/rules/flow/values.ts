import type { ts } from "ts-morph";
import type { Worklist } from "./worklist.js";
import type { Known, Scope } from "./known.js";
import { ValueSet, Value } from "./value-set.js";

/** The field that stands for a computed key, and for the items of a set or a map. */
export const ANY_KEY = "*";
export const ITERATOR_KEY = "@@iterator";

/** All the objects that one place in the code makes in one frame. */
export class AbstractObject extends Value {
  readonly #fields: Map<string, ValueSet> = new Map();
  /** What its fields hold between them. */
  readonly contents: ValueSet;
  /** Where members are looked up that it does not declare. */
  parent?: ValueSet;
  declared?: Set<string>;
  accessors?: Map<string, { kind: ts.SyntaxKind; closure: Value }[]>;
  /** Only a map has them. */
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
  /** Stands for any further ones, after a spread. */
  rest?: ValueSet;
  /** Absent when even their number is not known. */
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

/** A dye that a rule drops into a slot, to see where that slot's values can travel. */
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
