import { applyDecisions } from "../grading/stages/8-decisions.js";
import { saved } from "../intake/intake.fixture.js";
import { readRoster } from "../intake/roster.js";
import { reviewReasonsOf } from "../model/review.js";
import type { Adjustment } from "./adjustment.js";
import type { Entry } from "./class-record.js";
import { record, work } from "./class.fixture.js";
import { fillInGradebook } from "./export/fill-in.js";
import { gradeOf } from "./export/grade.js";
import { readTiming } from "./timing.js";

export interface TimingFiles {
  /** Added to a policy with the deadline 2026-10-05 23:59 in UTC, which takes 1 point of 10 a day. */
  policy?: object;
  times?: string;
  roster?: string;
  adjustments?: Adjustment[];
}

/** Takes a class whose work all earns 10 from its timing files to its scores and its export. */
export async function timedClass(format: string, untimed: Entry[], files: TimingFiles = {}) {
  const usual = { deadline: "2026-10-05 23:59", timeZone: "UTC", penalty: { percentPerDay: 10 } };
  const roster = files.roster === undefined ? undefined : await readRoster(saved("roster.csv", files.roster));
  const sources = {
    policy: saved("policy.json", JSON.stringify({ ...usual, ...files.policy })),
    times: files.times && saved("times.csv", files.times),
  };
  const { entries, policy, warnings } = await readTiming(untimed, sources, format, roster?.table);
  const whole = record({ format, entries, policy });
  const standings = entries.map((entry) => {
    const mark: Adjustment = {
      student: entry.id,
      kind: "mark",
      criterion: "style",
      value: 2,
      reason: "Read",
    };
    const own = (files.adjustments ?? []).filter(({ student }) => student === entry.id);
    return applyDecisions({ entry, work: work(4), adjustments: [mark, ...own], record: whole });
  });
  const results = standings.map(({ result }) => result);
  return {
    results,
    /** Each score, followed by the ids of its reasons for review. */
    outcomes: results.map((result) =>
      [result.score, ...reviewReasonsOf(result).map(({ id }) => id)].join(" "),
    ),
    said: warnings.join("\n"),
    async exportTo(to: string, gradebook: string, includePending: boolean = false) {
      const grades = standings.map((standing) => gradeOf(standing, includePending));
      const request = { to, gradebook: saved("gradebook.csv", gradebook), scale: true, includePending };
      const filled = await fillInGradebook(grades, whole, request);
      return { text: filled.content.toString(), said: filled.warnings.join("\n") };
    },
  };
}
