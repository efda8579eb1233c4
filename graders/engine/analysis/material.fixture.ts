import type { z } from "zod";
import type { Files } from "../model/files.js";
import type { PublicMaterial } from "../model/material.js";
import { assignmentSchema } from "../criteria/rubric-schema.js";
import { inspectionSetting } from "../grading/stages/2-analyse.js";
import type { InspectionSetting } from "../model/inspection.js";

export function materialOf(
  template: Files = {},
  assignment: Partial<z.input<typeof assignmentSchema>> = {},
): PublicMaterial & InspectionSetting {
  const material = {
    assignment: assignmentSchema.parse({
      id: "queue",
      title: "Queue",
      points: 1,
      criteria: [{ id: "types", title: "Types", kind: "types", points: 1 }],
      ...assignment,
    }),
    template,
    preTests: {},
    customRules: {},
    typeSettings: {},
    packagesFrom: ".",
  };
  return { ...inspectionSetting(material), ...material };
}

/** The same for an imported project. */
export function importedOf(
  template: Files = {},
  framework: "jest" | "mocha" = "jest",
): PublicMaterial & InspectionSetting {
  return materialOf(template, { project: { runner: "project", framework, tests: ["**/*.test.*"] } });
}
