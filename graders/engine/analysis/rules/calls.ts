import type { ts } from "ts-morph";
import { listOf } from "../../model/wording.js";
import type { Codebase } from "./codebase.js";
import { framesFrom } from "./flow/frame.js";
import { isFunction } from "./flow/syntax.js";
import { problemAt, type Rule } from "./rule.js";

/** The target's function. If a wrapper such as `logged(function …)` creates it, that is the one returned. */
function codeOf(symbol: string, code: Codebase): (ts.Node | undefined)[] {
  const definition = code.need(symbol).definition.compilerNode;
  return isFunction(definition) ? [definition] : code.enter(symbol).calls.map(({ callee }) => callee.code);
}

export const calls: Rule<"calls"> = {
  title: (use) => `${use.in} calls ${listOf(use.targets)}`,
  advice: (use) =>
    `Call ${listOf(use.targets)} from ${use.in} or from a helper of it, and do not work the answer out a second time.`,
  check(use, code) {
    const { declaration } = code.target(use.in);
    const callers = code.enter(use.in).calls.flatMap(({ callee }) => framesFrom(callee));
    const called = new Set(callers.flatMap((frame) => frame.calls).map(({ callee }) => callee.code));
    const missed = use.targets.filter((target) => !codeOf(target, code).some((node) => called.has(node)));
    if (missed.length === 0) return [];
    return [
      problemAt(declaration.compilerNode, `No code that ${use.in} can run calls ${listOf(missed, "or")}.`),
    ];
  },
};
