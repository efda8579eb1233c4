// Joins a graded class to an assignment in Canvas, for `canvas push`.
import { teamsOf, type ClassRecord, type Entry } from "../../gradebook/class-record.js";
import { scaled } from "../../gradebook/export/grade.js";
import { label, Warnings } from "../../gradebook/export/warnings.js";
import { matchRows } from "../../gradebook/match-rows.js";
import { OutFolder } from "../../gradebook/out-folder.js";
import type { CanvasApi } from "../../lms/canvas/api.js";
import {
  checkAssignment,
  isGradedWork,
  type Candidate,
  type PushRules,
  type Step,
} from "../../lms/canvas/push-plan.js";
import { planPush } from "../../lms/canvas/push.js";
import {
  nameOf,
  otherIdsOf,
  type CanvasAssignment,
  type CanvasSubmission,
} from "../../lms/canvas/replies.js";
import { postedComments } from "../../lms/canvas/receipts.js";
import { TEST_STUDENT } from "../../lms/canvas/test-student.js";
import { titleKey } from "../../lms/choose-column.js";
import type { Origin } from "../../model/class-intake.js";
import { InputError } from "../../model/errors.js";
import { studentView } from "../../model/student-view.js";
import { shortSummary } from "../../reports/feedback/short-summary.js";
import { finalGrades, readFeedbackPage, type FinalGrade } from "./final-grades.js";

const CANVAS = "canvas";

export interface PushRequest {
  scale: boolean;
  latePenalty: boolean;
  overwrite: boolean;
  /** The assignment's title in Canvas, where nothing else shows that it is the one that was graded. */
  title?: string;
}

export interface PlannedPush {
  assignment: CanvasAssignment;
  plan: Step[][];
  rules: PushRules;
  /** Canvas has a late penalty of its own. */
  deducts: boolean;
  warnings: string[];
}

interface ReadyClass {
  record: ClassRecord;
  students: (FinalGrade & { page: Buffer })[];
  warnings: string[];
}

function originOf({ origins }: Entry): Origin | undefined {
  return origins?.find(({ lms }) => lms === CANVAS);
}

function checkOrigins({ format, entries }: ClassRecord, root: string, assignment: string): void {
  const origins = entries.flatMap((entry) => originOf(entry) ?? []);
  const other = origins.find((origin) => (origin.assignment ?? assignment) !== assignment)?.assignment;
  if (other !== undefined)
    throw new InputError(
      `${root} was graded from ${other}, and this is ${assignment}. Give the address that it was pulled from.`,
    );
  if (format !== CANVAS || origins.length > 0) return;
  throw new InputError(
    `${root} was written by an earlier Shipshape, which did not keep which files were graded. Run "shipshape batch" again with the same download and options: it keeps the marks and adjustments.`,
  );
}

/** The pages are read at once, so that staff can go on marking while they are posted. */
function readClass(
  root: string,
  api: CanvasApi,
  request: PushRequest,
  tell: (news: string) => void,
): Promise<ReadyClass> {
  const out = new OutFolder(root);
  return out.revised(async (record) => {
    checkOrigins(record, root, api.address.assignment);
    const { students: graded, warnings } = await finalGrades(out, record, {
      ...request,
      includePending: false,
    });
    const students: ReadyClass["students"] = [];
    for (const student of graded)
      students.push({ ...student, page: await readFeedbackPage(out, student.grade.entry) });
    return { record, students, warnings };
  }, tell);
}

/** Whoever handed in through Canvas is known by its id. The others are matched as in an export, but never by a guess. */
function entriesByUser(
  rows: readonly CanvasSubmission[],
  entries: readonly Entry[],
  format: string,
): Map<string, Entry> {
  const found = new Map<string, Entry>();
  for (const entry of entries) {
    const [own, ...others] = entry.origins?.filter(({ lms }) => lms === CANVAS) ?? [];
    if (own && others.length === 0) found.set(own.id, entry);
  }
  const identities = rows
    .filter(({ user_id }) => !found.has(user_id))
    .map((row) => ({ lmsId: row.user_id, otherIds: otherIdsOf(row), name: nameOf(row) ?? "" }));
  const known = new Set(found.values());
  const open = entries.filter((entry) => !known.has(entry));
  for (const [{ lmsId }, { entry, doubt }] of matchRows(identities, open, {
    download: format,
    table: CANVAS,
  }))
    if (doubt === undefined) found.set(lmsId, entry);
  return found;
}

function checkSameAssignment(
  { record }: ReadyClass,
  name: string,
  rows: readonly CanvasSubmission[],
  rules: PushRules,
  title?: string,
): void {
  const isProven = rows.some((row) => {
    const origin = rules.candidates.get(row.user_id)?.origin;
    return origin && (origin.assignment !== undefined || (origin.files?.length && isGradedWork(row, origin)));
  });
  const titles = title === undefined ? [record.assignment.title, record.assignment.id] : [title];
  if (isProven || titles.map(titleKey).includes(titleKey(name))) return;
  throw new InputError(
    `The assignment in Canvas is "${name}", and nothing shows that it is "${record.assignment.title}". Check the address. If it is the right one, give --title "${name}".`,
  );
}

/** Reads the class and Canvas, and changes neither. */
export async function planClassPush(
  root: string,
  api: CanvasApi,
  request: PushRequest,
  tell: (news: string) => void,
): Promise<PlannedPush> {
  const graded = await readClass(root, api, request, tell);
  const { record, students } = graded;
  const assignment = await api.assignment();
  checkAssignment(assignment);
  const deducts = await api.deductsForLateness();
  const all = await api.submissions();
  const entries = students.map(({ grade }) => grade.entry);
  const byUser = entriesByUser(all, entries, record.format);
  const rows = all.filter((row) => byUser.has(row.user_id) || !TEST_STUDENT.test(nameOf(row) ?? ""));

  const warnings = new Warnings();
  const studentOf = new Map(students.map((student) => [student.grade.entry, student]));
  const teamOf = teamsOf(entries);
  const candidates = new Map<string, Candidate>();
  for (const row of rows) {
    const entry = byUser.get(row.user_id);
    const student = entry && studentOf.get(entry);
    if (!student) continue;
    const { score, maxScore, withheld, cautions } = student.grade;
    // Canvas's own download has a group's work under one member only.
    const origin =
      originOf(entry) ?? (row.submitted_at ? teamOf(entry).map(originOf).find(Boolean) : undefined);
    if (withheld !== undefined || score === null) {
      candidates.set(row.user_id, {
        origin,
        offer: withheld?.replace(/ \(--include-pending.*\)$/, "") ?? "No score",
      });
      continue;
    }
    for (const caution of cautions) warnings.add(caution, label(entry.id, entry.name));
    const most = assignment.points_possible || maxScore;
    const isScaled = request.scale && maxScore > 0;
    const done = isScaled
      ? "Scores are scaled to fit; --no-scale posts them as they are"
      : "Scores are not scaled";
    if (most !== maxScore)
      warnings.add(`The rubric is out of ${maxScore}, and Canvas out of ${most}. ${done}.`);
    const points = isScaled ? scaled(score, maxScore, most) : score;
    const summary = shortSummary(studentView(student.result), true);
    candidates.set(row.user_id, { origin, offer: { points, summary, page: student.page } });
  }
  const placed = new Set(rows.map(({ user_id }) => byUser.get(user_id)));
  for (const { id, name } of entries.filter((entry) => !placed.has(entry)))
    warnings.add("Not posted. No student of this assignment in Canvas is surely theirs", label(id, name));

  const rules: PushRules = {
    candidates,
    students: new Set(all.map(({ user_id }) => user_id)),
    sharesGrades: Boolean(assignment.group_category_id) && !assignment.grade_group_students_individually,
    preventsDeduction: deducts && request.latePenalty && record.policy?.penalty !== undefined,
    overwrite: request.overwrite,
  };
  for (const row of deducts && !rules.preventsDeduction ? rows : []) {
    if (row.late_policy_status !== "none" || !postedComments(row, rules.students).at(-1)?.clearsLateness)
      continue;
    warnings.add(
      "An earlier push cleared the late status, so Canvas takes no penalty until you set it to Late again",
      label(row.user_id, nameOf(row)),
    );
  }
  if (candidates.size === 0)
    throw new InputError(
      `No student of this assignment in Canvas is among those in ${root}. Check the address, or grade with a --roster that has their Canvas logins.`,
    );
  checkSameAssignment(graded, assignment.name ?? "", rows, rules, request.title);
  return {
    assignment,
    plan: planPush(rows, rules),
    rules,
    deducts,
    warnings: [...graded.warnings, ...warnings.lines()],
  };
}
