import { ts } from "../../compiler.js";
import { callBuiltIn } from "./built-in-functions.js";
import { callBuiltInMethod, isBuiltInMethod } from "./built-in-methods.js";
import { invoke, type Invocation } from "./calls.js";
import { construct } from "./classes.js";
import { ClassValue, Closure, type Frame } from "./frame.js";
import { iterate, keyOf, read } from "./members.js";
import { isNullish } from "./operators.js";
import { isAccess, withoutWrappers } from "./syntax.js";
import type { ValueSet } from "./value-set.js";
import {
  AbstractObject,
  argumentAt,
  argumentsFrom,
  BoundFunction,
  isCollection,
  type Arguments,
} from "./values.js";

type CallNode = ts.CallExpression | ts.NewExpression | ts.TaggedTemplateExpression;

function evaluateArguments(node: CallNode, frame: Frame): Arguments {
  if (ts.isTaggedTemplateExpression(node)) return { positional: [frame.evaluate(node.template)] };
  const nodes = node.arguments ?? [];
  const known = frame.flow.constants.argumentsOf(nodes, frame);
  const positional = nodes.map((argument) => frame.evaluate(argument));
  const spread = nodes.findIndex(ts.isSpreadElement);
  if (spread < 0) return { positional, known };
  const rest = frame.newSet();
  for (const set of positional.slice(spread)) set.into(rest);
  return { positional: positional.slice(0, spread), rest, known };
}

/** The callee's name, such as `Array.from` or `parseInt`, if the student's files do not declare it. */
function builtInName(callee: ts.Expression, frame: Frame): string | undefined {
  const root = ts.isPropertyAccessExpression(callee) ? withoutWrappers(callee.expression) : callee;
  if (
    !ts.isIdentifier(root) ||
    root.text === "arguments" ||
    frame.flow.names.isModuleName(root) ||
    frame.flow.names.variableOf(root)
  )
    return undefined;
  return ts.isPropertyAccessExpression(callee) ? `${root.text}.${callee.name.text}` : root.text;
}

function instantiate(callee: ValueSet, invocation: Invocation): ValueSet {
  const { frame, node } = invocation;
  const result = frame.newSet();
  callee.each((value) => {
    if (value instanceof ClassValue) {
      result.add(value.instance);
      construct(value, { ...invocation, self: frame.newSet().add(value.instance) });
    } else if (value instanceof Closure) {
      const self = frame.newSet().add(frame.make("object", node));
      frame.newSet(self, invoke(frame.newSet().add(value), { ...invocation, self })).into(result);
    }
  });
  return result;
}

/** Models `call`, `apply` and `bind`. They have no effect unless the receiver is a function. */
function callIndirectly(
  target: ValueSet,
  key: string,
  { node, frame, args }: Invocation,
): ValueSet | undefined {
  const self = argumentAt(args, 0);
  if (key === "call") return invoke(target, { node, frame, self, args: argumentsFrom(args, 1) });
  if (key === "bind") return frame.newSet().add(new BoundFunction(target, self, args.positional.slice(1)));
  if (key !== "apply") return undefined;
  const list = args.known?.[1];
  const rest = iterate(frame.newSet(argumentAt(args, 1)), node, frame);
  return invoke(target, {
    node,
    frame,
    self,
    args: { positional: [], rest, known: list?.kind === "list" ? list.items : undefined },
  });
}

function callMethod(callee: ts.AccessExpression, node: CallNode, frame: Frame): ValueSet {
  const { worklist, constants, names } = frame.flow;
  const knownSelf = constants.valueOf(callee.expression, frame);
  const target = frame.evaluate(callee.expression);
  if (ts.isOptionalChain(callee) && isNullish(knownSelf)) return frame.newSet();
  const key = keyOf(callee, frame);
  const self = callee.expression.kind === ts.SyntaxKind.SuperKeyword ? frame.self : target;
  const method = read(target, key, callee, frame, self);
  const invocation = { node, frame, self, knownSelf, args: evaluateArguments(node, frame) };
  const result = invoke(method, invocation);
  callIndirectly(target, key, invocation)?.into(result);

  let isModelled = false;
  const model = (): void => {
    if (!isModelled) callBuiltInMethod(key, target, invocation).into(result);
    isModelled = true;
  };
  if (!names.isMemberName(key) && isBuiltInMethod(key)) model();
  else {
    target.each((value) => isCollection(value) && isBuiltInMethod(key) && model());
    // A method of a string, of a package or of the caller's own object may still call its callbacks.
    worklist.whenIdle(
      () =>
        method.values.length === 0 &&
        key !== "bind" &&
        !target.values.some((value) => value instanceof Closure) &&
        model(),
    );
  }
  return result;
}

export function evaluateCall(node: CallNode, frame: Frame): ValueSet {
  const callee = withoutWrappers(ts.isTaggedTemplateExpression(node) ? node.tag : node.expression);
  const builtIn = builtInName(callee, frame);
  if (builtIn === undefined && isAccess(callee) && !ts.isNewExpression(node))
    return callMethod(callee, node, frame);
  const target = frame.evaluate(callee);
  const invocation = { node, frame, args: evaluateArguments(node, frame) };
  if (builtIn !== undefined) return callBuiltIn(builtIn, invocation);
  if (ts.isNewExpression(node)) return instantiate(target, invocation);
  if (callee.kind !== ts.SyntaxKind.SuperKeyword) return invoke(target, invocation);
  const bases = frame.newSet();
  target.each((base) => base instanceof AbstractObject && base.field("constructor").into(bases));
  bases.each((base) => base instanceof ClassValue && construct(base, { ...invocation, self: frame.self }));
  return frame.newSet();
}
