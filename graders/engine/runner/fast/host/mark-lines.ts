import type { Node } from "estree";
import { LINES_NAME as LINES } from "../protocol.js";
import type { Rewriting } from "./rewriting.js";
import { placed, walk } from "./syntax.js";

/** Each `file:line` has one slot for as long as the host lives, so modules that stay compiled never share one. */
const slots = new Map<string, number>();

function marker(rewriting: Rewriting, node: Node): string {
  const { file, line } = rewriting.locate(node);
  const slot = slots.get(`${file}:${line}`) ?? slots.size;
  slots.set(`${file}:${line}`, slot);
  return `${LINES}.seen[${slot}]||${LINES}.reach(${slot},${JSON.stringify(file)},${line})`;
}

/** The bodies that are one statement with no braces. An `else if` is left alone, so that a long chain stays flat. */
function bareBodies(node: Node): Node[] {
  const isLoop = /^(While|DoWhile|For|ForIn|ForOf)Statement$/.test(node.type) && "body" in node;
  const otherwise = node.type === "IfStatement" && node.alternate?.type !== "IfStatement" && node.alternate;
  const bodies = node.type === "IfStatement" ? [node.consequent, otherwise] : [isLoop && (node.body as Node)];
  return bodies.flatMap((body) => (body && body.type !== "BlockStatement" ? [body] : []));
}

/** Makes each statement in a block say that it ran. This must be the last rewriting, as it goes outside all others. */
export function markLines(rewriting: Rewriting): void {
  const { output, program } = rewriting;
  const enclose = (node: Node, before: string, after: string): void =>
    void output.prependRight(placed(node).start, before).appendLeft(placed(node).end, after);
  walk(program, (node) => {
    const statements =
      node.type === "BlockStatement" ? node.body : node.type === "SwitchCase" ? node.consequent : [];
    for (const statement of statements)
      output.prependRight(placed(statement).start, `${marker(rewriting, statement)};`);
    for (const body of bareBodies(node)) enclose(body, `{${marker(rewriting, body)};`, "}");
    if (node.type === "ArrowFunctionExpression" && node.body.type !== "BlockStatement")
      enclose(node.body, `(${marker(rewriting, node.body)},`, ")");
  });
}
