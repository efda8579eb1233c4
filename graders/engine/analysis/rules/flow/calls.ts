import { ts } from "../../compiler.js";
import { Closure, Frame } from "./frame.js";
import type { Known } from "./known.js";
import { isFunction, parametersOf, type FunctionNode } from "./syntax.js";
import type { Value, ValueSet } from "./value-set.js";
import {
  ANY_KEY,
  argumentAt,
  argumentsFrom,
  BoundFunction,
  type AbstractObject,
  type Arguments,
} from "./values.js";

export interface Invocation {
  node: ts.Node;
  frame: Frame;
  self?: ValueSet;
  knownSelf?: Known;
  args: Arguments;
  through?: string;
}

export const NO_ARGUMENTS: Arguments = { positional: [], known: [] };
export const UNKNOWN_ARGUMENTS: Arguments = { positional: [] };

/** Calls that nest deeper than this share one frame for each function. */
const MOST_DEPTH = 24;

/** Gives a new frame its parameters, and queues the walk of its body. */
export function open(frame: Frame, code: FunctionNode): void {
  frame.parameters.push(...parametersOf(code).map(() => frame.newSet()));
  frame.flow.worklist.add(() => {
    frame.flow.walkBody(code, frame);
    frame.flow.worklist.spend(frame.expressions.size);
  });
}

function restArray(args: Arguments, node: ts.Node, frame: Frame): Value {
  const array = frame.make("collection", node);
  for (const [index, set] of args.positional.entries()) set.into(array.field(String(index)));
  args.rest?.into(array.field(ANY_KEY));
  return array;
}

/** Records the call, and passes `this` and the arguments to the callee's frame. */
export function pass({ node, frame, self, args, through }: Invocation, callee: Frame): void {
  frame.calls.push({ node, caller: frame, callee, args, through });
  const { code } = callee;
  if (code && !ts.isArrowFunction(code)) self?.into(callee.self);
  if (!code || !isFunction(code)) return;
  for (const [index, set] of callee.parameters.entries()) {
    if (parametersOf(code)[index]?.dotDotDotToken)
      set.add(restArray(argumentsFrom(args, index), node, frame));
    else argumentAt(args, index)?.into(set);
  }
}

/** A frame for each call tells a helper's callers apart, but recursion and large programs need a limit. */
function getsOwnFrame(code: FunctionNode, { node, frame }: Invocation): boolean {
  const { flow } = frame;
  const isEntry = !frame.code && frame !== flow.modules;
  // Most calls go to public code, which is already walked once with unknown arguments.
  if (flow.publicCode.has(code) && !isEntry) return false;
  let depth = 0;
  for (let above = frame; above.entry; above = above.entry.caller) {
    if ((above.code === code && above.entry.node === node) || ++depth > MOST_DEPTH) return false;
  }
  return (frame.budget.characters -= code.body.end - code.body.pos) > 0;
}

function frameFor(closure: Closure, invocation: Invocation): Frame {
  const { node: code, outer, home } = closure;
  const { node, frame: caller, args, knownSelf } = invocation;
  const isOwn = getsOwnFrame(code, invocation);
  if (!isOwn && closure.sharedFrame) return closure.sharedFrame;
  const options = isOwn
    ? { entry: { node, caller }, budget: caller.budget, knownSelf, knownArguments: args.known }
    : { budget: caller.flow.budget };
  const lexical = ts.isArrowFunction(code) && {
    self: outer.self,
    home: outer.home,
    knownSelf: outer.knownSelf,
  };
  const frame = new Frame(caller.flow, { code, outer, home, ...options, ...lexical });
  if (!isOwn) closure.sharedFrame = frame;
  open(frame, code);
  return frame;
}

/** Calls each function that `callee` may hold, and returns the set of their results. */
export function invoke(callee: ValueSet, invocation: Invocation, seen: Set<Value> = new Set()): ValueSet {
  const { node, frame, args } = invocation;
  const result = frame.newSet();
  callee.each((value) => {
    if (value instanceof Closure) {
      const called = frameFor(value, invocation);
      pass(invocation, called);
      if (value.node.asteriskToken) result.add(frame.make("collection", node, [called.result]));
      else called.result.into(result);
    } else if (value instanceof BoundFunction && !seen.has(value)) {
      // After `this.run = this.run.bind(this)` a bound function is among its own targets.
      seen.add(value);
      const { target, self, leading } = value;
      const known = args.known && [...leading.map(() => undefined), ...args.known];
      const longer = { positional: [...leading, ...args.positional], rest: args.rest, known };
      invoke(target, { ...invocation, self, args: longer }, seen).into(result);
    }
  });
  return result;
}

/** Defines a function. If outside code could call it, it is also walked once with unknown arguments. */
export function closureOf(node: FunctionNode, outer: Frame, home?: AbstractObject): Closure {
  const closure = new Closure(node, outer, home);
  const { code } = outer;
  if (code && isFunction(code) && !ts.isConstructorDeclaration(code)) return closure;
  const frame = outer.flow.modules;
  const self = home && frame.newSet().add(home);
  invoke(frame.newSet().add(closure), { node, frame, self, args: UNKNOWN_ARGUMENTS });
  return closure;
}
