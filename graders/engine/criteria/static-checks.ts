// The items of the two kinds that run nothing: structure and types.
import type { Inspection } from "../model/inspection.js";
import type { Item } from "../model/item.js";
import type { CriterionOf } from "../model/rubric.js";
import { count } from "../model/wording.js";
import type { Causes } from "./causes.js";

const MOST_TYPE_ERRORS = 20;
const TYPES_NAME = "src/ has no type errors";

export function notInspected(name: string): Item {
  return { name, status: "blocked", reason: "The compiler could not get through your code." };
}

export function typesItem({ typeErrors, syntaxErrors }: Inspection, causes: Causes): Item {
  const [first, ...others] = typeErrors;
  if (!first) return { name: TYPES_NAME, status: "passed" };
  const [broken] = syntaxErrors;
  const unlisted = others.length - MOST_TYPE_ERRORS;
  return {
    name: TYPES_NAME,
    status: "failed",
    reason: first.message,
    location: first.location,
    others: [
      ...others.slice(0, MOST_TYPE_ERRORS),
      ...(unlisted > 0 ? [{ message: `And ${count(unlisted, "more error")}.` }] : []),
    ],
    cause: broken && causes.ofSyntaxError(broken.message, broken.location),
  };
}

/** A rule about a member that is missing or still a stub is folded under that cause. */
export function structureItems(
  { id, rules }: CriterionOf<"structure">,
  inspection: Inspection,
  causes: Causes,
): Item[] {
  return (inspection.structure[id] ?? []).map((item, index) => {
    const rule = rules[index];
    if (item.status === "passed" || !rule) return item;
    const target = inspection.members.find(({ symbol }) => "in" in rule && rule.in === symbol);
    const broken = inspection.syntaxErrors.find(
      ({ location }) => location.file === (item.location?.file ?? target?.file),
    );
    if (broken) return { ...item, cause: causes.ofSyntaxError(broken.message, broken.location) };
    return target && target.state !== "written" ? { ...item, cause: causes.ofMember(target) } : item;
  });
}
