import { z } from "zod";
import type { Inspection, RuleVerdict } from "../../model/inspection.js";
import type { Item } from "../../model/item.js";
import { ruleSchema, type RuleUse } from "../../model/rule-options.js";
import { fingerprint } from "../../system/fingerprint.js";
import type { Causes } from "../causes.js";
import type { Kind } from "../kind.js";
import { notInspected } from "../not-inspected.js";

const options = z.object({ rules: z.array(ruleSchema).min(1) });

function withoutWording(rule: RuleUse): RuleUse {
  return { ...rule, title: undefined, hint: undefined };
}

/** A rule about code that does not parse, is missing or is still a stub is folded under that cause. */
function causeOf(
  rule: RuleUse,
  { location }: Item,
  inspection: Inspection,
  causes: Causes,
): string | undefined {
  const target = inspection.members.find(({ symbol }) => "in" in rule && rule.in === symbol);
  const broken = inspection.syntaxErrors.find(
    (error) => error.location.file === (location?.file ?? target?.file),
  );
  if (broken) return causes.ofSyntaxError(broken.message, broken.location);
  return target && target.state !== "written" ? causes.ofMember(target) : undefined;
}

function ruleItem(rule: RuleUse, verdict: RuleVerdict, inspection: Inspection, causes: Causes): Item {
  const { isUnwritten, ...item } = { ...verdict, name: rule.title ?? verdict.name };
  if (item.status === "passed") return item;
  const hint = isUnwritten ? item.hint : (rule.hint ?? item.hint);
  return { ...item, hint, cause: causeOf(rule, item, inspection, causes) };
}

/** The source must be built as some rules say. */
export const structure: Kind<z.infer<typeof options>> = {
  name: "structure",
  options,
  judges: "source",
  requires: ({ rules }) => ({ rules: rules.map(withoutWording) }),
  items({ id, rules }, { inspection }, causes) {
    if (!inspection) return [notInspected("The structure rules hold")];
    return rules.flatMap((rule, index) => {
      const verdict = inspection.structure[id]?.[index];
      const identity = fingerprint(withoutWording(rule));
      return verdict ? { ...ruleItem(rule, verdict, inspection, causes), identity } : [];
    });
  },
  forKit: ({ rules }) => ({ rules }),
};
