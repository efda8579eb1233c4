// Checks the form of what a marker sends, which may be any JSON.
import { userInfo } from "node:os";
import { z } from "zod";
import { TYPED_BY } from "../../gradebook/decisions/rows.js";
import type { DecisionRequest } from "../../model/decision.js";
import { InputError } from "../../model/errors.js";
import { cleanCell } from "../../system/read-csv.js";

const LONGEST_TEXT = 20_000;
const LONGEST_MARKER = 100;
const MOST_REQUESTS = 200;
const MOST_MARKERS = 200;

const text = z.string().max(LONGEST_TEXT, `It may have at most ${LONGEST_TEXT} characters`);
const amount = z.union([z.number(), text]);
const line = z.object({ file: text, line: z.int() });
const verdict = z.enum(["pass", "fail"]);
const optionalReason = { reason: text.optional() };
const about = z.object({ student: text, wholeGroup: z.boolean().optional() });
const request = z.discriminatedUnion("kind", [
  about.extend({ kind: z.literal("mark"), criterion: text, value: amount, reason: text }),
  about.extend({ kind: z.enum(["points", "score"]), value: amount, reason: text }),
  about.extend({ kind: z.literal("due"), value: text, reason: text }),
  about.extend({ kind: z.literal("dismiss"), reviews: z.array(text).optional(), reason: text }),
  about.extend({ kind: z.literal("item"), item: text, verdict, reason: text }),
  about.extend({ kind: z.literal("comment"), ...line.shape, text, edits: text.optional() }),
  about.extend({ kind: z.literal("remove-comment"), comment: text }),
  about.extend({ kind: z.literal("deduct"), deduction: text, place: line.optional(), ...optionalReason }),
  about.extend({ kind: z.literal("undeduct"), deduction: text, ...optionalReason }),
  about.extend({ kind: z.literal("no-deductions"), criterion: text, ...optionalReason }),
  z.object({ kind: z.literal("finding"), finding: text, verdict, reason: text }),
  z.object({
    kind: z.literal("define"),
    deduction: text.optional(),
    criterion: text.optional(),
    points: amount.optional(),
    text: text.optional(),
  }),
  z.object({ kind: z.literal("remove-deduction"), deduction: text, ...optionalReason }),
  z.object({ kind: z.literal("share"), markers: z.array(text).max(MOST_MARKERS) }),
  z.object({ kind: z.literal("undo"), decision: text, ...optionalReason }),
]) satisfies z.ZodType<DecisionRequest>;

export function checkedRequests(requests: unknown): DecisionRequest[] {
  const checked = z.array(request).max(MOST_REQUESTS).safeParse(requests);
  if (checked.success) return checked.data;
  const [{ path = [], message = "" } = {}] = checked.error.issues;
  const field = path.slice(1).join(".");
  throw new InputError(
    `The decision cannot be recorded${field && ` because of its "${field}"`}. ${message}.`,
  );
}

/** Words as they come back from adjustments.csv, so that a row and its decision stay equal. */
export function tidied(words: string = ""): string {
  return cleanCell(words.replace(/\r\n?/g, "\n"));
}

export function requiredReason(reason: string): string {
  if (tidied(reason) !== "") return tidied(reason);
  throw new InputError("The reason is blank. Give one; the student sees it.");
}

export function checkedMarker(marker: string): string {
  const name = marker.normalize("NFC").replace(/\s+/g, " ").trim();
  if (name !== "" && name.length <= LONGEST_MARKER && !name.startsWith(TYPED_BY)) return name;
  throw new InputError(`A marker needs a name of 1 to ${LONGEST_MARKER} characters, other than ${TYPED_BY}.`);
}

/** The name of whoever is logged in. */
export function defaultMarker(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under a user id that has no name.
    return "staff";
  }
}
