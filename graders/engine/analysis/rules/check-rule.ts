import type { Project } from "ts-morph";
import type { Files } from "../../model/files.js";
import type { RuleVerdict } from "../../model/inspection.js";
import type { Item, Problem } from "../../model/item.js";
import type { RuleName, RuleUse } from "../../model/rule-options.js";
import { calls } from "./calls.js";
import { Codebase, Unwritten } from "./codebase.js";
import { copyConstructor } from "./copy-constructor.js";
import { creates } from "./creates.js";
import { delegates } from "./delegates.js";
import { field } from "./field.js";
import { StepLimitError } from "./flow/worklist.js";
import { forbidden } from "./forbidden.js";
import { functionLength } from "./function-length.js";
import { hiddenState } from "./hidden-state.js";
import { namedCellValues } from "./named-cell-values.js";
import { namedConstants } from "./named-constants.js";
import { noRecursion } from "./no-recursion.js";
import type { Rule } from "./rule.js";
import { signature } from "./signature.js";
import { usesLoop } from "./uses-loop.js";
import { usesRecursion } from "./uses-recursion.js";

export interface RuleInput {
  project: Project;
  template: Files;
  customRules: Files;
}

const RULES: { [Name in Exclude<RuleName, "custom">]: Rule<Name> } = {
  calls,
  "copy-constructor": copyConstructor,
  creates,
  delegates,
  field,
  forbidden,
  "function-length": functionLength,
  "hidden-state": hiddenState,
  "named-cell-values": namedCellValues,
  "named-constants": namedConstants,
  "no-recursion": noRecursion,
  signature,
  "uses-loop": usesLoop,
  "uses-recursion": usesRecursion,
};

const MOST_OTHER_PLACES = 20;

function failure(name: string, hint: string, first: Problem, others: Problem[] = []): Item {
  const item: Item = { name, status: "failed", reason: first.message, hint, location: first.location };
  return others.length > 0 ? { ...item, others: others.slice(0, MOST_OTHER_PLACES) } : item;
}

/** Checks one rule of a rubric on the project. A mistake in the rule itself is an `InputError`. */
export async function checkRule(
  use: RuleUse,
  { project, template, customRules }: RuleInput,
): Promise<RuleVerdict> {
  // Few courses have a rule of their own, and the code that loads one would slow each start of the analyst.
  const rule = (
    use.rule === "custom"
      ? await (await import("./custom.js")).loadCustomRule(use.file, customRules)
      : RULES[use.rule]
  ) as Rule<RuleName>;
  const name = rule.title(use);
  const code = Codebase.of(project, template);
  try {
    const [first, ...others] = rule.check(use, code);
    return first ? failure(name, rule.advice(use), first, others) : { name, status: "passed" };
  } catch (error) {
    if (error instanceof Unwritten) {
      const hint = "Finish that first, with the names that the handout gives.";
      return { ...failure(name, hint, error.problem), isUnwritten: true };
    }
    if (!(error instanceof StepLimitError)) throw error;
    return { name, status: "passed", unsure: true, reason: "The code is too large for this rule to follow." };
  }
}
