import type { z } from "zod";
import type { Files } from "../model/files.js";
import type { PublicMaterial } from "../model/material.js";
import { assignmentSchema } from "../model/rubric.js";

export function materialOf(
  template: Files = {},
  assignment: Partial<z.input<typeof assignmentSchema>> = {},
): PublicMaterial {
  return {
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
}
