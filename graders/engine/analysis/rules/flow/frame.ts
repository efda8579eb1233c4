import type { ts } from "ts-morph";
import type { Flow } from "./flow.js";
import type { Known, Scope } from "./known.js";
import type { Variable } from "./names.js";
import { Slot } from "./slot.js";
import { ANY_KEY, Thing, type Arguments } from "./values.js";

export interface Call {
  node: ts.Node;
  caller: Frame;
  callee: Frame;
  args: Arguments;
  /** The built-in, such as `map`, that makes this call to a callback. */
  through?: string;
}

export interface Access {
  kind: "read" | "write";
  node: ts.Node;
  target: Slot;
  key: string;
}

/** How many characters of function bodies may still get frames of their own. */
export interface Allowance {
  characters: number;
}

interface Setting {
  /** A function, or a class that has no constructor. None for the code of modules. */
  code?: ts.Node;
  outer?: Frame;
  /** The one call that it serves. None for a frame that several calls share. */
  entry?: { node: ts.Node; caller: Frame };
  allowance: Allowance;
  self?: Slot;
  home?: Thing;
  knownSelf?: Known;
  knownArguments?: Arguments["known"];
}

/** One function as it runs for one call: its live code, and what that code does. */
export class Frame implements Scope {
  readonly code: Setting["code"];
  readonly outer: Setting["outer"];
  readonly entry: Setting["entry"];
  readonly allowance: Allowance;
  readonly self: Slot;
  readonly home: Setting["home"];
  readonly knownSelf: Setting["knownSelf"];
  readonly knownArguments: Setting["knownArguments"];
  readonly parameters: Slot[] = [];
  /** What it returns or, in a generator, yields. */
  readonly result: Slot;

  readonly expressions: Map<ts.Node, Slot> = new Map();
  readonly loops: ts.IterationStatement[] = [];
  readonly calls: Call[] = [];
  readonly accesses: Access[] = [];
  readonly comparisons: [Slot, Slot][] = [];

  readonly known: Map<Variable, Known | undefined> = new Map();
  breaks: number = 0;
  /** Whether the code being walked runs whenever the code after it does. */
  #isCertain: boolean = true;
  readonly #variables: Map<Variable, Slot> = new Map();
  readonly #latest: Map<Variable, Slot> = new Map();

  constructor(
    readonly flow: Flow,
    setting: Setting,
  ) {
    this.code = setting.code;
    this.outer = setting.outer;
    this.entry = setting.entry;
    this.allowance = setting.allowance;
    this.self = setting.self ?? this.slot();
    this.home = setting.home;
    this.knownSelf = setting.knownSelf;
    this.knownArguments = setting.knownArguments;
    this.result = this.slot();
  }

  /** A new slot that holds whatever the sources do. */
  slot(...sources: (Slot | undefined)[]): Slot {
    const slot = new Slot(this.flow.agenda);
    for (const source of sources) source?.into(slot);
    return slot;
  }

  make(kind: Thing["kind"], node: ts.Node, items: readonly (Slot | undefined)[] = []): Thing {
    const thing = new Thing(this.flow.agenda, kind, { node, frame: this });
    for (const item of items) item?.into(thing.field(ANY_KEY));
    return thing;
  }

  /** Walks code that may or may not run. */
  perhaps<Result>(walk: () => Result): Result {
    const wasCertain = this.#isCertain;
    this.#isCertain = false;
    const result = walk();
    this.#isCertain = wasCertain;
    return result;
  }

  variable(variable: Variable): Slot {
    return this.#latest.get(variable) ?? this.#everyValueOf(variable);
  }

  assign(variable: Variable, value: Slot, known: Known | undefined): void {
    value.into(this.#everyValueOf(variable));
    if (variable.changes === "freely" || variable.owner !== this.code) return;
    const isSure = this.#isCertain || variable.changes === "never";
    this.known.set(variable, isSure ? known : undefined);
    if (variable.changes === "never") return;
    this.#latest.set(variable, this.slot(value, isSure ? undefined : this.#latest.get(variable)));
  }

  #everyValueOf(variable: Variable): Slot {
    if (this.code !== variable.owner || (!variable.owner && this.outer)) {
      return (this.outer ?? this.flow.modules).#everyValueOf(variable);
    }
    let slot = this.#variables.get(variable);
    if (!slot) this.#variables.set(variable, (slot = this.slot()));
    return slot;
  }
}

/** The frame and all that it calls, nearest first. */
export function framesFrom(start: Frame, follow: (call: Call) => boolean = () => true): Frame[] {
  const frames = new Set([start]);
  for (const frame of frames) for (const call of frame.calls) if (follow(call)) frames.add(call.callee);
  return [...frames];
}
