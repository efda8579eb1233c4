import { ts } from "../compiler.js";
import { isComparison } from "./flow/operators.js";
import { isFunction, isLoop, withoutWrappers } from "./flow/syntax.js";

function ancestorsOf(node: ts.Node): ts.Node[] {
  const chain = [node];
  for (const { parent } of chain) if (parent && !isLoop(parent) && !isFunction(parent)) chain.push(parent);
  return chain;
}

/** The `cell` of `if (cell === 0)`. */
function subjectOf(node: ts.Node): string | undefined {
  const condition = ts.isIfStatement(node) ? withoutWrappers(node.expression) : undefined;
  const isTest = condition && ts.isBinaryExpression(condition) && isComparison(condition.operatorToken.kind);
  return isTest ? condition.left.getText() : undefined;
}

function endsInJump(node: ts.Node): boolean {
  const last = ts.isBlock(node) ? node.statements.at(-1) : undefined;
  return last !== undefined && (ts.isContinueStatement(last) || ts.isReturnStatement(last));
}

/** Whether the code chooses between the two nodes, within one turn of a loop or one call of a function. */
export function areAlternatives(one: ts.Node, other: ts.Node): boolean {
  const [earlier, later] =
    one.pos < other.pos ? [ancestorsOf(one), ancestorsOf(other)] : [ancestorsOf(other), ancestorsOf(one)];
  const shared = earlier.find((node) => later.includes(node));
  if (!shared) return false;
  const [toEarlier, toLater] = [
    earlier.slice(0, earlier.indexOf(shared)),
    later.slice(0, later.indexOf(shared)),
  ];
  const [first, second] = [toEarlier.at(-1), toLater.at(-1)];
  if (!first || !second) return false;
  if (ts.isIfStatement(shared)) return first !== shared.expression;
  if (ts.isCaseBlock(shared) || toEarlier.some(endsInJump)) return true;
  // Beginners write a separate `if` for each value of one variable.
  return subjectOf(first) !== undefined && subjectOf(first) === subjectOf(second);
}
