import type { ts } from "ts-morph";
import type { ConstantEvaluator } from "./constant-evaluator.js";
import type { Known, Scope } from "./known.js";
import type { Names, Variable } from "./names.js";
import type { FunctionNode } from "./syntax.js";
import { Value, ValueSet } from "./value-set.js";
import { AbstractObject, ANY_KEY, type Arguments } from "./values.js";
import type { Worklist } from "./worklist.js";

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
  target: ValueSet;
  key: string;
}

/** How many characters of function bodies may still get frames of their own. */
export interface FrameBudget {
  characters: number;
}

/** What all the frames of one program share. `Flow` implements it. */
export interface FlowState {
  readonly worklist: Worklist;
  readonly budget: FrameBudget;
  readonly names: Names;
  readonly constants: ConstantEvaluator;
  /** The functions that outside code calls, and the classes whose objects it can pass in. */
  readonly publicCode: ReadonlySet<ts.Node>;
  /** The frame that runs the top level of every file, and from there calls all that outside code could. */
  readonly modules: Frame;
  readonly classes: Map<ts.Node, ClassValue>;
  readonly namespaces: Map<Variable, ValueSet>;
  /** The accesses whose receiver was guessed from the member's name alone. */
  readonly guesses: Set<ts.Node>;
  // Calls and classes contain expressions and statements, which contain calls and classes in turn.
  // The lower modules go back up through these two functions, so that their imports form no cycle.
  readonly evaluate: (node: ts.Expression, frame: Frame) => ValueSet;
  readonly walkBody: (code: FunctionNode | ts.ClassStaticBlockDeclaration, frame: Frame) => void;
}

interface FrameOptions {
  /** A function, or a class that has no constructor. It is absent for top-level code. */
  code?: ts.Node;
  outer?: Frame;
  /** The call that this frame was made for. It is absent if several calls share the frame. */
  entry?: { node: ts.Node; caller: Frame };
  budget: FrameBudget;
  self?: ValueSet;
  home?: AbstractObject;
  knownSelf?: Known;
  knownArguments?: Arguments["known"];
}

/** The analysis of one function for one call: which of its code can run, and what that code does. */
export class Frame implements Scope {
  readonly code: FrameOptions["code"];
  readonly outer: FrameOptions["outer"];
  readonly entry: FrameOptions["entry"];
  readonly budget: FrameBudget;
  readonly self: ValueSet;
  readonly home: FrameOptions["home"];
  readonly knownSelf: FrameOptions["knownSelf"];
  readonly knownArguments: FrameOptions["knownArguments"];
  readonly parameters: ValueSet[] = [];
  /** What it returns or, in a generator, yields. */
  readonly result: ValueSet;

  readonly expressions: Map<ts.Node, ValueSet> = new Map();
  readonly loops: ts.IterationStatement[] = [];
  readonly calls: Call[] = [];
  readonly accesses: Access[] = [];
  readonly comparisons: [ValueSet, ValueSet][] = [];

  readonly known: Map<Variable, Known | undefined> = new Map();
  breaks: number = 0;
  /** False inside a branch or a loop, where an assignment may be skipped. */
  #isCertain: boolean = true;
  readonly #variables: Map<Variable, ValueSet> = new Map();
  readonly #latest: Map<Variable, ValueSet> = new Map();

  constructor(
    readonly flow: FlowState,
    options: FrameOptions,
  ) {
    this.code = options.code;
    this.outer = options.outer;
    this.entry = options.entry;
    this.budget = options.budget;
    this.self = options.self ?? this.newSet();
    this.home = options.home;
    this.knownSelf = options.knownSelf;
    this.knownArguments = options.knownArguments;
    this.result = this.newSet();
  }

  /** A new set that receives every value of the sources, now and later. */
  newSet(...sources: (ValueSet | undefined)[]): ValueSet {
    const set = new ValueSet(this.flow.worklist);
    for (const source of sources) source?.into(set);
    return set;
  }

  evaluate(node: ts.Expression): ValueSet {
    return this.flow.evaluate(node, this);
  }

  make(
    kind: AbstractObject["kind"],
    node: ts.Node,
    items: readonly (ValueSet | undefined)[] = [],
  ): AbstractObject {
    const object = new AbstractObject(this.flow.worklist, kind, { node, scope: this });
    for (const item of items) item?.into(object.field(ANY_KEY));
    return object;
  }

  /** Walks code that may or may not run. */
  conditionally<Result>(walk: () => Result): Result {
    const wasCertain = this.#isCertain;
    this.#isCertain = false;
    const result = walk();
    this.#isCertain = wasCertain;
    return result;
  }

  variable(variable: Variable): ValueSet {
    return this.#latest.get(variable) ?? this.#everyValueOf(variable);
  }

  assign(variable: Variable, value: ValueSet, known: Known | undefined): void {
    value.into(this.#everyValueOf(variable));
    if (variable.changes === "freely" || variable.owner !== this.code) return;
    const isSure = this.#isCertain || variable.changes === "never";
    this.known.set(variable, isSure ? known : undefined);
    if (variable.changes === "never") return;
    this.#latest.set(variable, this.newSet(value, isSure ? undefined : this.#latest.get(variable)));
  }

  #everyValueOf(variable: Variable): ValueSet {
    if (this.code !== variable.owner || (!variable.owner && this.outer)) {
      return (this.outer ?? this.flow.modules).#everyValueOf(variable);
    }
    let set = this.#variables.get(variable);
    if (!set) this.#variables.set(variable, (set = this.newSet()));
    return set;
  }
}

/** A class. One `instance` stands for all of its objects. */
export class ClassValue extends AbstractObject {
  readonly instance: AbstractObject;
  /** Runs the field initialisers and the constructor. */
  construction?: Frame;
  /** Runs the static initialisers. */
  statics?: Frame;

  constructor(
    readonly node: ts.ClassLikeDeclaration,
    readonly outer: Frame,
  ) {
    super(outer.flow.worklist, "object");
    this.instance = new AbstractObject(outer.flow.worklist, "object");
  }
}

export class Closure extends Value {
  /** The frame for all calls that get no frame of their own. */
  sharedFrame?: Frame;

  constructor(
    readonly node: FunctionNode,
    readonly outer: Frame,
    /** The object of which it is a method, for `super`. */
    readonly home?: AbstractObject,
  ) {
    super();
  }
}

/** The frame and every frame that it calls, directly or not, nearest first. */
export function framesFrom(start: Frame, follow: (call: Call) => boolean = () => true): Frame[] {
  const frames = new Set([start]);
  for (const frame of frames) for (const call of frame.calls) if (follow(call)) frames.add(call.callee);
  return [...frames];
}
