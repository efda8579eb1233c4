import type { BlockStatement, Node, Statement } from "estree";
import { GUARD_NAME, METER_NAME as METER } from "../protocol.js";
import { UNCOUNTED, type Rewriting } from "./rewriting.js";
import { placed, walk } from "./syntax.js";

const TURNS = `${GUARD_NAME}Turns`;
const IS_SPENT = `--${METER}.fuel<0`;

function isLoop(node: Node): node is Extract<Statement, { body: Statement }> {
  return /^(While|DoWhile|For|ForIn|ForOf)Statement$/.test(node.type);
}

function countLoop(rewriting: Rewriting, loop: Node & { body: Statement }, ancestors: readonly Node[]): void {
  const { output } = rewriting;
  const { file, line } = rewriting.locate(loop);
  // A label must stay directly before its loop.
  const whole = placed(
    ancestors[ancestors.findLastIndex(({ type }) => type !== "LabeledStatement") + 1] ?? loop,
  );
  const body = placed(loop.body);
  const count = `if(${TURNS}++,${IS_SPENT})${METER}.spent(${JSON.stringify(`${file}:${line}`)},${TURNS});`;
  output.appendRight(whole.start, `{${UNCOUNTED}let ${TURNS}=0;`).prependLeft(whole.end, "}");
  output.appendRight(body.start, `{${UNCOUNTED}${count}`).prependLeft(body.end, "}");
}

/**
 * Puts a counter in every loop and function. In an arrow function with no braces it would move the
 * line that coverage sees, so a coverage run does without.
 */
export function countSteps(rewriting: Rewriting, { forCoverage }: { forCoverage: boolean }): void {
  const { output, program } = rewriting;
  walk(program, (node, ancestors) => {
    if (isLoop(node)) return countLoop(rewriting, node, ancestors);
    if (!/^(Arrow)?Function(Declaration|Expression)$/.test(node.type)) return;
    const body = placed((node as { body: BlockStatement }).body);
    if (body.type === "BlockStatement") {
      output.appendLeft(body.start + 1, `${UNCOUNTED}if(${IS_SPENT})${METER}.spent();`);
    } else if (!forCoverage) {
      output.appendRight(body.start, `(${IS_SPENT}&&${METER}.spent(),`).prependLeft(body.end, ")");
    }
  });
}
