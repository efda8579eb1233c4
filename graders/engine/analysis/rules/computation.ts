import { ts } from "../compiler.js";
import { nodesOf } from "../declarations.js";
import type { Names } from "./flow/names.js";
import { isArithmetic, isOrdering, isShortCircuit } from "./flow/operators.js";
import { isAssignment, isLoop, withoutWrappers, withWrappers } from "./flow/syntax.js";
import { isLogging, type Work } from "./work.js";

const COLLECTORS = new Set(["add", "push", "unshift", "set"]);

/** Whether a call only stores an item, as `all.add(item)` does. `p = point.add(step)` computes a result. */
function isCollecting(call: ts.CallExpression, names: Names): boolean {
  const callee = withoutWrappers(call.expression);
  if (!ts.isPropertyAccessExpression(callee) || !COLLECTORS.has(callee.name.text)) return false;
  const method = names.symbolOf(callee.name)?.valueDeclaration;
  return (
    ts.isExpressionStatement(withWrappers(call).parent) || (method !== undefined && !names.isOwn(method))
  );
}

/** Whether the node uses `this`, or a variable or function that is declared outside the loop or callback. */
function looksOutside(node: ts.Node, work: Work, names: Names): boolean {
  return nodesOf(node).some((part) => {
    const isMember = ts.isPropertyAccessExpression(part.parent) && part.parent.name === part;
    const declaration = ts.isIdentifier(part) && !isMember ? names.variableOf(part)?.declaration : undefined;
    if (!declaration || ts.isClassLike(declaration)) return part.kind === ts.SyntaxKind.ThisKeyword;
    return !ts.findAncestor(declaration, (above) => above === work);
  });
}

function computes(node: ts.Node, work: Work, names: Names): boolean {
  const gives = (flags: ts.TypeFlags): boolean => (names.checker.getTypeAtLocation(node).flags & flags) !== 0;
  if (ts.isBinaryExpression(node)) {
    const operator = node.operatorToken.kind;
    if (isAssignment(node)) return operator !== ts.SyntaxKind.EqualsToken && !isShortCircuit(operator);
    if (!isArithmetic(operator)) return isOrdering(operator);
    return !gives(ts.TypeFlags.StringLike) || looksOutside(node, work, names);
  }
  if (ts.isTemplateExpression(node)) return looksOutside(node, work, names);
  if (!ts.isCallExpression(node) && !ts.isNewExpression(node)) return isLoop(node);
  if (isLogging(node) || (ts.isCallExpression(node) && isCollecting(node, names))) return false;
  if (node.arguments?.some((argument) => looksOutside(argument, work, names))) return true;
  // A helper that maps the item to a string or a number only converts it, so it does not count.
  return (
    looksOutside(node.expression, work, names) && !gives(ts.TypeFlags.StringLike | ts.TypeFlags.NumberLike)
  );
}

/** False for work that only picks out, moves or converts items, as `(item) => item.copy()` does. */
export function isComputation(work: Work, names: Names): boolean {
  return nodesOf(isLoop(work) ? work.statement : work.body).some((node) => computes(node, work, names));
}
