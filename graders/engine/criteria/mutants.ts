import type { Mutant } from "../model/edits.js";
import type { Item } from "../model/item.js";
import type { CriterionOf } from "../model/rubric.js";
import type { Causes } from "./causes.js";
import { validKeys, type JudgedTest, type OwnTestFile } from "./own-tests.js";

export interface MutantFindings {
  mutants: readonly Mutant[];
  files: readonly OwnTestFile[];
  caught: ReadonlyMap<number, JudgedTest>;
}

export function counts({ in: targets }: CriterionOf<"mutants">, mutant: Mutant): boolean {
  return targets?.some((target) => `${mutant.in}.`.startsWith(`${target}.`)) ?? true;
}

/** Names nothing that only the reference has, such as a private method. */
function itemName(mutant: Mutant, index: number, template: string): string {
  const parts = mutant.in.split(".");
  const isPublic = (name: string): boolean => template.split(/[^\w$]+/).includes(name);
  const firstPrivate = parts.findIndex((part) => !isPublic(part));
  const place = parts.slice(0, firstPrivate < 0 ? undefined : firstPrivate).join(".");
  return `Your tests catch faulty version ${index + 1}${place ? `, of ${place}` : ""}`;
}

function withoutValidTests(files: readonly OwnTestFile[], causes: Causes): string {
  const tests = files.flatMap((file) => file.tests.map(({ record }) => record));
  const todo = tests.find(({ status }) => status === "todo");
  const isUntouched = tests.every(({ status }) => status === "todo");
  return causes.add("no valid tests", {
    kind: isUntouched ? "not-started" : "set-up",
    title: isUntouched ? "Your own tests are not written yet" : "None of your own tests counts",
    advice: isUntouched
      ? "Complete the TODO tests in tests/own/."
      : "A test counts if it checks something and passes on the instructor's solution. Each that does not is listed with its reason.",
    location: isUntouched ? todo?.location : undefined,
  });
}

/** `template` is the text of the template's source, which tells the public names. */
export function mutantItems(
  criterion: CriterionOf<"mutants">,
  { mutants, files, caught }: MutantFindings,
  template: string,
  causes: Causes,
): Item[] {
  const hasValidTests = files.some((file) => validKeys(file).length > 0);
  return mutants.flatMap((mutant, index): Item[] => {
    if (!counts(criterion, mutant)) return [];
    const known = { name: itemName(mutant, index, template), hidden: true };
    const catcher = caught.get(index)?.record.name;
    if (catcher !== undefined)
      return [
        { ...known, status: "passed", evidence: { message: `"${mutant.id}" is caught by "${catcher}".` } },
      ];
    const missed = {
      ...known,
      status: "failed",
      hint: mutant.hint,
      evidence: { message: `"${mutant.id}" is not caught.` },
    } as const;
    return [
      hasValidTests
        ? { ...missed, reason: "All your tests pass on this faulty version." }
        : { ...missed, cause: withoutValidTests(files, causes) },
    ];
  });
}
