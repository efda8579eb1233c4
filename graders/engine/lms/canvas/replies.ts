// What Shipshape reads of Canvas's replies. Canvas leaves out, or sets to null, what does not apply.
import { z } from "zod";

const canvasId = z.union([z.int().nonnegative(), z.string().regex(/^\d{1,20}$/)]).transform(String);
const time = z.iso.datetime({ offset: true }).nullish();
const text = z.string().nullish();
const flag = z.boolean().nullish();
const points = z.number().nullish();

export const assignmentReply = z.object({
  name: text,
  points_possible: points,
  grading_type: text,
  published: flag,
  post_manually: flag,
  group_category_id: canvasId.nullish(),
  grade_group_students_individually: flag,
  anonymous_grading: flag,
  anonymize_students: flag,
  moderated_grading: flag,
  grades_published: flag,
});

const attachment = z.object({ id: canvasId, display_name: text, size: points, url: text });

export const submissionReply = z.object({
  user_id: canvasId,
  user: z.object({ name: text, sortable_name: text, login_id: text, sis_user_id: text }).nullish(),
  group: z.object({ id: canvasId.nullish(), name: text }).nullish(),
  attempt: points,
  submitted_at: time,
  cached_due_date: time,
  late: flag,
  late_policy_status: text,
  excused: flag,
  score: points,
  entered_score: points,
  points_deducted: points,
  posted_at: text,
  attachments: z.array(attachment).nullish(),
  /** Of work that was typed in, or handed in as a link. */
  body: text,
  url: text,
  submission_comments: z
    .array(
      z.object({
        id: canvasId,
        author_id: canvasId.nullish(),
        comment: text,
        attachments: z.array(z.unknown()).nullish(),
      }),
    )
    .nullish(),
});

export const latePolicyReply = z.object({
  late_policy: z.object({ late_submission_deduction_enabled: flag }),
});

export const uploadReply = z.object({
  upload_url: z.string(),
  upload_params: z.record(z.string(), z.unknown()).nullish(),
});

export const fileReply = z.object({ id: canvasId });

export type CanvasAssignment = z.infer<typeof assignmentReply>;
export type CanvasSubmission = z.infer<typeof submissionReply>;
export type Attachment = z.infer<typeof attachment>;

export function fileIdsOf({ attachments }: CanvasSubmission): string[] {
  return (attachments ?? []).map(({ id }) => id).sort();
}

export function nameOf({ user }: CanvasSubmission): string | undefined {
  return user?.name ?? user?.sortable_name ?? undefined;
}

export function otherIdsOf({ user }: CanvasSubmission): string[] {
  return [user?.sis_user_id, user?.login_id].flatMap((id) => id || []);
}
