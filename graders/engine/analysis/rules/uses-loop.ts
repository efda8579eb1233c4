import { problemAt, type Rule } from "./rule.js";

export const usesLoop: Rule<"uses-loop"> = {
  title: (use) => `${use.in} uses a loop`,
  advice: (use) =>
    `Repeat the work with for, while or do, in ${use.in} or in a helper that it calls. Methods such as forEach do not count.`,
  check(use, code) {
    if (code.reachedFrom(use.in).some(({ loops }) => loops.length > 0)) return [];
    const { declaration } = code.target(use.in);
    return [
      problemAt(declaration.compilerNode, `No code that ${use.in} can run has a for, while or do loop.`),
    ];
  },
};
