import type { FunctionSpan } from "../model/inspection.js";
import { ts } from "./compiler.js";
import { declarationsOf, initialValueOf, unwrap } from "./declarations.js";
import { pathOf } from "./symbols.js";

/** The top-level functions and the members that hold code. A function inside one counts as part of it. */
export function functionsIn(file: ts.SourceFile): FunctionSpan[] {
  const lineAt = (position: number): number => file.getLineAndCharacterOfPosition(position).line + 1;
  return declarationsOf(file).flatMap(({ symbol, node }): FunctionSpan[] => {
    const value = initialValueOf(node);
    const code = value ? unwrap(value) : node;
    const isFunction = ts.isFunctionLike(code);
    if (isFunction ? !("body" in code && code.body) : !value || ts.isClassLike(code)) return [];
    const parameterTypes = isFunction ? code.parameters.map(({ type }) => type?.getText() ?? "") : undefined;
    const [firstLine, lastLine] = [lineAt(node.getStart()), lineAt(node.getEnd())];
    return [{ symbol, file: pathOf(file), firstLine, lastLine, parameterTypes }];
  });
}
