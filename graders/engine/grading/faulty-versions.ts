import type { Analyst } from "../analysis/analyst.js";
import { counts } from "../criteria/mutants.js";
import { differingPaths } from "../model/differing-paths.js";
import type { Mutant } from "../model/edits.js";
import { InputError } from "../model/errors.js";
import { filesUnder, SOURCE_FOLDER, type Files } from "../model/files.js";
import type { Material } from "../model/material.js";
import { criteriaOfKind } from "../model/rubric.js";
import type { Tree } from "../runner/fast/protocol.js";

export type Faults = NonNullable<Tree["mutants"]>;

/** The edited file, or why there is none. */
async function applied(analyst: Analyst, source: Files, mutant: Mutant): Promise<Faults[number] | string> {
  const stale = `The faulty version "${mutant.id}" in mutants.json does not apply.`;
  try {
    const edited = await analyst.applyEdits(source, [mutant]);
    const [file] = differingPaths(source, edited);
    return file === undefined
      ? `${stale} It changes nothing.`
      : { id: mutant.id, file, text: edited[file] ?? "" };
  } catch (error) {
    if (error instanceof InputError) return `${stale} ${error.message}`;
    throw error;
  }
}

function unmatched({ mutants, assignment }: Material): string[] {
  const criteria = criteriaOfKind(assignment, "mutants");
  return [
    ...mutants
      .filter((mutant) => !criteria.some((criterion) => counts(criterion, mutant)))
      .map(
        (mutant) =>
          `No criterion counts the faulty version "${mutant.id}". Add "${mutant.in}" to the "in" of one.`,
      ),
    ...criteria
      .filter((criterion) => !mutants.some((mutant) => counts(criterion, mutant)))
      .map(({ id }) => `The criterion "${id}" counts no faulty version. Add one to mutants.json.`),
  ];
}

export async function buildFaults(
  analyst: Analyst,
  material: Material,
): Promise<{ faults: Faults; problems: string[] }> {
  const source = filesUnder(material.reference, SOURCE_FOLDER);
  const built = await Promise.all(material.mutants.map((mutant) => applied(analyst, source, mutant)));
  return {
    faults: built.filter((each) => typeof each !== "string"),
    problems: [...built.filter((each) => typeof each === "string"), ...unmatched(material)],
  };
}
