// A criterion that names the wrong files in `grades` would be forgiven the very faults that it tests for.
import type { Proof } from "../../criteria/kind.js";
import { filterFiles, sourceOf } from "../../model/files.js";
import type { Material } from "../../model/material.js";
import { listOf } from "../../model/wording.js";
import type { Grader } from "../grader.js";
import { gradedFilesOf } from "./graded-files.js";

/** Gives no proof if no criterion has `grades`. */
export async function proveGrades(
  { assignment, reference, template }: Pick<Material, "assignment" | "reference" | "template">,
  grader: Pick<Grader, "runTests">,
): Promise<Proof[]> {
  const problems = await Promise.all(
    gradedFilesOf(assignment).map(async ({ files, criteria }) => {
      const unwritten = {
        ...filterFiles(sourceOf(reference), (file) => !files.includes(file)),
        ...filterFiles(template, (file) => files.includes(file)),
      };
      const verdicts = await grader.runTests(unwritten, { criteria });
      return criteria
        .filter((id) => verdicts.every(({ test, status }) => test.criterion !== id || status === "passed"))
        .map(
          (id) =>
            `"${id}" grades ${listOf(files)}, but all its tests pass with the template in place of the reference there. In "grades", name the files that its tests are about.`,
        );
    }),
  );
  const claim = "Each criterion tests the files that it grades";
  return problems.length > 0 ? [{ claim, problems: problems.flat() }] : [];
}
