import { ts } from "ts-morph";
import { invoke, NO_ARGUMENTS } from "./calls.js";
import type { Access, Frame } from "./frame.js";
import { inferReceiver } from "./receivers.js";
import type { Slot, Value } from "./slot.js";
import { bare } from "./syntax.js";
import { ANY_KEY, isCollection, ITERATOR_KEY, Thing } from "./values.js";

function computedKey(wrapped: ts.Expression, frame: Frame): string {
  const node = bare(wrapped);
  const known = frame.flow.folder.valueOf(node, frame);
  frame.evaluate(node);
  if (known?.kind === "primitive") return String(known.value);
  const isIterator = ts.isPropertyAccessExpression(node) && /^(async)?iterator$/i.test(node.name.text);
  if (isIterator) return ITERATOR_KEY;
  // A constant that holds a symbol is a key of its own.
  const declaration = ts.isIdentifier(node) ? frame.flow.names.variableOf(node)?.declaration : undefined;
  const made = declaration && ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
  const isSymbol = made && ts.isCallExpression(made) && /^Symbol\b/.test(made.expression.getText());
  return isSymbol ? `@@${made.getSourceFile().fileName}:${made.pos}` : ANY_KEY;
}

/** The key that an access or a member's name stands for. */
export function keyOf(node: ts.AccessExpression | ts.PropertyName | ts.BindingName, frame: Frame): string {
  if (ts.isPropertyAccessExpression(node)) return node.name.text;
  if (ts.isElementAccessExpression(node)) return computedKey(node.argumentExpression, frame);
  if (ts.isComputedPropertyName(node)) return computedKey(node.expression, frame);
  return "text" in node ? node.text : ANY_KEY;
}

export function isItemKey(key: string): boolean {
  return key === ANY_KEY || /^\d+$/.test(key);
}

/** Visits each object of a slot, and its ancestors as far as the one that declares the key. */
function eachHolder(target: Slot, key: string, visit: (holder: Thing) => void): void {
  const seen = new Set<Thing>();
  const search = (slot: Slot): void =>
    slot.each((value) => {
      if (!(value instanceof Thing) || seen.has(value)) return;
      seen.add(value);
      visit(value);
      if (value.parent && !value.declared?.has(key)) search(value.parent);
    });
  search(target);
}

function accessorsOf(holder: Thing, key: string, kind: ts.SyntaxKind): Value[] {
  return (
    holder.accessors?.get(key)?.flatMap((accessor) => (accessor.kind === kind ? [accessor.closure] : [])) ??
    []
  );
}

/** What a member may hold. Getters run with `self`. */
export function lookUp(target: Slot, key: string, node: ts.Node, frame: Frame, self: Slot = target): Slot {
  const result = frame.slot();
  eachHolder(target, key, (holder) => {
    (key === ANY_KEY ? holder.contents : holder.field(key)).into(result);
    if (holder.kind === "collection" ? isItemKey(key) : !holder.declared?.has(key))
      holder.field(ANY_KEY).into(result);
    for (const getter of accessorsOf(holder, key, ts.SyntaxKind.GetAccessor)) {
      invoke(frame.slot().add(getter), { node, frame, self, args: NO_ARGUMENTS }).into(result);
    }
  });
  return result;
}

export function read(target: Slot, key: string, node: ts.Node, frame: Frame, self?: Slot): Slot {
  const access: Access = { kind: "read", node, target, key };
  frame.accesses.push(access);
  const result = lookUp(target, key, node, frame, self);
  inferReceiver(access, frame, (candidates) => lookUp(candidates, key, node, frame).into(result));
  return result;
}

export function write(target: Slot, key: string, value: Slot, node: ts.Node, frame: Frame): void {
  const access: Access = { kind: "write", node, target, key };
  frame.accesses.push(access);
  target.each((thing) => {
    if (thing instanceof Thing) value.into(thing.field(key));
  });
  eachHolder(target, key, (holder) => {
    for (const setter of accessorsOf(holder, key, ts.SyntaxKind.SetAccessor)) {
      invoke(frame.slot().add(setter), { node, frame, self: target, args: { slots: [value] } });
    }
  });
  inferReceiver(access, frame, (candidates) => lookUp(candidates, key, node, frame));
}

/** An array of two, as `entries` gives. */
export function pairOf(key: Slot | undefined, value: Slot, node: ts.Node, frame: Frame): Thing {
  const pair = frame.make("collection", node);
  key?.into(pair.field("0"));
  value.into(pair.field("1"));
  return pair;
}

/** What a class's own `[Symbol.iterator]` hands out, by a generator or by `next`. */
function iterateOwn(source: Slot, node: ts.Node, frame: Frame): Slot {
  const call = (self: Slot, key: string): Slot =>
    invoke(lookUp(self, key, node, frame), { node, frame, self, args: NO_ARGUMENTS });
  const iterator = call(source, ITERATOR_KEY);
  const items = lookUp(call(iterator, "next"), "value", node, frame);
  iterator.each((value) => {
    if (isCollection(value)) value.contents.into(items);
  });
  return items;
}

/** What `for…of` and a spread take out of a slot. */
export function iterate(source: Slot, node: ts.Node, frame: Frame): Slot {
  frame.accesses.push({ kind: "read", node, target: source, key: ANY_KEY });
  const items = frame.slot();
  let own: Slot | undefined;
  let pair: Thing | undefined;
  source.each((value) => {
    if (!(value instanceof Thing)) return;
    if (value.kind === "object") (own ??= iterateOwn(source, node, frame)).into(items);
    else if (!value.keys) value.contents.into(items);
    else {
      items.add((pair ??= frame.make("collection", node)));
      value.keys.into(pair.field("0"));
      value.contents.into(pair.field("1"));
    }
  });
  return items;
}

/** One name of `[a, b] = source`. */
export function itemAt(source: Slot, index: number, node: ts.Node, frame: Frame): Slot {
  const item = read(source, String(index), node, frame);
  const others = frame.slot();
  source.each((value) => {
    if (value instanceof Thing && (value.kind === "object" || value.keys)) others.add(value);
  });
  iterate(others, node, frame).into(item);
  return item;
}
