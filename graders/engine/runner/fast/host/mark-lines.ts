import type { Node } from "estree";
import { LINES_NAME as LINES } from "../protocol.js";
import type { Rewriting } from "./rewriting.js";
import { placed, walk } from "./syntax.js";

const RESET = `${LINES}Reset`;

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
  // Each line has a variable of the module's own, which V8 reads several times as fast as a property.
  const flags = new Set<string>();
  const marker = (node: Node): string => {
    const { file, line } = rewriting.locate(node);
    const flag = `${LINES}${line}`;
    flags.add(flag);
    return `${flag}||(${flag}=${LINES}.reach(${RESET},${JSON.stringify(file)},${line}))`;
  };
  const enclose = (node: Node, before: string, after: string): void =>
    void output.prependRight(placed(node).start, before).appendLeft(placed(node).end, after);
  walk(program, (node) => {
    const statements =
      node.type === "BlockStatement" ? node.body : node.type === "SwitchCase" ? node.consequent : [];
    for (const statement of statements) output.prependRight(placed(statement).start, `${marker(statement)};`);
    for (const body of bareBodies(node)) enclose(body, `{${marker(body)};`, "}");
    if (node.type === "ArrowFunctionExpression" && node.body.type !== "BlockStatement")
      enclose(node.body, `(${marker(node.body)},`, ")");
  });
  if (flags.size === 0) return;
  // Both declarations are hoisted, so they also serve a function that a circular import calls early.
  const clearing = [...flags].map((flag) => `${flag}=false;`).join("");
  output.append(`\n;var ${[...flags].join()};function ${RESET}(){${clearing}}`);
}
