import { recursiveCalls } from "./recursion.js";
import { problemAt, type Rule } from "./rule.js";

export const usesRecursion: Rule<"uses-recursion"> = {
  title: (use) => `${use.in} uses recursion`,
  advice: (use) =>
    `Answer the smallest case at once, and for any other let ${use.in}, or a helper of it, call itself on a smaller one.`,
  check(use, code) {
    if (recursiveCalls(code.enter(use.in)).length > 0) return [];
    const { declaration } = code.target(use.in);
    return [
      problemAt(declaration.compilerNode, `Neither ${use.in} nor any function that it reaches calls itself.`),
    ];
  },
};
