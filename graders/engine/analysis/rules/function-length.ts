import { count } from "../../model/wording.js";
import { ts } from "../compiler.js";
import { nodesOf } from "../declarations.js";
import { isFunction, type FunctionNode } from "./flow/syntax.js";
import { functionName, problemAt, type Rule } from "./rule.js";
import { nodesInScope } from "./scope.js";

/** The lines on which some part of the body starts or ends, which leaves out blanks and comments. */
function linesOfCode({ body }: FunctionNode): number {
  const file = body.getSourceFile();
  const parts = (ts.isBlock(body) ? body.statements : [body]).flatMap(nodesOf);
  const positions = parts.flatMap((part) => [part.getStart(file), part.end]);
  return new Set(positions.map((position) => file.getLineAndCharacterOfPosition(position).line)).size;
}

export const functionLength: Rule<"function-length"> = {
  title: (use) => `No function${use.in ? ` of ${use.in}` : ""} is longer than ${count(use.maxLines, "line")}`,
  advice: () => "Move a part that does one job into a helper with a name of its own.",
  check: (use, code) =>
    nodesInScope(use.in, code)
      .filter(isFunction)
      .flatMap((node) => {
        const lines = linesOfCode(node);
        return lines > use.maxLines
          ? [problemAt(node, `${functionName(node) ?? "This function"} has ${lines} lines of code.`)]
          : [];
      }),
};
