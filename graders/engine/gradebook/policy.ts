import { IANAZone } from "luxon";
import { z } from "zod";
import { InputError } from "../model/errors.js";
import { didYouMean } from "../model/wording.js";
import { readJson } from "../system/read-json.js";
import { isoOf, momentOf, readDeadline } from "./times.js";

const percent = z.number().min(0).max(100);
const points = z.number().min(0);

const penaltySchema = z
  .strictObject({
    percentPerDay: percent.optional(),
    pointsPerDay: points.optional(),
    maxPercent: percent.optional(),
    maxPoints: points.optional(),
  })
  .refine(
    ({ percentPerDay, pointsPerDay }) => (percentPerDay === undefined) !== (pointsPerDay === undefined),
    'Give either "percentPerDay" or "pointsPerDay"',
  );

const policySchema = z.strictObject({
  schemaVersion: z.literal(1).default(1),
  /** Left out only where a service such as Gradescope or Canvas supplies it. */
  deadline: z.string().optional(),
  timeZone: z.string().optional(),
  graceMinutes: z.number().min(0).max(525_600).default(0),
  penalty: penaltySchema.optional(),
  /** For each student, over the whole term. They are used before any penalty is taken. */
  freeLateDays: z.int().min(0).max(365).optional(),
  /** A later deadline, by student or group. */
  extensions: z.record(z.string(), z.string()).default({}),
  /** For an LMS whose due date is missing, or is not the class's deadline. */
  ignoreLmsDeadlines: z.boolean().optional(),
});

/** Once read, each of its times is in ISO 8601 with an offset. */
export type Policy = z.infer<typeof policySchema>;

/** Abbreviations are refused, since they mislead: Node takes "BST" for Bangladesh. */
function checkZone(zone: string, file: string): void {
  if (/\/|^(UTC|GMT)$/i.test(zone) && IANAZone.isValidZone(zone)) return;
  const guess = didYouMean(zone, Intl.supportedValuesOf("timeZone"));
  throw new InputError(
    `${file}, timeZone: "${zone}" is not the full name of a time zone.${guess} Use one such as "America/New_York", "Europe/Madrid" or "UTC".`,
  );
}

export async function readPolicy(file: string): Promise<Policy> {
  const policy = await readJson(file, "the policy", policySchema);
  if (policy.timeZone !== undefined) checkZone(policy.timeZone, file);
  const deadlineAt = (key: string, text: string): string =>
    readDeadline(text, policy.timeZone, `${file}, ${key}`);
  return {
    ...policy,
    deadline: policy.deadline === undefined ? undefined : deadlineAt("deadline", policy.deadline),
    extensions: Object.fromEntries(
      Object.entries(policy.extensions).map(([who, due]) => [who, deadlineAt(`extensions.${who}`, due)]),
    ),
  };
}

/** An LMS's deadline that has no offset is read on the same clock as its hand-in times. */
export function inPolicyZone(time: string | undefined, policy: Policy | undefined): string | undefined {
  if (time === undefined || policy?.deadline === undefined) return undefined;
  return isoOf(momentOf(time, momentOf(policy.deadline, policy.timeZone).zone));
}
