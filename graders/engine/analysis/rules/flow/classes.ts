import { ts } from "../../compiler.js";
import { hasModifier } from "../../declarations.js";
import { closureOf, open, pass, UNKNOWN_ARGUMENTS, type Invocation } from "./calls.js";
import { ClassValue, Frame } from "./frame.js";
import { keyOf } from "./members.js";
import { isFunction, withoutWrappers, type FunctionNode } from "./syntax.js";
import type { ValueSet } from "./value-set.js";
import type { AbstractObject } from "./values.js";

function isStatic(member: ts.ClassElement): boolean {
  return hasModifier(member, ts.ModifierFlags.Static);
}

function constructorOf({ members }: ts.ClassLikeDeclaration): FunctionNode | undefined {
  return members.filter(ts.isConstructorDeclaration).find((node) => isFunction(node));
}

function declare(holder: AbstractObject, name: ts.PropertyName | ts.BindingName, frame: Frame): string {
  const key = keyOf(name, frame);
  (holder.declared ??= new Set()).add(key);
  return key;
}

export function addMethod(holder: AbstractObject, node: FunctionNode, frame: Frame): void {
  if (!node.name) return;
  const key = declare(holder, node.name, frame);
  const closure = closureOf(node, frame, holder);
  if (!ts.isAccessor(node)) holder.field(key).add(closure);
  else
    (holder.accessors ??= new Map()).set(key, [
      ...(holder.accessors.get(key) ?? []),
      { kind: node.kind, closure },
    ]);
}

function inherit(value: ClassValue, frame: Frame): void {
  const clause = value.node.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword);
  const base = clause?.types[0] && withoutWrappers(clause.types[0]);
  if (!base) return;
  const instances = (value.instance.parent = frame.newSet());
  value.parent = frame.evaluate(base);
  value.parent.each((parent) => {
    if (parent instanceof ClassValue) instances.add(parent.instance);
  });
  if (!ts.isIdentifier(base) || frame.flow.names.variableOf(base)) return;
  // It extends a built-in, such as Set.
  value.instance.kind = "collection";
  if (base.text.endsWith("Map")) value.instance.keys = frame.newSet();
}

function initialise(holder: AbstractObject, member: ts.ClassElement, frame: Frame): void {
  if (ts.isClassStaticBlockDeclaration(member)) frame.flow.walkBody(member, frame);
  if (!ts.isPropertyDeclaration(member) || !member.initializer) return;
  frame.evaluate(member.initializer).into(holder.field(keyOf(member.name, frame)));
}

/** Outside code can construct a top-level class, so its constructor is walked once with unknown arguments. */
function register(value: ClassValue): void {
  const { worklist, classes, modules } = value.outer.flow;
  if (classes.has(value.node)) return;
  classes.set(value.node, value);
  if (value.outer === modules)
    worklist.add(() => construct(value, { node: value.node, frame: modules, args: UNKNOWN_ARGUMENTS }));
}

export function defineClass(node: ts.ClassLikeDeclaration, frame: Frame): ValueSet {
  const value = new ClassValue(node, frame);
  const self = frame.newSet().add(value);
  const statics = new Frame(frame.flow, {
    code: node,
    outer: frame,
    budget: frame.budget,
    self,
    home: value,
  });
  value.statics = statics;
  inherit(value, frame);
  value.field("prototype").add(value.instance);
  value.instance.field("constructor").add(value);
  for (const member of node.members) {
    const isOnClass = isStatic(member) || ts.isClassStaticBlockDeclaration(member);
    const holder = isOnClass ? value : value.instance;
    if (isFunction(member)) addMethod(holder, member, frame);
    else if (member.name) declare(holder, member.name, frame);
    if (isOnClass) initialise(value, member, statics);
  }
  for (const parameter of propertyParametersOf(node)) declare(value.instance, parameter.name, frame);
  register(value);
  return self;
}

export function propertyParametersOf(node: ts.ClassLikeDeclaration): ts.ParameterDeclaration[] {
  const parameters = constructorOf(node)?.parameters ?? [];
  return parameters.filter((parameter) => ts.isParameterPropertyDeclaration(parameter, parameter.parent));
}

function startConstruction({ node, outer, instance }: ClassValue): Frame {
  const { flow } = outer;
  const code = constructorOf(node);
  const frame = new Frame(flow, { code: code ?? node, outer, budget: flow.budget, home: instance });
  frame.self.add(instance);
  if (code) open(frame, code);
  flow.worklist.add(() => {
    for (const member of node.members)
      if (!isStatic(member) && ts.isPropertyDeclaration(member)) initialise(instance, member, frame);
    for (const parameter of propertyParametersOf(node)) {
      frame.variable(flow.names.declaredBy(parameter)).into(instance.field(keyOf(parameter.name, frame)));
    }
  });
  return frame;
}

/** Runs a class's field initialisers and constructor on `self`. */
export function construct(
  value: ClassValue,
  invocation: Invocation,
  seen: Set<ClassValue> = new Set(),
): void {
  if (seen.has(value)) return;
  seen.add(value);
  pass(invocation, (value.construction ??= startConstruction(value)));
  if (constructorOf(value.node)) return;
  value.parent?.each((parent) => {
    if (parent instanceof ClassValue) construct(parent, invocation, seen);
  });
}
