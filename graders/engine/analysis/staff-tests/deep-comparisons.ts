import { ts } from "../compiler.js";
import { isAccess } from "../rules/flow/syntax.js";

/** An assertion that compares objects field by field. */
export interface DeepComparison {
  matcher: string;
  /** It is absent if the matcher compares a part of the subject, such as a mock's arguments. */
  actual?: ts.Expression;
  expected: readonly ts.Expression[];
}

const OF_SUBJECT = /^(toEqual|toStrictEqual|toContainEqual|toMatchObject|toBeOneOf|eqls?)$/;
const OF_PART = /^(toHaveProperty|to\w*(Called|Returned|Resolved)\w*With)$/;
const OF_ASSERT = /^(not)?(deep\w+)$|^\w+DeepMembers$/i;

/** The `expect(…)` at the start of a chain such as `expect(a).not.toEqual`, and the names that follow it. */
function chainOf(callee: ts.Expression): { start: ts.Expression; names: string[] } {
  const names: string[] = [];
  let start = callee;
  for (; isAccess(start); start = start.expression)
    if (ts.isPropertyAccessExpression(start)) names.unshift(start.name.text);
  return { start, names };
}

/** Recognises the deep comparisons of Vitest's `expect` and `assert`, in Jest's style and in Chai's. */
export function deepComparisonAt(node: ts.Node): DeepComparison | undefined {
  if (!ts.isCallExpression(node)) return undefined;
  const { start, names } = chainOf(node.expression);
  const matcher = names.at(-1) ?? "";
  if (start.getText() === "assert" && OF_ASSERT.test(matcher))
    return { matcher, actual: node.arguments[0], expected: node.arguments.slice(1, 2) };
  if (!ts.isCallExpression(start) || !/^expect\b/.test(start.expression.getText())) return undefined;
  if (OF_PART.test(matcher)) return { matcher, expected: node.arguments };
  if (!OF_SUBJECT.test(matcher) && !names.includes("deep")) return undefined;
  return {
    matcher: names.includes("deep") ? `deep.${matcher}` : matcher,
    actual: start.arguments[0],
    expected: node.arguments.slice(0, 1),
  };
}
