import { z } from "zod";
import type { Policy } from "../../gradebook/policy.js";
import { hasOffset, readableTime } from "../../gradebook/times.js";
import { People } from "../../model/people.js";
import { roundPoints } from "../../model/scoring.js";
import { readJson } from "../../system/read-json.js";

/** Undefined for a time that cannot be read, or that has no offset. */
function exactTime(value: unknown): string | undefined {
  const time = readableTime(String(value));
  return time !== undefined && hasOffset(time) ? time : undefined;
}

// Gradescope's own files differ from its documentation, so an unexpected value is ignored and the rest is read.
const time = z.unknown().transform(exactTime).optional();
const text = z
  .union([z.string(), z.number().transform(String)])
  .optional()
  .catch(undefined);
const points = text.transform((value) => (value && /^\d+(\.\d+)?$/.test(value) ? Number(value) : undefined));
const assignmentSchema = z
  .object({ due_date: time, total_points: points.optional() })
  .optional()
  .catch(undefined);

const metadataSchema = z.object({
  created_at: time,
  assignment: assignmentSchema,
  users: z
    .array(z.object({ id: text, sid: text, email: text, name: text, assignment: assignmentSchema }))
    .catch([]),
});

/** Who handed the work in and when, and when it was due for them. */
export interface HandIn {
  student: string;
  name?: string;
  submitted?: string;
  due?: string;
  /** What the assignment is worth in Gradescope, with the questions that are marked by hand. */
  totalPoints?: number;
}

/** A group has the latest date of any member: their own in Gradescope, or their extension in the policy. */
export async function readHandIn(file: string, policy: Policy | undefined): Promise<HandIn> {
  const { created_at, assignment, users } = await readJson(file, "the submission's metadata", metadataSchema);
  const ids = users.flatMap(({ sid, email, id }) => [sid || [], email || [], id || []].flat());
  const people = new People(users.map(({ sid = "", email = "" }) => ({ id: sid, otherIds: [email] })));
  // Gradescope's own number must match exactly, since without leading zeros it could be another student's SID.
  const extensions = Object.entries(policy?.extensions ?? {})
    .filter(([who]) => ids.includes(who) || people.withId(who).length > 0)
    .map(([, due]) => due);
  const own = users.map((user) => user.assignment?.due_date ?? assignment?.due_date);
  const dueDates = (users.length > 0 ? own : [assignment?.due_date]).filter((each) => each !== undefined);
  const [due] = [...(dueDates.length > 0 ? dueDates : [policy?.deadline]), ...extensions]
    .filter((each) => each !== undefined)
    .sort((a, b) => Date.parse(b) - Date.parse(a));
  const name = users.flatMap((user) => user.name ?? []).join(", ");
  return {
    student: ids[0] ?? "submission",
    name: name || undefined,
    submitted: created_at,
    due,
    totalPoints: assignment?.total_points,
  };
}

/** Gradescope takes a score as it is, so a different total changes what every grade is worth. */
export function totalWarnings({ totalPoints }: Partial<HandIn>, rubricPoints: number): string[] {
  if (totalPoints === undefined || roundPoints(totalPoints) === roundPoints(rubricPoints)) return [];
  return [
    `This assignment has ${totalPoints} points in Gradescope and ${rubricPoints} in the rubric. Scores are not scaled, ` +
      `so full marks are ${rubricPoints} / ${totalPoints}. Change one of the two, unless the difference is a question that you mark outside the rubric.`,
  ];
}
