import { ts } from "../../compiler.js";
import { BuiltInCall, callArguments, modelsByName } from "./built-in-methods.js";
import { invoke, type Invocation } from "./calls.js";
import { Closure } from "./frame.js";
import { iterate, lookUp, write } from "./members.js";
import type { ValueSet } from "./value-set.js";
import { AbstractObject, ANY_KEY } from "./values.js";

function itemsOfFirst(call: BuiltInCall): ValueSet {
  return iterate(call.argument(0), call.invocation.node, call.invocation.frame);
}

function member({ invocation: { node, frame } }: BuiltInCall, target: ValueSet, key: string): ValueSet {
  return lookUp(target, key, node, frame);
}

/** Builds a map or an object from the list of pairs in the first argument. */
function fromPairs(call: BuiltInCall, kind: AbstractObject["kind"]): ValueSet {
  const pairs = itemsOfFirst(call);
  const made = call.invocation.frame.make(kind, call.invocation.node, [member(call, pairs, "1")]);
  if (kind === "collection") made.keys = member(call, pairs, "0");
  return call.join().add(made);
}

const FUNCTIONS = modelsByName({
  Array: (call) =>
    call.array(call.invocation.args.positional.length === 1 ? call.join() : call.argumentsFrom(0)),
  "Array.of": (call) => call.array(call.argumentsFrom(0)),
  "Array.from": (call) => {
    const items = itemsOfFirst(call);
    const isMapped = call.invocation.args.positional.length > 1;
    return call.array(isMapped ? call.callBack(call.argument(1), [items], call.argument(2)) : items);
  },
  "Map WeakMap": (call) => fromPairs(call, "collection"),
  "Object.fromEntries": (call) => fromPairs(call, "object"),
  "Object.values": (call) => call.array(member(call, call.argument(0), ANY_KEY)),
  "Object.entries": (call) => call.pairs(undefined, member(call, call.argument(0), ANY_KEY)),
  "Object.assign": (call) => {
    const { node, frame } = call.invocation;
    call.argumentsFrom(1).each((source) => {
      if (!(source instanceof AbstractObject)) return;
      for (const key of source.declared ?? [ANY_KEY])
        write(call.argument(0), key, source.field(key), node, frame);
    });
    return call.argument(0);
  },
  "Object.create": (call) => {
    const made = call.invocation.frame.make("object", call.invocation.node);
    made.parent = call.argument(0);
    return call.join().add(made);
  },
  "Math.max Math.min": (call) => call.argumentsFrom(0),
  "Object.is": (call) => call.compare(call.argument(0), call.argument(1)),
  // A copy holds the same values as its original, so the analysis does not tell them apart.
  "Object.freeze Object.seal Promise.resolve Promise.all structuredClone JSON.stringify JSON.parse Number": (
    call,
  ) => call.argument(0),
  "Reflect.apply": (call) => {
    const args = { positional: [], rest: call.items(call.argument(2)) };
    return invoke(call.argument(0), { ...call.invocation, self: call.argument(1), args });
  },
  "String Boolean": () => undefined,
});

/** Models a call to a function or class of the language or of a package, such as `Array.from`. */
export function callBuiltIn(name: string, invocation: Invocation): ValueSet {
  const call = new BuiltInCall(name, invocation.frame.newSet(), invocation);
  if (name.startsWith("console.")) return call.join();
  const model = FUNCTIONS.get(name);
  if (model) return model(call) ?? call.join();
  callArguments(call);
  if (ts.isNewExpression(invocation.node)) return call.array(itemsOfFirst(call));
  // A package may wrap a function, as `memoize` does, so the result is treated as that function.
  const wrapped = call.join();
  call.argumentsFrom(0).each((value) => value instanceof Closure && wrapped.add(value));
  return wrapped;
}
