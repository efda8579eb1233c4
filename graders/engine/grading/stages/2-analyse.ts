// Reads the source without running it: syntax, types, members and structure rules.
import { required } from "../../criteria/kinds.js";
import { compilerFiles } from "../../model/compiler-files.js";
import { GraderError, messageOf } from "../../model/errors.js";
import type { Files } from "../../model/files.js";
import type { Inspection, InspectionSetting } from "../../model/inspection.js";
import type { PublicMaterial } from "../../model/material.js";
import { ChildDied } from "../../system/child.js";
import type { Stage } from "../stage.js";

export interface AnalysisInput {
  setting: InspectionSetting;
  source: Files;
}

export function inspectionSetting(material: PublicMaterial): InspectionSetting {
  const { assignment, template, customRules, packagesFrom } = material;
  return {
    assignment: { given: assignment.given, allow: assignment.allow, project: assignment.project },
    rules: Object.fromEntries(required(assignment, "rules")),
    initialValues: Object.fromEntries(required(assignment, "initialValues")),
    template,
    typeSettings: compilerFiles(material),
    customRules,
    packagesFrom,
  };
}

/** Gives undefined if the compiler could not get through the code. */
export const analyse: Stage<AnalysisInput, Inspection | undefined> = {
  name: "analyse",
  // A course that has moved to another folder is still the same course.
  key: ({ setting, source }) => [{ ...setting, packagesFrom: undefined }, source],
  async run({ setting, source }, services) {
    try {
      return await services.analyst.inspect(setting, source);
    } catch (error) {
      // The rules have all worked on the reference, so one that fails here costs only this submission.
      if (!(error instanceof ChildDied) || error.wasClosed) throw new GraderError(messageOf(error));
      if (error.mayBeStarved) services.markUsedClock();
      return undefined;
    }
  },
};
