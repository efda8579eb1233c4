import path from "node:path";
import { required } from "../../criteria/kinds.js";
import type { Files } from "../../model/files.js";
import type { Material } from "../../model/material.js";
import { writeAtomically } from "../../system/atomic-write.js";
import { fingerprint } from "../../system/fingerprint.js";
import { readSealed, sealedText } from "../../system/sealed.js";
import type { Environment } from "../stage-runner.js";
import { inspectionSetting } from "../stages/2-analyse.js";
import { lintKey } from "../stages/2-lint.js";
import type { Prepared } from "./prepare-course.js";
import { findHints, splitHints, withHints, type HintPlaces } from "./test-hints.js";

interface Entry extends Omit<Prepared, "testFiles"> {
  key: string;
  hintPlaces: HintPlaces;
  hints: string[];
}

/** Covers all that the run on the reference reads, which is no title, hint or number of points. */
function keyOf(material: Material, environment: Environment, testFiles: Files): string {
  return fingerprint([
    environment,
    { ...inspectionSetting(material), packagesFrom: undefined },
    [...required(material.assignment, "suites")],
    required(material.assignment, "grades").size > 0,
    material.mutants.map((mutant) => ({ ...mutant, hint: undefined })),
    [...required(material.assignment, "workFactor").keys()],
    lintKey(material),
    material.reference,
    testFiles,
  ]);
}

/** The cache is a convenience: a course that cannot be written to is graded all the same. */
export async function cachedPreparation(
  material: Material,
  environment: Environment,
  prepare: () => Promise<Prepared>,
): Promise<Prepared> {
  const { cacheFolder, assignment } = material;
  const file = path.join(cacheFolder, `${assignment.id}.json`);
  const written = { ...material.preTests, ...material.hiddenTests };
  const kept = (await readSealed(file)) as Entry | undefined;
  if (kept) {
    const { testFiles, hints } = splitHints(written, kept.hintPlaces);
    const tests =
      kept.key === keyOf(material, environment, testFiles) && withHints(kept.tests, kept.hints, hints);
    const { hidden, mutants, carrying, recorded, measuredOn } = kept;
    if (tests) return { tests, testFiles, hidden, mutants, carrying, recorded, measuredOn };
  }

  const prepared = await prepare();
  const { testFiles, ...rest } = prepared;
  const hintPlaces = findHints(written, prepared.tests);
  const { hints } = splitHints(written, hintPlaces);
  const entry: Entry = { ...rest, key: keyOf(material, environment, testFiles), hintPlaces, hints };
  await writeAtomically(path.join(cacheFolder, ".gitignore"), "*\n")
    .then(() => writeAtomically(file, sealedText(entry), { flush: false }))
    .catch(() => undefined);
  return prepared;
}
