// A test can check a value with no matcher, as in `if (sum !== 42) throw …`. While it passes, nothing of that
// kind is called, so these checks are found in the source, and counted when the function that holds them runs.
import type { Function as FunctionNode, Node } from "estree";
import { GUARD_NAME } from "../protocol.js";
import type { Rewriting } from "./rewriting.js";
import { chainOf, placed, walk } from "./syntax.js";

const BRANCHES =
  /^(If|Switch|While|For|ForIn|ForOf)Statement$|^(Conditional|Logical)Expression$|^CatchClause$/;

function isFunction(node: Node): node is FunctionNode {
  return /^(Arrow)?Function(Declaration|Expression)$/.test(node.type);
}

function calleeOf(node: Node | undefined): string {
  return node?.type === "CallExpression" ? (chainOf(node.callee).at(-1) ?? "") : "";
}

/** Whether `node` has something that `matches`, outside the functions in it. */
function holds(node: Node, matches: (inner: Node) => boolean): boolean {
  let isFound = false;
  walk(node, (inner) => {
    isFound ||= matches(inner);
    return !isFound && !isFunction(inner);
  });
  return isFound;
}

/** The names of Vitest's functions that always fail, and of the file's own. */
function failingNames(program: Node): Set<string> {
  const names = new Set(["fail", "unreachable"]);
  walk(program, (node) => {
    if (node.type !== "FunctionDeclaration" && node.type !== "VariableDeclarator") return;
    const definition = node.type === "VariableDeclarator" ? node.init : node;
    if (!definition || !isFunction(definition) || definition.body.type !== "BlockStatement") return;
    if (definition.body.body[0]?.type === "ThrowStatement") names.add(chainOf(node.id).join());
  });
  return names;
}

/** Whether it depends on the code under test that `failure` is reached. A `catch` that only throws again adds nothing. */
function isDecidedBy(branch: Node, failure: Node): boolean {
  if (branch.type === "CatchClause" && branch.param && failure.type === "ThrowStatement")
    return chainOf(failure.argument).join() !== chainOf(branch.param).join();
  return BRANCHES.test(branch.type) && !("test" in branch && branch.test?.type === "Literal");
}

function checkingFunctions(program: Node): Set<FunctionNode> {
  const names = failingNames(program);
  const fails = (node: Node): boolean => node.type === "ThrowStatement" || names.has(calleeOf(node));
  const found = new Set<FunctionNode>();
  walk(program, (node, ancestors) => {
    if (!fails(node)) return;
    const [owner, outer] = ancestors.filter(isFunction).reverse();
    if (!owner) return;
    const depth = ancestors.indexOf(owner);
    const path = ancestors.slice(depth);
    const isSwallowed = path.some(
      (each, index) =>
        each.type === "TryStatement" &&
        each.block === path[index + 1] &&
        each.handler &&
        !holds(each.handler, fails),
    );
    if (isSwallowed) return;
    const followsReturn = holds(
      owner.body,
      (each) => each.type === "ReturnStatement" && placed(each).end <= node.start,
    );
    if (followsReturn || path.some((each) => isDecidedBy(each, node))) return void found.add(owner);
    // A callback that must never be called is a check of the function that passes it. One that only throws is a stub.
    const call = ancestors[depth - 1];
    const isTrap = node.type !== "ThrowStatement" || /^(then|catch)$/.test(calleeOf(call));
    if (outer && call?.type === "CallExpression" && isTrap) found.add(outer);
  });
  return found;
}

export function countChecks({ program, output }: Rewriting): void {
  const count = `${GUARD_NAME}.assertions++`;
  for (const { body } of checkingFunctions(program)) {
    const { start, end } = placed(body);
    if (body.type === "BlockStatement") output.appendLeft(start + 1, `${count};`);
    else output.appendRight(start, `(${count},`).prependLeft(end, ")");
  }
}
