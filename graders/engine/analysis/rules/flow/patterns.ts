import { ts } from "../../compiler.js";
import type { Frame } from "./frame.js";
import { itemOf, UNDEFINED, type Known } from "./known.js";
import { itemAt, iterate, keyOf, read, write } from "./members.js";
import { areEqual } from "./operators.js";
import { isAccess, isAssignment, withoutWrappers } from "./syntax.js";
import type { ValueSet } from "./value-set.js";

type Binding = ts.VariableDeclaration | ts.ParameterDeclaration | ts.BindingElement;

function restOf(source: ValueSet, node: ts.Node, frame: Frame): ValueSet {
  return frame.newSet().add(frame.make("collection", node, [iterate(source, node, frame)]));
}

/** Declares a variable, a parameter or the names of a destructuring. */
export function bind(node: Binding, value: ValueSet, known: Known | undefined, frame: Frame): void {
  const fallback = ts.isVariableDeclaration(node) ? undefined : node.initializer;
  const isMissing = areEqual(known, UNDEFINED);
  if (fallback && isMissing !== false) {
    known = isMissing ? frame.flow.constants.valueOf(fallback, frame) : undefined;
    value = frame.newSet(
      value,
      frame.conditionally(() => frame.evaluate(fallback)),
    );
  }
  const { name } = node;
  if (ts.isIdentifier(name)) {
    const variable = frame.flow.names.declaredBy(node);
    // A name from `require` may stand for a variable of the other file, which has its value already.
    if (variable.declaration.getSourceFile() === node.getSourceFile()) frame.assign(variable, value, known);
    return;
  }
  for (const [index, element] of name.elements.entries()) {
    if (ts.isOmittedExpression(element)) continue;
    if (element.dotDotDotToken) {
      bind(element, ts.isArrayBindingPattern(name) ? restOf(value, element, frame) : value, undefined, frame);
    } else if (ts.isArrayBindingPattern(name)) {
      bind(element, itemAt(value, index, element, frame), itemOf(known, index), frame);
    } else {
      const key = keyOf(element.propertyName ?? element.name, frame);
      bind(element, read(value, key, element, frame), undefined, frame);
    }
  }
}

function assignToObject({ properties }: ts.ObjectLiteralExpression, value: ValueSet, frame: Frame): void {
  for (const property of properties) {
    if (ts.isSpreadAssignment(property)) assignTo(property.expression, value, undefined, frame);
    else if (ts.isPropertyAssignment(property) || ts.isShorthandPropertyAssignment(property)) {
      const target = ts.isPropertyAssignment(property) ? property.initializer : property.name;
      assignTo(target, read(value, keyOf(property.name, frame), property, frame), undefined, frame);
    }
  }
}

/** Stores a value in whatever stands on the left of an assignment. */
export function assignTo(
  wrapped: ts.Expression,
  value: ValueSet,
  known: Known | undefined,
  frame: Frame,
): void {
  const target = withoutWrappers(wrapped);
  if (ts.isIdentifier(target)) {
    const variable = frame.flow.names.variableOf(target);
    if (variable) frame.assign(variable, value, known);
  } else if (isAccess(target)) {
    write(frame.evaluate(target.expression), keyOf(target, frame), value, target, frame);
  } else if (isAssignment(target)) {
    assignTo(target.left, frame.newSet(value, frame.evaluate(target.right)), undefined, frame);
  } else if (ts.isObjectLiteralExpression(target)) {
    assignToObject(target, value, frame);
  } else if (ts.isArrayLiteralExpression(target)) {
    for (const [index, element] of target.elements.entries()) {
      if (ts.isSpreadElement(element))
        assignTo(element.expression, restOf(value, element, frame), undefined, frame);
      else assignTo(element, itemAt(value, index, element, frame), undefined, frame);
    }
  }
}
