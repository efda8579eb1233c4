import { commonJsExports, requiredPath } from "../../commonjs.js";
import { ts } from "../../compiler.js";
import { evaluateCall } from "./call-sites.js";
import { closureOf } from "./calls.js";
import { addMethod, defineClass } from "./classes.js";
import { evaluateModuleName, exportsOf } from "./commonjs.js";
import type { Frame } from "./frame.js";
import { evaluateJsx, isJsx } from "./jsx.js";
import { iterate, keyOf, read } from "./members.js";
import type { Variable } from "./names.js";
import { isComparison, isShortCircuit, reachesRight, truthOf } from "./operators.js";
import { assignTo } from "./patterns.js";
import {
  isAccess,
  isAssignment,
  isFunction,
  isIncrement,
  withoutWrappers,
  type FunctionNode,
} from "./syntax.js";
import type { ValueSet } from "./value-set.js";
import { ANY_KEY } from "./values.js";

const { SyntaxKind } = ts;

/** A module or a namespace is treated as an object whose fields are its exports. */
function evaluateVariable(variable: Variable, frame: Frame): ValueSet {
  const { declaration } = variable;
  if (!ts.isSourceFile(declaration) && !ts.isModuleDeclaration(declaration)) return frame.variable(variable);
  if (ts.isSourceFile(declaration) && commonJsExports(declaration).length > 0)
    return exportsOf(declaration, frame);
  const { names, namespaces, modules } = frame.flow;
  let set = namespaces.get(variable);
  if (set) return set;
  const namespace = frame.make("object", declaration);
  namespaces.set(variable, (set = frame.newSet().add(namespace)));
  const module = names.checker.getSymbolAtLocation(
    ts.isSourceFile(declaration) ? declaration : declaration.name,
  );
  for (const symbol of module ? names.checker.getExportsOfModule(module) : []) {
    const exported = names.original(symbol).valueDeclaration;
    if (exported) evaluateVariable(names.variableAt(exported), modules).into(namespace.field(symbol.name));
  }
  return set;
}

function evaluateName(node: ts.Identifier, frame: Frame): ValueSet {
  const variable = frame.flow.names.variableOf(node);
  if (variable) return evaluateVariable(variable, frame);
  const isArguments = node.text === "arguments";
  return isArguments ? frame.newSet().add(frame.make("collection", node, frame.parameters)) : frame.newSet();
}

function evaluateArray(node: ts.ArrayLiteralExpression, frame: Frame): ValueSet {
  const array = frame.make("collection", node);
  const hasSpread = node.elements.some(ts.isSpreadElement);
  for (const [index, element] of node.elements.entries()) {
    evaluate(element, frame).into(array.field(hasSpread ? ANY_KEY : String(index)));
  }
  return frame.newSet().add(array);
}

function evaluateObject(node: ts.ObjectLiteralExpression, frame: Frame): ValueSet {
  const object = frame.make("object", node);
  for (const property of node.properties) {
    if (ts.isSpreadAssignment(property))
      evaluate(property.expression, frame).into((object.parent ??= frame.newSet()));
    else if (ts.isPropertyAssignment(property) || ts.isShorthandPropertyAssignment(property)) {
      const key = keyOf(property.name, frame);
      (object.declared ??= new Set()).add(key);
      evaluate(ts.isPropertyAssignment(property) ? property.initializer : property.name, frame).into(
        object.field(key),
      );
    } else if (isFunction(property)) addMethod(object, property, frame);
  }
  return frame.newSet().add(object);
}

function evaluateShortCircuit(node: ts.BinaryExpression, frame: Frame): ValueSet {
  const goesOn = reachesRight(node.operatorToken.kind, frame.flow.constants.valueOf(node.left, frame));
  const left = evaluate(node.left, frame);
  const right = (): ValueSet =>
    isAssignment(node) ? evaluateAssignment(node, frame) : evaluate(node.right, frame);
  if (goesOn !== undefined) return goesOn ? right() : left;
  const isAnd = node.operatorToken.kind === SyntaxKind.AmpersandAmpersandToken;
  return frame.newSet(frame.conditionally(right), isAnd ? undefined : left);
}

function evaluateAssignment(node: ts.BinaryExpression, frame: Frame): ValueSet {
  const known = frame.flow.constants.valueOf(node.right, frame);
  const value = evaluate(node.right, frame);
  assignTo(node.left, value, known, frame);
  return value;
}

function evaluateBinary(node: ts.BinaryExpression, frame: Frame): ValueSet {
  const operator = node.operatorToken.kind;
  if (isShortCircuit(operator)) return evaluateShortCircuit(node, frame);
  if (operator === SyntaxKind.EqualsToken) return evaluateAssignment(node, frame);
  const left = evaluate(node.left, frame);
  const right = evaluate(node.right, frame);
  if (isComparison(operator)) frame.comparisons.push([left, right]);
  else if (isAssignment(node)) assignTo(node.left, frame.newSet(), undefined, frame);
  return operator === SyntaxKind.CommaToken ? right : frame.newSet();
}

function evaluateConditional(
  { condition, whenTrue, whenFalse }: ts.ConditionalExpression,
  frame: Frame,
): ValueSet {
  const truth = truthOf(frame.flow.constants.valueOf(condition, frame));
  evaluate(condition, frame);
  if (truth !== undefined) return evaluate(truth ? whenTrue : whenFalse, frame);
  return frame.conditionally(() => frame.newSet(evaluate(whenTrue, frame), evaluate(whenFalse, frame)));
}

/** Evaluates a function or class expression. Its own name is in scope inside it. */
function evaluateDefinition(node: FunctionNode | ts.ClassExpression, frame: Frame): ValueSet {
  const value = ts.isClassExpression(node)
    ? defineClass(node, frame)
    : frame.newSet().add(closureOf(node, frame));
  if (node.name) frame.assign(frame.flow.names.declaredBy(node), value, undefined);
  return value;
}

function evaluateOperands(node: ts.Node, frame: Frame): void {
  node.forEachChild((child) => {
    if (ts.isTemplateSpan(child)) evaluate(child.expression, frame);
    else if (ts.isExpression(child)) evaluate(child, frame);
  });
}

function evaluateUnwrapped(node: ts.Expression, frame: Frame): ValueSet {
  if (ts.isIdentifier(node)) return evaluateModuleName(node, frame) ?? evaluateName(node, frame);
  if (isJsx(node)) return evaluateJsx(node, frame);
  const path = requiredPath(node);
  const required = path && frame.flow.names.requiredFile(path);
  if (required) return evaluateVariable(frame.flow.names.variableAt(required), frame);
  if (node.kind === SyntaxKind.ThisKeyword) return frame.self;
  if (node.kind === SyntaxKind.SuperKeyword) return frame.newSet(frame.home?.parent);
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
    return frame.newSet();
  }
  evaluateOperands(node, frame);
  if (isIncrement(node)) assignTo(node.operand, frame.newSet(), undefined, frame);
  return frame.newSet();
}

/** Walks the parts of an expression that can run, and returns the set of values that it may have. */
export function evaluate(wrapped: ts.Expression, frame: Frame): ValueSet {
  const node = withoutWrappers(wrapped);
  let set = frame.expressions.get(node);
  // The result is cached, because the target of `a[i] += 1` is visited twice.
  if (!set) frame.expressions.set(node, (set = evaluateUnwrapped(node, frame)));
  return set;
}
