import { ts } from "ts-morph";
import { hasModifier } from "../../declarations.js";
import { invoke } from "./calls.js";
import { construct, inheritsFrom } from "./classes.js";
import { Folder } from "./folder.js";
import { Frame, type Allowance } from "./frame.js";
import type { Known } from "./known.js";
import { lookUp } from "./members.js";
import type { Names, Variable } from "./names.js";
import { Agenda, type Slot } from "./slot.js";
import { walkAll } from "./statements.js";
import { isAccess, isFunction } from "./syntax.js";
import { Thing, type Arguments, type ClassValue, type Closure } from "./values.js";

/** Characters of function bodies that get a frame for each call: in the whole program, and for one rule. */
const PROGRAM_ALLOWANCE = 200_000;
const ENTRY_ALLOWANCE = 60_000;

const UNKNOWN_ARGUMENTS: Arguments = { slots: [] };

/** Where a rule starts: a top-level declaration, or a member of a class. */
export interface Entry {
  declaration: ts.Declaration;
  member?: { owner: ClassValue; key: string };
}

/**
 * Which functions and objects can reach each expression of a program, found without running it.
 * It walks only live code, and walks a function again for each call, with what is known of that call's arguments.
 */
export class Flow {
  readonly agenda: Agenda = new Agenda();
  readonly allowance: Allowance = { characters: PROGRAM_ALLOWANCE };
  readonly folder: Folder;
  /** Runs the top level of every file, and from there calls everything that outside code could. */
  readonly modules: Frame;
  /** Accesses whose object was chosen by the member's name alone. */
  readonly guesses: Set<ts.Node> = new Set();
  readonly #classes: Map<ts.Node, ClassValue> = new Map();
  readonly #namespaces: Map<Variable, Slot> = new Map();

  /** `publicCode` is the functions that outside code calls, and the classes whose objects it can hand in. */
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

  classAt(node: ts.Node): ClassValue | undefined {
    return this.#classes.get(node);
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

  /** The slot of a variable. A module or a namespace is an object of its exports. */
  valueOf(variable: Variable, frame: Frame): Slot {
    const { declaration } = variable;
    if (!ts.isSourceFile(declaration) && !ts.isModuleDeclaration(declaration))
      return frame.variable(variable);
    let slot = this.#namespaces.get(variable);
    if (slot) return slot;
    const namespace = frame.make("object", declaration);
    this.#namespaces.set(variable, (slot = frame.slot().add(namespace)));
    const { checker } = this.names;
    const module = checker.getSymbolAtLocation(ts.isSourceFile(declaration) ? declaration : declaration.name);
    for (const symbol of module ? checker.getExportsOfModule(module) : []) {
      const exported = this.names.original(symbol).valueDeclaration;
      if (exported)
        this.valueOf(this.names.variableAt(exported), this.modules).into(namespace.field(symbol.name));
    }
    return slot;
  }

  noteClass(value: ClassValue): void {
    if (this.#classes.has(value.node)) return;
    this.#classes.set(value.node, value);
    if (value.outer !== this.modules) return;
    this.agenda.later(() =>
      construct(value, { node: value.node, frame: this.modules, args: UNKNOWN_ARGUMENTS }),
    );
  }

  /** Functions and methods that outside code could call are walked once with nothing known. */
  noteFunction(closure: Closure): void {
    const { code } = closure.outer;
    if (code && isFunction(code) && !ts.isConstructorDeclaration(code)) return;
    const frame = this.modules;
    const self = closure.home && frame.slot().add(closure.home);
    invoke(frame.slot().add(closure), { node: closure.node, frame, self, args: UNKNOWN_ARGUMENTS });
  }

  /** An object that came from outside has left no trace in `target`, so its type has to say what it is. */
  findHolderByType(target: Slot, key: string, node: ts.Node, frame: Frame, result: Slot): void {
    if (!this.names.isMemberName(key)) return;
    this.agenda.asLastResort(() => {
      if (target.values.some((value) => value instanceof Thing)) return;
      const declaration = this.#memberAt(node, key);
      if (declaration && !this.names.isOwn(declaration)) return;
      const owner =
        declaration && ts.findAncestor(declaration, (above) => ts.isClassLike(above) || ts.isTypeNode(above));
      const value = owner && this.classAt(owner);
      if (declaration && value) {
        if (hasModifier(declaration, ts.ModifierFlags.Static)) target.add(value);
        else
          for (const instance of this.#instancesOf(this.#receiverClassAt(node) ?? value))
            target.add(instance);
        return;
      }
      // It is typed `any` or by an interface.
      this.guesses.add(node);
      const candidates = frame.slot();
      for (const [code, { instance }] of this.#classes)
        if (this.publicCode.has(code)) candidates.add(instance);
      lookUp(candidates, key, node, frame).into(result);
    });
  }

  /** What outside code can hand in as a `base`: that class, or a public one that inherits from it. */
  #instancesOf(base: ClassValue): Set<Thing> {
    const heirs = [...this.#classes.values()].filter(
      (value) => this.publicCode.has(value.node) && inheritsFrom(value, base),
    );
    return new Set([base, ...heirs].map(({ instance }) => instance));
  }

  #receiverTypeAt(node: ts.Node): ts.Type {
    const receiver = isAccess(node) ? node.expression : node.parent;
    return this.names.checker.getTypeAtLocation(receiver).getNonNullableType();
  }

  /** It may be a subclass of the one that declares the member. */
  #receiverClassAt(node: ts.Node): ClassValue | undefined {
    const declaration = this.#receiverTypeAt(node).getSymbol()?.valueDeclaration;
    return declaration && this.classAt(declaration);
  }

  #memberAt(node: ts.Node, key: string): ts.Declaration | undefined {
    if (ts.isPropertyAccessExpression(node)) return this.names.symbolOf(node.name)?.declarations?.[0];
    return this.#receiverTypeAt(node).getProperty(key)?.declarations?.[0];
  }
}
