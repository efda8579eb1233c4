import { ts } from "ts-morph";
import { evaluateCall } from "./call-sites.js";
import { closureOf } from "./calls.js";
import { addMethod, defineClass } from "./classes.js";
import type { Frame } from "./frame.js";
import { iterate, keyOf, read } from "./members.js";
import type { Variable } from "./names.js";
import { isComparison, isShortCircuit, reachesRight, truthOf } from "./operators.js";
import { assignTo } from "./patterns.js";
import type { Slot } from "./slot.js";
import { bare, isAccess, isAssignment, isFunction, isIncrement, type FunctionNode } from "./syntax.js";
import { ANY_KEY } from "./values.js";

const { SyntaxKind } = ts;

/** A module or a namespace is treated as an object whose fields are its exports. */
function evaluateVariable(variable: Variable, frame: Frame): Slot {
  const { declaration } = variable;
  if (!ts.isSourceFile(declaration) && !ts.isModuleDeclaration(declaration)) return frame.variable(variable);
  const { names, namespaces, modules } = frame.flow;
  let slot = namespaces.get(variable);
  if (slot) return slot;
  const namespace = frame.make("object", declaration);
  namespaces.set(variable, (slot = frame.slot().add(namespace)));
  const module = names.checker.getSymbolAtLocation(
    ts.isSourceFile(declaration) ? declaration : declaration.name,
  );
  for (const symbol of module ? names.checker.getExportsOfModule(module) : []) {
    const exported = names.original(symbol).valueDeclaration;
    if (exported) evaluateVariable(names.variableAt(exported), modules).into(namespace.field(symbol.name));
  }
  return slot;
}

function evaluateName(node: ts.Identifier, frame: Frame): Slot {
  const variable = frame.flow.names.variableOf(node);
  if (variable) return evaluateVariable(variable, frame);
  const isArguments = node.text === "arguments";
  return isArguments ? frame.slot().add(frame.make("collection", node, frame.parameters)) : frame.slot();
}

function evaluateArray(node: ts.ArrayLiteralExpression, frame: Frame): Slot {
  const array = frame.make("collection", node);
  const hasSpread = node.elements.some(ts.isSpreadElement);
  for (const [index, element] of node.elements.entries()) {
    evaluate(element, frame).into(array.field(hasSpread ? ANY_KEY : String(index)));
  }
  return frame.slot().add(array);
}

function evaluateObject(node: ts.ObjectLiteralExpression, frame: Frame): Slot {
  const object = frame.make("object", node);
  for (const property of node.properties) {
    if (ts.isSpreadAssignment(property))
      evaluate(property.expression, frame).into((object.parent ??= frame.slot()));
    else if (ts.isPropertyAssignment(property) || ts.isShorthandPropertyAssignment(property)) {
      const key = keyOf(property.name, frame);
      (object.declared ??= new Set()).add(key);
      evaluate(ts.isPropertyAssignment(property) ? property.initializer : property.name, frame).into(
        object.field(key),
      );
    } else if (isFunction(property)) addMethod(object, property, frame);
  }
  return frame.slot().add(object);
}

function evaluateShortCircuit(node: ts.BinaryExpression, frame: Frame): Slot {
  const goesOn = reachesRight(node.operatorToken.kind, frame.flow.folder.valueOf(node.left, frame));
  const left = evaluate(node.left, frame);
  const right = (): Slot =>
    isAssignment(node) ? evaluateAssignment(node, frame) : evaluate(node.right, frame);
  if (goesOn !== undefined) return goesOn ? right() : left;
  const isAnd = node.operatorToken.kind === SyntaxKind.AmpersandAmpersandToken;
  return frame.slot(frame.perhaps(right), isAnd ? undefined : left);
}

function evaluateAssignment(node: ts.BinaryExpression, frame: Frame): Slot {
  const known = frame.flow.folder.valueOf(node.right, frame);
  const value = evaluate(node.right, frame);
  assignTo(node.left, value, known, frame);
  return value;
}

function evaluateBinary(node: ts.BinaryExpression, frame: Frame): Slot {
  const operator = node.operatorToken.kind;
  if (isShortCircuit(operator)) return evaluateShortCircuit(node, frame);
  if (operator === SyntaxKind.EqualsToken) return evaluateAssignment(node, frame);
  const left = evaluate(node.left, frame);
  const right = evaluate(node.right, frame);
  if (isComparison(operator)) frame.comparisons.push([left, right]);
  else if (isAssignment(node)) assignTo(node.left, frame.slot(), undefined, frame);
  return operator === SyntaxKind.CommaToken ? right : frame.slot();
}

function evaluateConditional(
  { condition, whenTrue, whenFalse }: ts.ConditionalExpression,
  frame: Frame,
): Slot {
  const truth = truthOf(frame.flow.folder.valueOf(condition, frame));
  evaluate(condition, frame);
  if (truth !== undefined) return evaluate(truth ? whenTrue : whenFalse, frame);
  return frame.perhaps(() => frame.slot(evaluate(whenTrue, frame), evaluate(whenFalse, frame)));
}

/** A function or class expression, whose name is in scope within itself. */
function evaluateDefinition(node: FunctionNode | ts.ClassExpression, frame: Frame): Slot {
  const value = ts.isClassExpression(node)
    ? defineClass(node, frame)
    : frame.slot().add(closureOf(node, frame));
  if (node.name) frame.assign(frame.flow.names.declaredBy(node), value, undefined);
  return value;
}

function evaluateOperands(node: ts.Node, frame: Frame): void {
  node.forEachChild((child) => {
    if (ts.isTemplateSpan(child)) evaluate(child.expression, frame);
    else if (ts.isExpression(child)) evaluate(child, frame);
  });
}

function evaluateBare(node: ts.Expression, frame: Frame): Slot {
  if (ts.isIdentifier(node)) return evaluateName(node, frame);
  if (node.kind === SyntaxKind.ThisKeyword) return frame.self;
  if (node.kind === SyntaxKind.SuperKeyword) return frame.slot(frame.home?.parent);
  if (isAccess(node)) {
    const self = node.expression.kind === SyntaxKind.SuperKeyword ? frame.self : undefined;
    return read(evaluate(node.expression, frame), keyOf(node, frame), node, frame, self);
  }
  if (ts.isCallExpression(node) || ts.isNewExpression(node) || ts.isTaggedTemplateExpression(node)) {
    return evaluateCall(node, frame);
  }
  if (ts.isBinaryExpression(node)) return evaluateBinary(node, frame);
  if (ts.isConditionalExpression(node)) return evaluateConditional(node, frame);
  if (ts.isArrayLiteralExpression(node)) return evaluateArray(node, frame);
  if (ts.isObjectLiteralExpression(node)) return evaluateObject(node, frame);
  if (isFunction(node) || ts.isClassExpression(node)) return evaluateDefinition(node, frame);
  if (ts.isSpreadElement(node)) return iterate(evaluate(node.expression, frame), node, frame);
  if (ts.isAwaitExpression(node)) return evaluate(node.expression, frame);
  if (ts.isYieldExpression(node) && node.expression) {
    const value = evaluate(node.expression, frame);
    (node.asteriskToken ? iterate(value, node, frame) : value).into(frame.result);
    return frame.slot();
  }
  evaluateOperands(node, frame);
  if (isIncrement(node)) assignTo(node.operand, frame.slot(), undefined, frame);
  return frame.slot();
}

/** Walks the live parts of an expression, and gives the slot of its values. */
export function evaluate(wrapped: ts.Expression, frame: Frame): Slot {
  const node = bare(wrapped);
  let slot = frame.expressions.get(node);
  // The target of `a[i] += 1` is met twice.
  if (!slot) frame.expressions.set(node, (slot = evaluateBare(node, frame)));
  return slot;
}
