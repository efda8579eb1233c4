import type { ts } from "ts-morph";
import { TokenizedFile } from "./tokens.js";

/**
 * The line of the `{` that most likely lacks its `}`, if one does. The compiler notices only much later,
 * but the indentation shows it: the next `}` that starts a line stands further left than it should.
 */
export function lineOfUnclosedBrace(file: ts.SourceFile): number | undefined {
  const open: { line: number; indent: number }[] = [];
  let suspect: number | undefined;
  for (const { key, start } of new TokenizedFile(file).tokens) {
    if (key !== "{" && key !== "}") continue;
    const { line, character } = file.getLineAndCharacterOfPosition(start);
    const indent = file.text.slice(start - character, start + 1).search(/\S/);
    if (key === "{") open.push({ line: line + 1, indent });
    const closed = key === "}" ? open.pop() : undefined;
    if (closed && character === indent && indent < closed.indent) suspect ??= closed.line;
  }
  return open.length === 0 ? undefined : (suspect ?? open.at(-1)?.line);
}
