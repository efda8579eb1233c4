import type { Result } from "./result.js";
import { shortHash } from "./short-hash.js";

/** Why a person should look at a result. */
export interface ReviewReason {
  /** Stays the same in a regrade for as long as the reason holds, so that a decision about it can be kept. */
  id: string;
  /** Safe to show. */
  text: string;
}

/** The id of the reason that the code passed no test because it was refused or did not load. */
export const WHOLLY_BLOCKED = "wholly-blocked";

/** Makes the id from the text, for a reason that has no id of its own. */
export function reasonFromText(text: string): ReviewReason {
  return { id: `other/${shortHash(text)}`, text };
}

export function reviewReasonsOf({ review, reviewIds }: Result): ReviewReason[] {
  return review.map((text, index) => ({ id: reviewIds?.[index] ?? reasonFromText(text).id, text }));
}

/** `review` was released as a list of sentences, so the ids stand in a list beside it. */
export function withReviewReasons(result: Result, reasons: readonly ReviewReason[]): Result {
  const reviewIds = reasons.length > 0 ? reasons.map(({ id }) => id) : undefined;
  return { ...result, review: reasons.map(({ text }) => text), reviewIds };
}
