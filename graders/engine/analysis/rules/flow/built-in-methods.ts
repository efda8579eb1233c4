import { invoke, type Invocation } from "./calls.js";
import { write } from "./members.js";
import type { ValueSet } from "./value-set.js";
import { allArguments, ANY_KEY, argumentAt, argumentsFrom, isCollection } from "./values.js";

/** One call of a built-in function or method, with the operations from which its model is written. */
export class BuiltInCall {
  constructor(
    readonly name: string,
    readonly receiver: ValueSet,
    readonly invocation: Invocation,
  ) {}

  join(...sets: (ValueSet | undefined)[]): ValueSet {
    return this.invocation.frame.newSet(...sets);
  }

  argument(index: number): ValueSet {
    return argumentAt(this.invocation.args, index) ?? this.join();
  }

  argumentsFrom(index: number): ValueSet {
    const joined = this.join();
    for (const set of allArguments(argumentsFrom(this.invocation.args, index))) set.into(joined);
    return joined;
  }

  items(source: ValueSet = this.receiver): ValueSet {
    const { node, frame } = this.invocation;
    frame.accesses.push({ kind: "read", node, target: source, key: ANY_KEY });
    const items = this.join();
    source.each((value) => isCollection(value) && value.contents.into(items));
    return items;
  }

  /** The keys of a map. */
  keys(): ValueSet {
    const keys = this.join();
    this.receiver.each((value) => isCollection(value) && value.keys?.into(keys));
    return keys;
  }

  /** The values that are not arrays, and the items of those that are. */
  flatten(source: ValueSet): ValueSet {
    const flat = this.items(source);
    source.each((value) => isCollection(value) || flat.add(value));
    return flat;
  }

  array(...items: ValueSet[]): ValueSet {
    const { node, frame } = this.invocation;
    return this.join().add(frame.make("collection", node, items));
  }

  pairs(keys: ValueSet | undefined, values: ValueSet): ValueSet {
    const { node, frame } = this.invocation;
    const pair = frame.make("collection", node);
    keys?.into(pair.field("0"));
    values.into(pair.field("1"));
    return this.array(this.join().add(pair));
  }

  store(value: ValueSet): ValueSet {
    const { node, frame } = this.invocation;
    write(this.receiver, ANY_KEY, value, node, frame);
    return this.receiver;
  }

  compare(left: ValueSet, right: ValueSet): void {
    this.invocation.frame.comparisons.push([left, right]);
  }

  callBack(callback: ValueSet, positional: ValueSet[], self?: ValueSet): ValueSet {
    const { node, frame } = this.invocation;
    return invoke(callback, { node, frame, self, args: { positional }, through: this.name });
  }

  /** Calls the first argument as `forEach` does. */
  visit(): ValueSet {
    return this.callBack(this.argument(0), [this.items(), this.keys(), this.receiver], this.argument(1));
  }
}

type Model = (call: BuiltInCall) => ValueSet | void;

/** Builds a lookup table of models. A key may list several names, separated by spaces. */
export function modelsByName(table: Record<string, Model>): Map<string, Model> {
  return new Map(
    Object.entries(table).flatMap(([names, model]) => names.split(" ").map((name) => [name, model])),
  );
}

/** The model for an unknown function, which may call any function that it is given. */
export const callArguments: Model = (call) => void call.callBack(call.argumentsFrom(0), []);

function sorted(call: BuiltInCall): ValueSet {
  const items = call.items();
  call.callBack(call.argument(0), [items, items]);
  return items;
}

const METHODS = modelsByName({
  "forEach some every findIndex findLastIndex": (call) => void call.visit(),
  "find findLast": (call) => call.visit() && call.items(),
  filter: (call) => call.visit() && call.array(call.items()),
  map: (call) => call.array(call.visit()),
  flatMap: (call) => call.array(call.flatten(call.visit())),
  flat: (call) => {
    const items = call.flatten(call.items());
    if (call.invocation.args.positional.length > 0) call.items(items).into(items);
    return call.array(items);
  },
  "reduce reduceRight": (call) => {
    const total = call.join(call.invocation.args.positional[1] ?? call.items());
    call.callBack(call.argument(0), [total, call.items(), call.join(), call.receiver]).into(total);
    return total;
  },
  sort: (call) => call.store(sorted(call)),
  toSorted: (call) => call.array(sorted(call)),
  "reverse copyWithin clear delete": (call) => call.store(call.join()),
  "slice subarray toReversed values": (call) => call.array(call.items()),
  concat: (call) => call.array(call.items(), call.flatten(call.argumentsFrom(0))),
  with: (call) => call.array(call.items(), call.argument(1)),
  toSpliced: (call) => call.array(call.items(), call.argumentsFrom(2)),
  splice: (call) => call.store(call.argumentsFrom(2)) && call.array(call.items()),
  at: (call) => call.items(),
  "pop shift": (call) => call.store(call.join()) && call.items(),
  "push unshift": (call) => void call.store(call.argumentsFrom(0)),
  "fill add": (call) => call.store(call.argument(0)),
  set: (call) => {
    call.receiver.each((value) => isCollection(value) && value.keys && call.argument(0).into(value.keys));
    return call.store(call.argument(1));
  },
  get: (call) => {
    call.compare(call.keys(), call.argument(0));
    return call.items();
  },
  "includes indexOf lastIndexOf": (call) => call.compare(call.items(), call.argument(0)),
  has: (call) => {
    const sets = call.join();
    call.receiver.each((value) => isCollection(value) && !value.keys && sets.add(value));
    call.compare(call.join(call.keys(), call.items(sets)), call.argument(0));
  },
  keys: (call) => call.array(call.keys()),
  entries: (call) => call.pairs(call.keys(), call.items()),
  join: (call) => void call.items(),
  next: (call) => {
    const step = call.invocation.frame.make("object", call.invocation.node);
    call.items().into(step.field("value"));
    return call.join().add(step);
  },
  // A promise is treated as the value that it resolves to.
  then: (call) => call.callBack(call.argumentsFrom(0), [call.receiver]),
  "catch finally": (call) => call.join(call.receiver, call.callBack(call.argument(0), [])),
});

export function isBuiltInMethod(name: string): boolean {
  return METHODS.has(name);
}

export function callBuiltInMethod(name: string, receiver: ValueSet, invocation: Invocation): ValueSet {
  const call = new BuiltInCall(name, receiver, invocation);
  return (METHODS.get(name) ?? callArguments)(call) ?? call.join();
}
