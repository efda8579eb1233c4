import { duplicateNameProblems } from "./duplicate-names.js";
import { problemAt, type Rule } from "./rule.js";

export const creates: Rule<"creates"> = {
  title: (use) => `${use.in} makes a new ${use.class}`,
  advice: (use) => `Use new ${use.class}(…) in ${use.in} or in a helper that it calls.`,
  check(use, code) {
    const frames = code.reachedFrom(use.in);
    const { construction } = code.classNamed(use.class);
    if (construction && frames.includes(construction)) return [];
    const { declaration } = code.target(use.in);
    return [
      problemAt(declaration.compilerNode, `No code that ${use.in} can run has new ${use.class}(…).`),
      ...duplicateNameProblems(use.class, code),
    ];
  },
};
