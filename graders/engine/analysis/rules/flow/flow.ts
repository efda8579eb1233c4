import { ts } from "../../compiler.js";
import { hasModifier } from "../../declarations.js";
import { invoke } from "./calls.js";
import { construct } from "./classes.js";
import { declareExports } from "./commonjs.js";
import { ConstantEvaluator } from "./constant-evaluator.js";
import { evaluate } from "./expressions.js";
import { Frame, framesFrom, type ClassValue, type FlowState, type FrameBudget } from "./frame.js";
import type { Known } from "./known.js";
import { lookUp } from "./members.js";
import type { Names, Variable } from "./names.js";
import { walkAll, walkBody } from "./statements.js";
import type { ValueSet } from "./value-set.js";
import { Worklist } from "./worklist.js";

/** How many characters of function bodies may be walked again for single calls, per program and per rule. */
const PROGRAM_BUDGET = 200_000;
const ENTRY_BUDGET = 60_000;

/** Where a rule starts: a top-level declaration, or a member of a class. */
export interface Entry {
  declaration: ts.Declaration;
  member?: { owner: ClassValue; key: string };
}

/**
 * Works out which functions and objects can reach each expression of a program, without running it. It skips dead
 * code, and walks a function again for each call, using what is known of that call's arguments.
 */
export class Flow implements FlowState {
  readonly worklist: Worklist = new Worklist();
  readonly budget: FrameBudget = { characters: PROGRAM_BUDGET };
  readonly constants: ConstantEvaluator;
  readonly modules: Frame;
  readonly classes: Map<ts.Node, ClassValue> = new Map();
  readonly namespaces: Map<Variable, ValueSet> = new Map();
  readonly guesses: Set<ts.Node> = new Set();
  readonly evaluate: FlowState["evaluate"] = evaluate;
  readonly walkBody: FlowState["walkBody"] = walkBody;

  constructor(
    readonly names: Names,
    files: readonly ts.SourceFile[],
    readonly publicCode: ReadonlySet<ts.Node>,
  ) {
    this.constants = new ConstantEvaluator(names, publicCode);
    this.modules = new Frame(this, { budget: this.budget });
    for (const file of files) {
      walkAll(file.statements, this.modules);
      declareExports(file, this.modules);
    }
    this.worklist.finish();
  }

  /** The frames of all the code that can run, including the static initialisers, which nothing calls. */
  allFrames(): Frame[] {
    const starts = [this.modules, ...[...this.classes.values()].flatMap(({ statics }) => statics ?? [])];
    return [...new Set(starts.flatMap((start) => framesFrom(start)))];
  }

  /** Calls a function or method as a test would. Returns the calling frame, which also holds the result. */
  enter({ declaration, member }: Entry, known?: readonly (Known | undefined)[]): Frame {
    const frame = new Frame(this, { outer: this.modules, budget: { characters: ENTRY_BUDGET } });
    const invocation = { node: declaration, frame, self: frame.self, args: { positional: [], known } };
    if (!member) invoke(frame.variable(this.names.declaredBy(declaration)), invocation).into(frame.result);
    else if (member.key === "constructor") construct(member.owner, invocation);
    else {
      const { owner, key } = member;
      const isStatic = hasModifier(declaration, ts.ModifierFlags.Static);
      const method = lookUp(frame.self.add(isStatic ? owner : owner.instance), key, declaration, frame);
      const knownSelf: Known | undefined = isStatic ? undefined : { kind: "object", class: owner.node };
      invoke(method, { ...invocation, knownSelf }).into(frame.result);
    }
    this.worklist.finish();
    return frame;
  }
}
