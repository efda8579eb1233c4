import type { Material } from "../../model/material.js";
import { fingerprint } from "../../system/fingerprint.js";

/** What `rescored` can apply to a stored result, with nothing run. */
const SCORING_ONLY = { title: undefined, points: undefined, hint: undefined, allOrNothing: undefined };
const PLACES = { packagesFrom: undefined, cacheFolder: undefined };

/** Stands for all of the course that can change a verdict, wherever the course lies. */
export function courseFingerprint(material: Material): string {
  const criteria = material.assignment.criteria.map((criterion) => ({ ...criterion, ...SCORING_ONLY }));
  return fingerprint({
    ...material,
    ...PLACES,
    assignment: { ...material.assignment, ...SCORING_ONLY, criteria },
  });
}
