import { z } from "zod";
import { editSchema, type Edit } from "./edits.js";
import type { ManifestTest } from "./material.js";

const waiverSchema = editSchema.extend({
  reason: z.string().trim().min(1, "Say why this change cannot alter graded behaviour"),
});

/** `waivers.json`: the changes to the reference that no test has to catch. */
export const waiversSchema = z.strictObject({ schemaVersion: z.literal(1), waivers: z.array(waiverSchema) });

export type Waiver = z.infer<typeof waiverSchema>;

/** One small change that the audit makes to the reference. */
export interface Change {
  /** What kind it is, such as "moved boundary". */
  mutator: string;
  file: string;
  line: number;
  /** The whole file after the change. */
  text: string;
  /** The change as a waiver would name it. */
  edit: Edit;
}

/** A function, member or constant of the reference. */
export interface MemberUses {
  symbol: string;
  /** It is a function or method that the template has too, and not a helper or a value. */
  isRequired: boolean;
  /** The symbols that its code mentions. */
  uses: string[];
}

export interface AuditPlan {
  changes: Change[];
  members: MemberUses[];
  /** For each waiver: the index of the change that it names, or why it names none. */
  waived: ({ change: number } | { stale: string })[];
}

export type TestFlaw = "flaky" | "order-dependent" | "passes-on-template";

export type Finding =
  | { kind: "survivor"; change: Change }
  | { kind: TestFlaw; test: ManifestTest }
  | { kind: "stale-waiver" | "needless-waiver"; index: number; waiver: Waiver; why: string };
