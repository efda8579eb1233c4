// Carries errors forward, as a fair marker does: a fault in one file is not charged again in the files that use it.
import { required } from "../../criteria/kinds.js";
import { sourceOf, type Files } from "../../model/files.js";
import type { Inspection } from "../../model/inspection.js";
import type { ManifestTest, Material } from "../../model/material.js";
import type { Outcome } from "../../model/outcome.js";
import type { Prepared } from "../prepare/prepare-course.js";
import type { StageRunner } from "../stage-runner.js";
import { staffTestsInput } from "../stages/3-staff-tests.js";
import { rerunStaffTests } from "../stages/rerun-staff-tests.js";
import { costsPoints, gradedFilesOf, type GradedFiles } from "./graded-files.js";
import { reachedFrom } from "./imported-files.js";
import { isStarted } from "./started.js";
import { swapFiles, swapVariants } from "./swap-files.js";

export interface CarryInput {
  material: Material;
  prepared: Prepared;
  source: Files;
  inspection: Inspection | undefined;
  /** One for each of the prepared tests. */
  outcomes: readonly (Outcome | null)[];
}

/** For each test that earns its credit after all, the files whose reference copies it passed with. */
export type Forgiven = Map<ManifestTest, string[]>;

interface Group extends GradedFiles {
  failing: ManifestTest[];
  /** The other graded files that its failing tests may use. */
  uses: string[];
  /** The files that were swapped in its last run, and the failing tests that then passed. */
  swapped: string[];
  passed: ManifestTest[];
}

/** One round settles files that do not import each other. Further rounds are for those that do. */
const MOST_ROUNDS = 3;

/** The groups with failing tests whose files the student has begun. Those that use the fewest others come first. */
function failingGroups(input: CarryInput, started: readonly string[]): Group[] {
  const { material, prepared, source, outcomes } = input;
  const trees = [source, sourceOf(material.reference)].map((files) => ({ ...files, ...prepared.testFiles }));
  const groups = gradedFilesOf(material.assignment).flatMap(({ files, criteria }) => {
    const failing = prepared.tests.filter(
      ({ criterion }, index) => criteria.includes(criterion) && outcomes[index]?.status !== "passed",
    );
    if (failing.length === 0 || !files.some((file) => started.includes(file))) return [];
    const reached = reachedFrom([...failing.map(({ file }) => file), ...files], trees);
    const uses = started.filter((file) => reached.has(file) && !files.includes(file));
    return [{ files, criteria, failing, uses, swapped: [], passed: [] }];
  });
  return groups.sort((a, b) => a.uses.length - b.uses.length);
}

/** The files that lose points in their own criteria, after all that is forgiven so far. */
function losingFiles(groups: readonly Group[], { assignment }: Material): Set<string> {
  const costly = new Set(assignment.criteria.filter(costsPoints).map(({ id }) => id));
  const loses = ({ failing, passed }: Group): boolean =>
    failing.some((test) => costly.has(test.criterion) && !passed.includes(test));
  return new Set(groups.filter(loses).flatMap(({ files }) => files));
}

/** The group's failing tests that pass once its `swapped` files are the reference's. */
async function rerun(group: Group, input: CarryInput, stages: StageRunner): Promise<ManifestTest[]> {
  const { material, prepared, source, inspection } = input;
  const { assignment, reference, template } = material;
  const graded = [...required(assignment, "grades").values()].flat();
  const privateFiles = Object.keys(reference).filter((file) => !(file in template) && !graded.includes(file));
  const swap = { files: group.swapped, reference, privateFiles };
  const variants = swapVariants(source, swap, {
    student: inspection?.variants ?? {},
    reference: prepared.carrying?.variants ?? {},
  });
  // The tests before a failing one run too, since the state that they leave may be why it fails.
  const tests = prepared.tests.filter((test, index) =>
    group.failing.some((other) => other.file === test.file && prepared.tests.indexOf(other) >= index),
  );
  const passes = await stages.run(
    rerunStaffTests,
    staffTestsInput(assignment, { ...prepared, tests }, swapFiles(source, swap), variants),
  );
  return group.failing.filter((test) => passes[tests.indexOf(test)]);
}

/** Every file that it swaps is one that the student has begun, and that still loses points in its own criteria. */
export async function carryErrors(input: CarryInput, stages: StageRunner): Promise<Forgiven> {
  const { material, prepared, source, inspection } = input;
  if (!inspection || !prepared.carrying) return new Map();
  const template = { source: material.template, stubs: prepared.carrying.stubs };
  const started = [...new Set(gradedFilesOf(material.assignment).flatMap(({ files }) => files))]
    .filter((file) => isStarted(file, { source, members: inspection.members }, template))
    .sort();
  const groups = failingGroups(input, started);

  for (let round = 0; round < MOST_ROUNDS; round++) {
    for (const group of groups) {
      const losing = losingFiles(groups, material);
      const swapped = group.uses.filter((file) => losing.has(file));
      if (swapped.join() === group.swapped.join()) continue;
      group.swapped = swapped;
      group.passed = swapped.length > 0 ? await rerun(group, input, stages) : [];
    }
  }

  // If the rounds ran out, a run may still rest on a file that has since been cleared.
  const losing = losingFiles(groups, material);
  const sound = groups.filter(({ swapped }) => swapped.every((file) => losing.has(file)));
  return new Map(sound.flatMap(({ passed, swapped }) => passed.map((test) => [test, swapped] as const)));
}
