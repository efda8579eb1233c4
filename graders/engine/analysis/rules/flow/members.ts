import { ts } from "../../compiler.js";
import { invoke, NO_ARGUMENTS } from "./calls.js";
import type { Access, Frame } from "./frame.js";
import { inferReceiver } from "./receivers.js";
import { withoutWrappers } from "./syntax.js";
import type { Value, ValueSet } from "./value-set.js";
import { AbstractObject, ANY_KEY, isCollection, ITERATOR_KEY } from "./values.js";

function computedKey(wrapped: ts.Expression, frame: Frame): string {
  const node = withoutWrappers(wrapped);
  const known = frame.flow.constants.valueOf(node, frame);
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

/** Visits each object in `target`, and its prototype chain up to the object that declares the key. */
function eachHolder(target: ValueSet, key: string, visit: (holder: AbstractObject) => void): void {
  const seen = new Set<AbstractObject>();
  const search = (set: ValueSet): void =>
    set.each((value) => {
      if (!(value instanceof AbstractObject) || seen.has(value)) return;
      seen.add(value);
      visit(value);
      if (value.parent && !value.declared?.has(key)) search(value.parent);
    });
  search(target);
}

function accessorsOf(holder: AbstractObject, key: string, kind: ts.SyntaxKind): Value[] {
  const accessors = holder.accessors?.get(key) ?? [];
  return accessors.filter((accessor) => accessor.kind === kind).map(({ closure }) => closure);
}

/** The values that a member may hold. A getter is called with `self` as its `this`. */
export function lookUp(
  target: ValueSet,
  key: string,
  node: ts.Node,
  frame: Frame,
  self: ValueSet = target,
): ValueSet {
  const result = frame.newSet();
  eachHolder(target, key, (holder) => {
    (key === ANY_KEY ? holder.contents : holder.field(key)).into(result);
    if (holder.kind === "collection" ? isItemKey(key) : !holder.declared?.has(key))
      holder.field(ANY_KEY).into(result);
    for (const getter of accessorsOf(holder, key, ts.SyntaxKind.GetAccessor)) {
      invoke(frame.newSet().add(getter), { node, frame, self, args: NO_ARGUMENTS }).into(result);
    }
  });
  return result;
}

export function read(target: ValueSet, key: string, node: ts.Node, frame: Frame, self?: ValueSet): ValueSet {
  const access: Access = { kind: "read", node, target, key };
  frame.accesses.push(access);
  const result = lookUp(target, key, node, frame, self);
  inferReceiver(access, frame, (candidates) => lookUp(candidates, key, node, frame).into(result));
  return result;
}

export function write(target: ValueSet, key: string, value: ValueSet, node: ts.Node, frame: Frame): void {
  const access: Access = { kind: "write", node, target, key };
  frame.accesses.push(access);
  target.each((object) => {
    if (object instanceof AbstractObject) value.into(object.field(key));
  });
  eachHolder(target, key, (holder) => {
    for (const setter of accessorsOf(holder, key, ts.SyntaxKind.SetAccessor)) {
      invoke(frame.newSet().add(setter), { node, frame, self: target, args: { positional: [value] } });
    }
  });
  inferReceiver(access, frame, (candidates) => lookUp(candidates, key, node, frame));
}

/** The items that an object's own `[Symbol.iterator]` yields, as a generator or through `next`. */
function iterateOwn(source: ValueSet, node: ts.Node, frame: Frame): ValueSet {
  const call = (self: ValueSet, key: string): ValueSet =>
    invoke(lookUp(self, key, node, frame), { node, frame, self, args: NO_ARGUMENTS });
  const iterator = call(source, ITERATOR_KEY);
  const items = lookUp(call(iterator, "next"), "value", node, frame);
  iterator.each((value) => {
    if (isCollection(value)) value.contents.into(items);
  });
  return items;
}

/** The items that `for…of` or a spread gets from `source`. */
export function iterate(source: ValueSet, node: ts.Node, frame: Frame): ValueSet {
  frame.accesses.push({ kind: "read", node, target: source, key: ANY_KEY });
  const items = frame.newSet();
  let own: ValueSet | undefined;
  let pair: AbstractObject | undefined;
  source.each((value) => {
    if (!(value instanceof AbstractObject)) return;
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

/** The item at `index` in a destructuring such as `[a, b] = source`. */
export function itemAt(source: ValueSet, index: number, node: ts.Node, frame: Frame): ValueSet {
  const item = read(source, String(index), node, frame);
  const others = frame.newSet();
  source.each((value) => {
    if (value instanceof AbstractObject && (value.kind === "object" || value.keys)) others.add(value);
  });
  iterate(others, node, frame).into(item);
  return item;
}
