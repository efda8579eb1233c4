import type { CallExpression } from "ts-morph";
import type { Files } from "../model/files.js";
import type { SourceLocation } from "../model/item.js";
import { isScript } from "../model/languages.js";
import { Node, Project, SyntaxKind } from "./compiler.js";

const PROMISE_METHODS = ["then", "catch", "finally"];

function asserts(callback: Node): boolean {
  return callback
    .getDescendantsOfKind(SyntaxKind.CallExpression)
    .some((call) => /^(expect|assert)\b/.test(call.getExpression().getText()));
}

/** Whether a chain such as `load().then(…).catch(…)` has an assertion in one of its callbacks. */
function assertsLater(call: CallExpression | undefined): boolean {
  const method = call?.getExpressionIfKind(SyntaxKind.PropertyAccessExpression);
  if (!call || !method || !PROMISE_METHODS.includes(method.getName())) return false;
  return (
    call.getArguments().some(asserts) || assertsLater(method.getExpressionIfKind(SyntaxKind.CallExpression))
  );
}

/** A callback that resolves a promise of the test's own is waited for by that means. */
function isInPromiseExecutor(node: Node): boolean {
  return node
    .getAncestors()
    .some((each) => Node.isNewExpression(each) && each.getExpression().getText() === "Promise");
}

/**
 * The statements that start a promise with an assertion in its callback, and drop it. A run cannot show these:
 * where the reference answers at once, the callback has run before Vitest sees that the test has ended.
 */
export function unawaitedAssertions(files: Files): SourceLocation[] {
  const project = new Project({ useInMemoryFileSystem: true, skipLoadingLibFiles: true });
  return Object.entries(files)
    .filter(([file, text]) => isScript(file) && PROMISE_METHODS.some((method) => text.includes(`.${method}`)))
    .flatMap(([file, text]) =>
      project
        .createSourceFile(file, text)
        .getDescendantsOfKind(SyntaxKind.ExpressionStatement)
        .filter((statement) => {
          const holder = statement.getExpressionIfKind(SyntaxKind.VoidExpression) ?? statement;
          return (
            assertsLater(holder.getExpressionIfKind(SyntaxKind.CallExpression)) &&
            !isInPromiseExecutor(statement)
          );
        })
        .map((statement) => ({ file, line: statement.getStartLineNumber() })),
    );
}
