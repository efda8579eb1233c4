import type { CallExpression, Node, Program } from "estree";
import { shorten } from "../../../model/wording.js";
import { GUARD_NAME } from "../protocol.js";
import type { Label } from "../worker/guard.js";
import type { Rewriting } from "./rewriting.js";
import { chainOf, placed, walk } from "./syntax.js";

const DECLARERS = ["it", "test", "describe", "suite"];
/** These take a table, a condition, fixtures or a hook, and not a test's name. */
const TAKES_NO_NAME = /^(each|for|skipIf|runIf|extend|override|scoped|(before|after|around)(All|Each))$/;
const LONGEST_NAME = 200;

function declarerNames({ body }: Program): Set<string> {
  const aliases = body
    .flatMap((node) => (node.type === "ImportDeclaration" ? node.specifiers : []))
    .filter(
      (each) =>
        each.type === "ImportSpecifier" && "name" in each.imported && DECLARERS.includes(each.imported.name),
    );
  return new Set([...DECLARERS, ...aliases.map(({ local }) => local.name)]);
}

/** What `test.extend` returns can have any name, so a test is also known by its shape: a text, and then a function. */
function looksLikeTest({ arguments: [name, ...rest] }: CallExpression, parent: Node | undefined): boolean {
  return (
    /^(ExpressionStatement|ArrowFunctionExpression)$/.test(parent?.type ?? "") &&
    /Literal$/.test(name?.type ?? "") &&
    rest.some(({ type }) => type.endsWith("FunctionExpression"))
  );
}

/**
 * Hands each test's name to the runner as it stands in the source. The name that a run works out
 * could carry anything that the test has learnt about the reference.
 */
export function labelTests(rewriting: Rewriting): void {
  const { program, output, code } = rewriting;
  const declarers = declarerNames(program);
  walk(program, (node, ancestors) => {
    if (node.type !== "CallExpression" || !node.arguments[0] || node.arguments[0].type === "SpreadElement")
      return;
    const chain = chainOf(node.callee);
    const declares =
      declarers.has(chain[0] ?? "") ||
      (node.arguments.length > 1 && DECLARERS.includes(chain[1] ?? "")) ||
      looksLikeTest(node, ancestors.at(-1));
    if (!declares || TAKES_NO_NAME.test(chain.at(-1) ?? "")) return;
    const name = placed(node.arguments[0]);
    const text =
      name.type === "Literal" ? String(name.value) : code.slice(name.start, name.end).replace(/^`|`$/g, "");
    const label: Label = { text: shorten(text, LONGEST_NAME), location: rewriting.locate(node) };
    output
      .prependRight(name.start, `${GUARD_NAME}.named(${JSON.stringify(label)},`)
      .appendLeft(name.end, ")");
  });
}
