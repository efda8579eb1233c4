// An element calls its component with its attributes. An element of the page may call the handlers that it is given.
import { ts } from "../../compiler.js";
import { invoke, UNKNOWN_ARGUMENTS } from "./calls.js";
import type { Frame } from "./frame.js";
import type { ValueSet } from "./value-set.js";

export type JsxNode = ts.JsxElement | ts.JsxSelfClosingElement | ts.JsxFragment;

export function isJsx(node: ts.Node): node is JsxNode {
  return ts.isJsxElement(node) || ts.isJsxSelfClosingElement(node) || ts.isJsxFragment(node);
}

function evaluatePart(node: ts.JsxChild | ts.JsxAttributeValue | undefined, frame: Frame): ValueSet {
  const inner = node && ts.isJsxExpression(node) ? node.expression : node;
  return inner && !ts.isJsxText(inner) ? frame.evaluate(inner) : frame.newSet();
}

export function evaluateJsx(node: JsxNode, frame: Frame): ValueSet {
  const props = frame.make("object", node);
  for (const child of "children" in node ? node.children : [])
    evaluatePart(child, frame).into(props.field("children"));
  if (ts.isJsxFragment(node)) return frame.newSet();
  const { tagName, attributes } = ts.isJsxElement(node) ? node.openingElement : node;
  const values = attributes.properties.map((attribute) => {
    const isSpread = ts.isJsxSpreadAttribute(attribute);
    const value = isSpread
      ? frame.evaluate(attribute.expression)
      : evaluatePart(attribute.initializer, frame);
    value.into(isSpread ? (props.parent ??= frame.newSet()) : props.field(attribute.name.getText()));
    return value;
  });
  const isTag = ts.isJsxNamespacedName(tagName) || /^[a-z][^.]*$/.test(tagName.getText());
  const component = isTag ? frame.newSet() : frame.evaluate(tagName);
  invoke(component, { node, frame, args: { positional: [frame.newSet().add(props)] } });
  frame.flow.worklist.whenIdle(() => {
    if (component.values.length === 0)
      invoke(frame.newSet(...values), { node, frame, args: UNKNOWN_ARGUMENTS });
  });
  return frame.newSet();
}
