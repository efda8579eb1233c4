// Carries out the plan of `canvas push`. It keeps no state of its own, so it can be killed at any moment.
import type { CanvasApi } from "./api.js";
import { RequestFailed } from "./connection.js";
import { eachInTurn } from "./each-in-turn.js";
import {
  enteredScore,
  planUnit,
  unitsOf,
  type Change,
  type PushRules,
  type Skip,
  type Step,
} from "./push-plan.js";
import { postedComments, receiptText } from "./receipts.js";
import type { CanvasSubmission } from "./replies.js";

const PAGE_NAME = "feedback.html";
const MOST_TRIES = 3;

export interface PushOutcome {
  /** Read back from Canvas as they were sent. */
  posted: CanvasSubmission[];
  /** Planned, and then left because Canvas had changed in the meantime. */
  skipped: Skip[];
  failures: { row: CanvasSubmission; error: RequestFailed }[];
}

export function planPush(rows: readonly CanvasSubmission[], rules: PushRules): Step[][] {
  return unitsOf(rows, rules).map((unit) => planUnit(unit, rules));
}

function isChange(step: Step): step is Change {
  return step.action === "post";
}

async function post(api: CanvasApi, { row, offer, receipt, needsComment }: Change): Promise<void> {
  const fields: Record<string, string> = { "submission[posted_grade]": String(offer.points) };
  if (receipt.clearsLateness) fields["submission[late_policy_status]"] = "none";
  if (needsComment) {
    const advice = `For the details, download ${PAGE_NAME} and open it in a browser.`;
    // Without `group_comment`, the comment reaches this student alone.
    fields["comment[text_comment]"] = [...offer.summary, advice, receiptText(receipt)].join("\n");
    fields["comment[file_ids][]"] = await api.uploadCommentFile(
      row.user_id,
      PAGE_NAME,
      "text/html",
      offer.page,
    );
    if (row.attempt) fields["comment[attempt]"] = String(row.attempt);
  }
  await api.update(row.user_id, fields);
}

/** Each try begins with a fresh look, which shows both a marker's new grade and a comment whose answer was lost. */
async function pushUnit(api: CanvasApi, unit: readonly CanvasSubmission[], rules: PushRules): Promise<void> {
  for (let tries = 1; ; tries++) {
    const rows: CanvasSubmission[] = [];
    for (const row of unit) rows.push(...[await api.reread(row)].filter((each) => each !== undefined));
    try {
      for (const change of planUnit(rows, rules).filter(isChange)) await post(api, change);
      return;
    } catch (error) {
      if (!(error instanceof RequestFailed) || error.status !== undefined || tries === MOST_TRIES)
        throw error;
      await api.connection.backOff(tries);
    }
  }
}

/** Canvas may carry out a request after its sender has given up and sent it again, or drop a comment's file. */
async function removeRepeats(
  api: CanvasApi,
  rows: readonly CanvasSubmission[],
  rules: PushRules,
): Promise<void> {
  const repeats = rows.flatMap((row) =>
    postedComments(row, rules.students)
      .filter(
        ({ reference }, index, all) => all[index + 1]?.reference === reference && all[index + 1]?.hasPage,
      )
      .map(({ id }) => ({ user: row.user_id, id })),
  );
  await eachInTurn(
    repeats,
    () => undefined,
    ({ user, id }) => api.deleteComment(user, id),
  );
}

function whatIsAmiss({ row, needsComment, offer }: Change): string {
  if (needsComment) return "Canvas does not show the comment with its page";
  return enteredScore(row) === offer.points
    ? "Canvas still takes its own late penalty"
    : "Canvas shows another grade than was sent";
}

/** Posts the changes in `plan`, and then reads the whole class back. */
export async function push(
  api: CanvasApi,
  plan: readonly Step[][],
  rules: PushRules,
  progress: (done: number, total: number) => void,
): Promise<PushOutcome> {
  const units = plan.filter((steps) => steps.some(isChange)).map((steps) => steps.map(({ row }) => row));
  const failed = await eachInTurn(units, progress, (unit) => pushUnit(api, unit, rules));
  const errors = new Map(failed.flatMap(({ item, error }) => item.map(({ user_id }) => [user_id, error])));

  const planned = plan.flat().filter(isChange);
  const rows = planned.length > 0 ? await api.submissions() : plan.flat().map(({ row }) => row);
  await removeRepeats(api, rows, rules);
  const now = new Map(
    planPush(rows, rules).flatMap((steps) => steps.map((step) => [step.row.user_id, step])),
  );
  const outcome: PushOutcome = { posted: [], skipped: [], failures: [] };
  for (const { row } of planned) {
    const step = now.get(row.user_id) ?? { action: "skip", row, why: "No longer has the assignment" };
    if (step.action === "none") outcome.posted.push(step.row);
    else if (step.action === "skip") outcome.skipped.push(step);
    else
      outcome.failures.push({
        row,
        error: errors.get(row.user_id) ?? new RequestFailed(whatIsAmiss(step), 0),
      });
  }
  return outcome;
}
