// Works out what a dismissal clears and confirms, and tells the marker of each.
import { describeAdjustment } from "../../gradebook/adjustment.js";
import type { StudentCase } from "../../gradebook/decisions/decided-class.js";
import { CHANGED, CONFLICT, Judgements } from "../../gradebook/decisions/judgements.js";
import { contentId, REMOVAL } from "../../gradebook/decisions/rows.js";
import { reviewReasonsOf } from "../../model/review.js";
import { count } from "../../model/wording.js";
import { applyDecisions } from "../stages/8-decisions.js";
import type { Draft, Drafting, RequestOf } from "./drafting.js";
import { requiredReason } from "./requests.js";

export function dismissal(
  request: RequestOf<"dismiss">,
  cases: readonly StudentCase[],
  { remarks }: Drafting,
): Draft[] {
  const reason = requiredReason(request.reason);
  const [reviews, confirms] = [new Set<string>(), new Set<string>()];
  for (const student of cases) {
    const { result, holds } = applyDecisions(student);
    const { id: who } = student.entry;
    if (result.score === null) {
      remarks.push(
        `${who} has no score (${result.status}), so there is none to sign off. Set one with --score, or have a fixed copy graded with --replace.`,
      );
      continue;
    }
    const judgements = new Judgements(student);
    const open = [...holds, ...reviewReasonsOf(result)].filter(
      ({ id }) => request.reviews?.includes(id) ?? true,
    );
    for (const { id, text } of open) {
      const changed = student.decisions.find((each) => CHANGED + each.id === id);
      if (id.startsWith(CONFLICT)) {
        remarks.push(`A conflict cannot be dismissed, so decide again or undo one side. ${who}: ${text}`);
        continue;
      }
      if (changed) confirms.add(judgements.confirmationOf(changed.id, changed.kind));
      else (id === REMOVAL ? confirms : reviews).add(id);
      remarks.push(`Dismissed for ${who}: ${text}`);
    }
    if (request.reviews) continue;
    const rows = (result.adjustments ?? [])
      .filter(({ stale }) => stale)
      .map((each) => ({ ...each, student: who }));
    const comments = (result.comments ?? []).flatMap(({ stale, decision }) => (stale && decision) || []);
    for (const id of [...rows.map(contentId), ...comments]) confirms.add(judgements.confirmationOf(id));
    const confirmed = [
      ...rows.map(describeAdjustment),
      ...(comments.length > 0 ? [count(comments.length, "comment")] : []),
    ];
    const unmarked = result.scoreOverride ? [] : result.criteria.filter(({ score }) => score === null);
    remarks.push(
      ...confirmed.map((what) => `Confirmed for the present files of ${who}: ${what}.`),
      ...(open.length + confirmed.length === 0 ? [`${who} has no reason for review to dismiss.`] : []),
      ...unmarked.map(({ id }) => `${who} still waits for a mark. Give it with --mark ${id}=<n>.`),
    );
  }
  return reviews.size + confirms.size === 0
    ? []
    : [{ kind: "dismiss", reviews: [...reviews], confirms: [...confirms], reason }];
}
