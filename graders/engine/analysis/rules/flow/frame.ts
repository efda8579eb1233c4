import type { ts } from "ts-morph";
import type { Agenda } from "./agenda.js";
import type { Folder } from "./folder.js";
import type { Known, Scope } from "./known.js";
import type { Names, Variable } from "./names.js";
import { Slot, Value } from "./slot.js";
import type { FunctionNode } from "./syntax.js";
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

/** What all the frames of one program share. `Flow` implements it. */
export interface FlowState {
  readonly agenda: Agenda;
  readonly allowance: Allowance;
  readonly names: Names;
  readonly folder: Folder;
  /** The functions that outside code calls, and the classes whose objects it can pass in. */
  readonly publicCode: ReadonlySet<ts.Node>;
  /** The frame that runs the top level of every file, and from there calls all that outside code could. */
  readonly modules: Frame;
  readonly classes: Map<ts.Node, ClassValue>;
  readonly namespaces: Map<Variable, Slot>;
  /** The accesses whose receiver was guessed from the member's name alone. */
  readonly guesses: Set<ts.Node>;
  // Calls and classes contain expressions and statements, which contain calls and classes in turn.
  // The lower modules go back up through these two functions, so that their imports form no cycle.
  readonly evaluate: (node: ts.Expression, frame: Frame) => Slot;
  readonly walkBody: (code: FunctionNode | ts.ClassStaticBlockDeclaration, frame: Frame) => void;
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
    readonly flow: FlowState,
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

  evaluate(node: ts.Expression): Slot {
    return this.flow.evaluate(node, this);
  }

  make(kind: Thing["kind"], node: ts.Node, items: readonly (Slot | undefined)[] = []): Thing {
    const thing = new Thing(this.flow.agenda, kind, { node, scope: this });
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

export class Closure extends Value {
  /** Serves the calls that get no frame of their own. */
  sharedFrame?: Frame;

  constructor(
    readonly node: FunctionNode,
    readonly outer: Frame,
    /** The object of which it is a method, for `super`. */
    readonly home?: Thing,
  ) {
    super();
  }
}

/** The frame and all that it calls, nearest first. */
export function framesFrom(start: Frame, follow: (call: Call) => boolean = () => true): Frame[] {
  const frames = new Set([start]);
  for (const frame of frames) for (const call of frame.calls) if (follow(call)) frames.add(call.callee);
  return [...frames];
}
