import type { Result } from "../model/result.js";
import { withReviewReasons, type ReviewReason } from "../model/review.js";
import type { Adjustment } from "./adjustment.js";

const HASH_LENGTH = 10;

/** A row names the submission as well as the reason, so it says nothing about other files. */
export function dismissalValue({ id }: Pick<ReviewReason, "id">, submission: string): string {
  return `${id}@${submission.slice(0, HASH_LENGTH)}`;
}

/** One student's dismissals, as they bear on the submission that is stored now. */
export class Dismissals {
  readonly #whyByValue: Map<string | number, string>;

  constructor(
    adjustments: readonly Adjustment[],
    private readonly submission: string,
  ) {
    const rows = adjustments.filter(({ kind }) => kind === "dismiss");
    this.#whyByValue = new Map(rows.map(({ value, reason }) => [value, reason]));
  }

  /** The reasons that nobody has dismissed. */
  open<Reason extends ReviewReason>(reasons: readonly Reason[]): Reason[] {
    return reasons.filter((reason) => this.#why(reason) === undefined);
  }

  /** Gives a result its open reasons, and the status that follows. Work with no score keeps every reason. */
  settle(result: Result, reasons: readonly ReviewReason[]): Result {
    if (result.score === null) return withReviewReasons(result, reasons);
    const open = this.open(reasons);
    const dismissed = reasons.flatMap(({ id, text }) => {
      const reason = this.#why({ id, text });
      return reason === undefined ? [] : [{ id, text, reason }];
    });
    const isOpen = open.length > 0 || result.criteria.some(({ score }) => score === null);
    return {
      ...withReviewReasons(result, open),
      status: isOpen ? "needs-review" : "graded",
      notes: [...result.notes, ...new Set(dismissed.map(({ reason }) => `Reviewed by staff: ${reason}`))],
      dismissed: dismissed.length > 0 ? dismissed : undefined,
    };
  }

  #why(reason: ReviewReason): string | undefined {
    return this.#whyByValue.get(dismissalValue(reason, this.submission));
  }
}
