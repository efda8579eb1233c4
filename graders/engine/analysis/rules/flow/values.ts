import type { ts } from "ts-morph";
import type { Agenda } from "./agenda.js";
import type { Known, Scope } from "./known.js";
import { Slot, Value } from "./slot.js";

/** The field that stands for a computed key, and for the items of a set or a map. */
export const ANY_KEY = "*";
export const ITERATOR_KEY = "@@iterator";

/** All the objects that one place in the code makes in one frame. */
export class Thing extends Value {
  readonly #fields: Map<string, Slot> = new Map();
  /** What its fields hold between them. */
  readonly contents: Slot;
  /** Where members are looked up that it does not declare. */
  parent?: Slot;
  declared?: Set<string>;
  accessors?: Map<string, { kind: ts.SyntaxKind; closure: Value }[]>;
  /** Only a map has them. */
  keys?: Slot;

  constructor(
    private readonly agenda: Agenda,
    public kind: "object" | "collection",
    /** The expression that makes it. */
    readonly origin?: { node: ts.Node; scope: Scope },
  ) {
    super();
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

export interface Arguments {
  slots: readonly Slot[];
  /** Stands for any further ones, after a spread. */
  rest?: Slot;
  /** Absent when even their number is not known. */
  known?: readonly (Known | undefined)[];
}

export class BoundFunction extends Value {
  constructor(
    readonly target: Slot,
    readonly self: Slot | undefined,
    readonly leading: readonly Slot[],
  ) {
    super();
  }
}

/** A dye that a rule drops into a slot, to see where that slot's values can travel. */
export class Mark extends Value {
  constructor(readonly node: ts.Node) {
    super();
  }
}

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
