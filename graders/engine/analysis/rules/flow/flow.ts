import { ts } from "ts-morph";
import { hasModifier } from "../../declarations.js";
import { Agenda } from "./agenda.js";
import { invoke } from "./calls.js";
import { construct } from "./classes.js";
import { evaluate } from "./expressions.js";
import { Folder } from "./folder.js";
import { Frame, type Allowance, type ClassValue, type FlowState } from "./frame.js";
import type { Known } from "./known.js";
import { lookUp } from "./members.js";
import type { Names, Variable } from "./names.js";
import type { Slot } from "./slot.js";
import { walkAll, walkBody } from "./statements.js";

/** Characters of function bodies that get a frame for each call: in the whole program, and for one rule. */
const PROGRAM_ALLOWANCE = 200_000;
const ENTRY_ALLOWANCE = 60_000;

/** Where a rule starts: a top-level declaration, or a member of a class. */
export interface Entry {
  declaration: ts.Declaration;
  member?: { owner: ClassValue; key: string };
}

/**
 * Which functions and objects can reach each expression of a program, found without running it.
 * It walks only live code, and walks a function again for each call, with what is known of that call's arguments.
 */
export class Flow implements FlowState {
  readonly agenda: Agenda = new Agenda();
  readonly allowance: Allowance = { characters: PROGRAM_ALLOWANCE };
  readonly folder: Folder;
  readonly modules: Frame;
  readonly classes: Map<ts.Node, ClassValue> = new Map();
  readonly namespaces: Map<Variable, Slot> = new Map();
  readonly guesses: Set<ts.Node> = new Set();
  readonly evaluate: FlowState["evaluate"] = evaluate;
  readonly walkBody: FlowState["walkBody"] = walkBody;

  constructor(
    readonly names: Names,
    files: readonly ts.SourceFile[],
    readonly publicCode: ReadonlySet<ts.Node>,
  ) {
    this.folder = new Folder(names, publicCode);
    this.modules = new Frame(this, { allowance: this.allowance });
    for (const file of files) walkAll(file.statements, this.modules);
    this.agenda.finish();
  }

  /** Calls a function or method as a test would. Gives a frame whose only calls are to it, and whose result is its result. */
  enter({ declaration, member }: Entry, known?: readonly (Known | undefined)[]): Frame {
    const frame = new Frame(this, { outer: this.modules, allowance: { characters: ENTRY_ALLOWANCE } });
    const invocation = { node: declaration, frame, self: frame.self, args: { slots: [], known } };
    if (!member) invoke(frame.variable(this.names.declaredBy(declaration)), invocation).into(frame.result);
    else if (member.key === "constructor") construct(member.owner, invocation);
    else {
      const { owner, key } = member;
      const isStatic = hasModifier(declaration, ts.ModifierFlags.Static);
      const method = lookUp(frame.self.add(isStatic ? owner : owner.instance), key, declaration, frame);
      const knownSelf: Known | undefined = isStatic ? undefined : { kind: "object", class: owner.node };
      invoke(method, { ...invocation, knownSelf }).into(frame.result);
    }
    this.agenda.finish();
    return frame;
  }
}
