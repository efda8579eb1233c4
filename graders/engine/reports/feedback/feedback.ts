import { placeOf } from "../../model/place.js";
import type { View } from "../../model/student-view.js";
import { hintBlocks, POINTING_LABEL, sourceBlocks, type Block } from "./blocks.js";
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

/** The wording and order of a report. Each format only lays it out and escapes it. */
export interface Feedback {
  title: string;
  author?: string;
  /** The title and the author on one line. */
  heading: string;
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

/** Stands for a hint that the entry above has too. */
export const SAME_HINT: string = "As above.";

export function alertsOf(view: View): string[] {
  return [...view.review, ...(view.view === "staff" && view.error ? [view.error] : [])];
}

function holdsSecrets(view: View): boolean {
  if (view.view === "student" || view.mode === "check") return false;
  const hiddenItems = view.criteria.flatMap(({ items }) => items.filter(({ hidden }) => hidden));
  const hasHiddenExample = (view as Partial<View>).findings?.some(({ example }) => example?.hidden) === true;
  return hasHiddenExample || [...hiddenItems, ...(view.ownTests ?? [])].some(({ evidence }) => evidence);
}

/** Consecutive failures often share a line and a hint, so those are shown only once. */
function withoutRepeats(finding: Finding): Finding {
  // The entries of a summary have several hints each, so "as above" would not say which.
  if (finding.kind === "criterion" && !finding.isList) return finding;
  const all = [...finding.entries, ...finding.more];
  const entries = all.map((entry, index) => {
    const above = all[index - 1]?.blocks ?? finding.blocks;
    const blocks = entry.blocks.flatMap((block): Block[] => {
      if (!above.some((other) => isRepeat(block, other))) return [block];
      if (block.kind === "hint") return hintBlocks(SAME_HINT);
      // A reason such as "This uses a loop." needs its location, so only the repeated excerpt is dropped.
      const isPointedAt = block.kind === "source" && block.label === POINTING_LABEL;
      return isPointedAt ? sourceBlocks({ ...block.location, excerpt: undefined }) : [];
    });
    return { ...entry, blocks };
  });
  const { length } = finding.entries;
  return { ...finding, entries: entries.slice(0, length), more: entries.slice(length) };
}

function isRepeat(block: Block, other: Block): boolean {
  if (block.kind === "hint" && other.kind === "hint") return block.text === other.text;
  return (
    block.kind === "source" && other.kind === "source" && placeOf(block.location) === placeOf(other.location)
  );
}

export function feedbackOf(view: View): Feedback {
  const findings = findingsOf(view);
  const author = authorOf(view);
  return {
    title: view.title,
    author,
    heading: author ? `${view.title} · ${author}` : view.title,
    headline: headlineOf(view),
    alerts: alertsOf(view),
    staffWarning: holdsSecrets(view)
      ? "Staff view: it shows hidden tests, so keep it from students."
      : undefined,
    firstStep: firstStepOf(view, findings),
    findings: findings.map(withoutRepeats),
    criteria: view.criteria.map((criterion) => criterionLineOf(criterion, view)),
    totals: totalsOf(view),
    sections: sectionsOf(view),
  };
}
