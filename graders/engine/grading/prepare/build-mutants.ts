import type { Analyst } from "../../analysis/analyst.js";
import { differingPaths } from "../../model/differing-paths.js";
import type { Mutant } from "../../model/edits.js";
import { InputError } from "../../model/errors.js";
import { sourceOf, type Files } from "../../model/files.js";
import type { Material } from "../../model/material.js";
import type { MutatedFile } from "../../runner/runner.js";

/** The edited file, or why there is none. */
async function applied(analyst: Analyst, source: Files, mutant: Mutant): Promise<MutatedFile | string> {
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

export async function buildMutants(
  analyst: Analyst,
  material: Material,
): Promise<{ mutants: MutatedFile[]; problems: string[] }> {
  const source = sourceOf(material.reference);
  const built = await Promise.all(material.mutants.map((mutant) => applied(analyst, source, mutant)));
  return {
    mutants: built.filter((each) => typeof each !== "string"),
    problems: built.filter((each) => typeof each === "string"),
  };
}
