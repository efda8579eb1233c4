import { recursiveCalls } from "./recursion.js";
import { functionName, problemAt, type Rule } from "./rule.js";

export const noRecursion: Rule<"no-recursion"> = {
  title: (use) => `${use.in} does not use recursion`,
  advice: () => "Keep what changes from one step to the next in variables, and repeat the step with a loop.",
  check(use, code) {
    const byPlace = new Map(recursiveCalls(code.enter(use.in)).map((call) => [call.node, call]));
    return [...byPlace.values()].map(({ node, caller, callee }) => {
      const name = (callee.code && functionName(callee.code)) ?? "A function";
      const helper = caller.code !== callee.code && caller.code && functionName(caller.code);
      return problemAt(node, `${name} calls itself here${helper ? `, by way of ${helper}` : ""}.`);
    });
  },
};
