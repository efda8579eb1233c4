import { InputError } from "../model/errors.js";
import { filesUnder, SOURCE_FOLDER, testFilesOf } from "../model/files.js";
import type { Manifest, Material } from "../model/material.js";
import { buildFaults, type Faults } from "./faulty-versions.js";
import { instructorTrees } from "./instructor-tests.js";
import type { Lane } from "./lanes.js";
import { runOnReference } from "./manifest.js";
import { REFERENCE_TREE, referenceTree } from "./student-tests.js";

/** All that depends on the course alone. */
export interface Prepared {
  manifest: Manifest;
  faults: Faults;
}

const PROBLEMS_SHOWN = 10;

/** Nobody can be graded fairly with this course. `verify` lists the problems, and other commands refuse. */
export class UnsoundCourse extends InputError {
  constructor(
    id: string,
    readonly problems: string[],
  ) {
    const heading = `The assignment "${id}" is not fit to grade with:`;
    const more = problems.length > PROBLEMS_SHOWN ? ['"shipshape verify" lists the rest.'] : [];
    super([heading, ...problems.slice(0, PROBLEMS_SHOWN), ...more].join("\n  "));
  }
}

export async function prepareCourse(lane: Lane, material: Material): Promise<Prepared> {
  const { assignment, reference, preTests, hiddenTests } = material;
  const source = filesUnder(reference, SOURCE_FOLDER);
  const [{ variants }, { faults, problems }] = await Promise.all([
    lane.analyst.inspect(material, source),
    buildFaults(lane.analyst, material),
    lane.layers(),
  ]);
  for (const [id, variant] of Object.entries(variants)) {
    const misfit = `The initialValues of the criterion "${id}" do not fit the reference.`;
    if ("problem" in variant) problems.push(`${misfit} ${variant.problem.message}`);
  }

  const trees = {
    ...instructorTrees({ assignment, source, testFiles: { ...preTests, ...hiddenTests }, variants }),
    // Nothing runs on it here, but the host refuses a faulty version that it cannot build in.
    [REFERENCE_TREE]: referenceTree(material, {}, faults),
  };
  const files = [...testFilesOf(preTests), ...testFilesOf(hiddenTests)];
  const run = await runOnReference(lane.supervisor, { assignment, trees, files }).catch((error: unknown) => {
    if (error instanceof InputError) return { tests: [], problems: [error.message] };
    throw error;
  });
  problems.push(...run.problems);
  if (problems.length > 0) throw new UnsoundCourse(assignment.id, problems);
  return { manifest: { tests: run.tests }, faults };
}
