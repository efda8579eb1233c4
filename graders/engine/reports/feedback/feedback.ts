import type { View } from "../../model/student-view.js";
import { findingsOf, type Finding } from "./findings.js";
import { sectionsOf, type Section } from "./sections.js";
import {
  authorOf,
  criterionLineOf,
  firstStepOf,
  headlineOf,
  totalsOf,
  type CriterionLine,
  type Headline,
  type TotalLine,
} from "./summary.js";

/** What a report says and in which order, already in words. A format only lays it out and escapes it. */
export interface Feedback {
  title: string;
  author?: string;
  headline: Headline;
  /** Why there is no score, or why it is not final. */
  alerts: string[];
  /** Set when the report shows what students must not see. */
  staffWarning?: string;
  firstStep?: string;
  findings: Finding[];
  criteria: CriterionLine[];
  totals: TotalLine[];
  sections: Section[];
}

export function alertsOf(view: View): string[] {
  return [...view.review, ...(view.view === "staff" && view.error ? [view.error] : [])];
}

function holdsSecrets(view: View): boolean {
  if (view.view === "student" || view.mode === "check") return false;
  const hiddenItems = view.criteria.flatMap(({ items }) => items.filter(({ hidden }) => hidden));
  return [...hiddenItems, ...(view.ownTests ?? [])].some(({ evidence }) => evidence);
}

export function feedbackOf(view: View): Feedback {
  const findings = findingsOf(view);
  return {
    title: view.title,
    author: authorOf(view),
    headline: headlineOf(view),
    alerts: alertsOf(view),
    staffWarning: holdsSecrets(view)
      ? "Staff view: it shows hidden tests, so keep it from students."
      : undefined,
    firstStep: firstStepOf(view, findings),
    findings,
    criteria: view.criteria.map((criterion) => criterionLineOf(criterion, view)),
    totals: totalsOf(view),
    sections: sectionsOf(view),
  };
}
