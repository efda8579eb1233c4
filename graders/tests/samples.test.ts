// This repository's course. `shipshape verify` grades every sample in full, which takes minutes, so its workflow does that.
import { readFileSync } from "node:fs";
import path from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { Analyst } from "../engine/analysis/analyst.js";
import { openAssignment } from "../engine/course/material.js";
import { loadSamples } from "../engine/course/samples.js";
import { Grader } from "../engine/grading/grader.js";
import { inspectionSetting } from "../engine/grading/stages/2-analyse.js";
import { verifyAssignment } from "../engine/grading/verify.js";
import { sourceOf } from "../engine/model/files.js";
import { givenFiles } from "../engine/model/submission.js";
import { copyFolder, ROOT, scratch, writeFiles } from "./support/shipshape.js";

const ASSIGNMENTS = [
  {
    id: "battleship",
    leastFaulty: 40,
    // A syntax error, a rule that needs tests, and own tests that are weak or worthless.
    // parity.test.ts and grade.test.ts each grade a wrong answer in full.
    faultyInFull: [
      ...["board-lacks-a-brace", "loop-written-twice"],
      ...["tests-skip-the-repeat", "tests-expect-21", "tests-skip-the-board", "tests-assert-nothing"],
    ],
  },
  {
    id: "battleship-classic",
    leastFaulty: 15,
    faultyInFull: ["does-nothing", "half-placed"],
  },
  {
    id: "nested-squares",
    leastFaulty: 15,
    faultyInFull: ["does-nothing", "slightly-off"],
  },
];

const analyst = new Analyst();
afterAll(() => analyst.close());

for (const { id, leastFaulty, faultyInFull } of ASSIGNMENTS) {
  const { course, material } = await openAssignment({ course: ROOT, assignment: id });
  const samples = await loadSamples(course, material);
  const correct = samples.filter(({ loses }) => loses.length === 0).map((sample) => sample.id);
  const inFull = [...correct, ...faultyInFull];

  describe(id, () => {
    const grader = new Grader(material, { trusted: true });
    afterAll(() => grader.close());

    /** Runs nothing but what this one criterion needs. */
    async function fails(criterion: string, source: Record<string, string>): Promise<boolean> {
      const { kind } = material.assignment.criteria.find((each) => each.id === criterion)!;
      if (kind === "tests") {
        const verdicts = await grader.runTests(source, { criteria: [criterion], stopAtFirstFailure: true });
        return verdicts.some(({ status }) => status === "failed" || status === "timed-out");
      }
      expect(["structure", "types"], "Add this sample to faultyInFull").toContain(kind);
      const { typeErrors, structure } = await analyst.inspect(inspectionSetting(material), source);
      return kind === "types"
        ? typeErrors.length > 0
        : structure[criterion].some(({ status }) => status === "failed");
    }

    it("is sound, with every correct sample and some faulty ones graded in full", async () => {
      expect(correct.length).toBeGreaterThanOrEqual(5);
      expect(samples.length - correct.length).toBeGreaterThanOrEqual(leastFaulty);

      const root = scratch();
      const folder = `graders/course/${id}/samples`;
      copyFolder(path.join(ROOT, folder), path.join(root, folder));
      const list = JSON.parse(readFileSync(path.join(root, folder, "samples.json"), "utf8"));
      list.samples = list.samples.filter((sample) => inFull.includes(sample.id));
      writeFiles(root, { [`${folder}/samples.json`]: JSON.stringify(list) });

      const proofs = await verifyAssignment({ ...course, root }, material, grader, () => {});
      expect(proofs.flatMap(({ problems }) => problems)).toEqual([]);
      expect(proofs.map(({ claim }) => claim).join()).toContain(
        `(${correct.length} correct, ${faultyInFull.length} faulty)`,
      );
    });

    it.each(samples.filter((sample) => !inFull.includes(sample.id)))(
      "finds the fault of $id in each criterion that must lose",
      async ({ baseFiles, edits, loses }) => {
        const source = sourceOf({ ...(await analyst.applyEdits(baseFiles, edits)), ...givenFiles(material) });
        for (const criterion of loses) expect(await fails(criterion, source), criterion).toBe(true);
      },
    );

    it("finds no fault in the reference in that way", async () => {
      const reference = sourceOf({ ...material.reference, ...givenFiles(material) });
      for (const kind of ["tests", "structure", "types"]) {
        const criterion = material.assignment.criteria.find((each) => each.kind === kind)!.id;
        expect(await fails(criterion, reference), criterion).toBe(false);
      }
    });
  });
}
