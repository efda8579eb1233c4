import type { ts } from "ts-morph";
import type { Frame } from "./frame.js";
import type { Known } from "./known.js";
import { Slot, type Agenda } from "./slot.js";
import type { FunctionNode } from "./syntax.js";

/** The field that stands for a computed key, and for the items of a set or a map. */
export const ANY_KEY = "*";
export const ITERATOR_KEY = "@@iterator";

/** All the objects that one place in the code makes in one frame. */
export class Thing {
  readonly #fields: Map<string, Slot> = new Map();
  /** What its fields hold between them. */
  readonly contents: Slot;
  /** Where members are looked up that it does not declare. */
  parent?: Slot;
  declared?: Set<string>;
  accessors?: Map<string, Closure[]>;
  /** Only a map has them. */
  keys?: Slot;

  constructor(
    private readonly agenda: Agenda,
    public kind: "object" | "collection",
    /** The expression that makes it. */
    readonly origin?: { node: ts.Node; frame: Frame },
  ) {
    this.contents = new Slot(agenda);
  }

  field(key: string): Slot {
    let slot = this.#fields.get(key);
    if (!slot) {
      this.#fields.set(key, (slot = new Slot(this.agenda)));
      slot.into(this.contents);
    }
    return slot;
  }
}

/** A class. One `instance` stands for all of its objects. */
export class ClassValue extends Thing {
  readonly instance: Thing;
  /** Runs the field initialisers and the constructor. */
  construction?: Frame;

  constructor(
    readonly node: ts.ClassLikeDeclaration,
    readonly outer: Frame,
  ) {
    super(outer.flow.agenda, "object");
    this.instance = new Thing(outer.flow.agenda, "object");
  }
}

export class Closure {
  /** Serves the calls that get no frame of their own. */
  sharedFrame?: Frame;

  constructor(
    readonly node: FunctionNode,
    readonly outer: Frame,
    /** The object of which it is a method, for `super`. */
    readonly home?: Thing,
  ) {}
}

export interface Arguments {
  slots: readonly Slot[];
  /** Stands for any further ones, after a spread. */
  rest?: Slot;
  /** Absent when even their number is not known. */
  known?: readonly (Known | undefined)[];
}

export class BoundFunction {
  constructor(
    readonly target: Slot,
    readonly self: Slot | undefined,
    readonly leading: readonly Slot[],
  ) {}
}

/** A dye that a rule drops into a slot, to see where that slot's values can travel. */
export class Mark {
  constructor(readonly node: ts.Node) {}
}

export type Value = Thing | Closure | BoundFunction | Mark;

export function isCollection(value: Value): value is Thing {
  return value instanceof Thing && value.kind === "collection";
}

export function argumentAt({ slots, rest }: Arguments, index: number): Slot | undefined {
  return slots[index] ?? rest;
}

export function argumentsFrom({ slots, rest, known }: Arguments, index: number): Arguments {
  return { slots: slots.slice(index), rest, known: known?.slice(index) };
}

export function allArguments({ slots, rest }: Arguments): readonly Slot[] {
  return rest ? [...slots, rest] : slots;
}
