import { withFindings } from "../../criteria/findings/findings.js";
import { kindOf } from "../../criteria/kinds.js";
import { isOnlyBonus, titleWithBonus } from "../../model/bonus.js";
import type { Finding as FoundFault, FindingKind } from "../../model/finding.js";
import { groupBy } from "../../model/group-by.js";
import type { Cause } from "../../model/item.js";
import type { CriterionResult } from "../../model/result.js";
import type { View } from "../../model/student-view.js";
import { count, listOf } from "../../model/wording.js";
import { exampleBlocks, hintBlocks, placeBlocks, textBlocks, withPlace, type Block } from "./blocks.js";
import { causeBlocks, entryOf, hintOf, needsEvidence, type Entry, type Failure } from "./entries.js";

/** One of a result's findings, in the words and order in which every format shows it. */
export interface Finding {
  kind: FindingKind;
  title: string;
  /** What to do first, if the title does not say. */
  step?: string;
  /** Such as "costs 2.5 points". A check has no points to lose. */
  cost?: string;
  /** The ids of the criteria that lose points because of it, and of its items. */
  criteria: string[];
  items: string[];
  /** Its entries are separate things to fix, each with a place of its own. Otherwise its title says what to fix. */
  isList: boolean;
  /** The explanation that applies to all of its entries. */
  blocks: Block[];
  entries: Entry[];
  /** Further tests that fail in the same way, which a format may shorten. */
  more: Entry[];
  /** The checks that fail only because of it, grouped by criterion. */
  folded: { title: string; names: string[] }[];
}

type Body = Partial<Pick<Finding, "step" | "isList" | "blocks" | "entries" | "more" | "folded">>;

interface Parts {
  fault: FoundFault;
  /** Pre-tests first, since students can see those and run them again. */
  failures: Failure[];
  causes: Cause[];
  criteria: CriterionResult[];
  mode: View["mode"];
}

const MOST_STUBS_NAMED = 3;

function foldedOf(failures: readonly Failure[]): Finding["folded"] {
  return [...groupBy(failures, ({ criterion }) => criterion)].map(([{ title }, members]) => ({
    title,
    names: members.map(({ item }) => item.name),
  }));
}

function causeBody({ fault, failures, causes }: Parts): Body {
  const shown = causes.some(needsEvidence) ? failures.find(({ item }) => item.evidence) : undefined;
  return {
    blocks: [...causes.flatMap(causeBlocks), ...exampleBlocks(fault.example)],
    // The test's hint is left out, because it is about the requirement and would distract from the cause.
    entries: shown ? [entryOf(shown, hintOf(shown))] : [],
    folded: foldedOf(failures),
  };
}

function notStartedBody({ fault, failures, causes: [first, ...rest] }: Parts): Body {
  const files = new Set(rest.flatMap(({ location }) => location?.file ?? []));
  const later =
    rest.length > MOST_STUBS_NAMED && files.size > 0
      ? [`After that, there is more to write in ${listOf([...files])}.`]
      : rest.map(({ title, location }) => withPlace(title, location));
  const lead = first?.title === fault.title ? undefined : first?.title;
  return {
    step: first?.title,
    blocks: first ? [...textBlocks(lead), ...causeBlocks(first), ...textBlocks(...later)] : [],
    folded: foldedOf(failures),
  };
}

function bugBody({ fault, failures, causes }: Parts): Body {
  // A test's own place is a guess from its name, which would send the student to code that is correct.
  const entries = failures.map(({ criterion, item }) =>
    entryOf({ criterion, item: { ...item, location: undefined } }),
  );
  return {
    blocks: [
      ...placeBlocks(fault.places),
      ...textBlocks(...causes.map(({ advice }) => advice)),
      ...exampleBlocks(fault.example),
    ],
    entries: entries.slice(0, 1),
    more: entries.slice(1),
  };
}

/** For a kind whose items are all alike: one explanation, and an entry for each group of items with their hints. */
function summaryBody({ failures, criteria, mode }: Parts): Body | undefined {
  const summary = mode === "grade" && criteria[0] && kindOf(criteria[0]).summary;
  if (!summary || failures.length === 0) return undefined;
  // What staff have overruled has a reason of its own.
  const alike = failures.filter(({ item }) => !item.overruled);
  const total = criteria.reduce((sum, { items }) => sum + items.length, 0);
  const groups = [...groupBy(alike, ({ item }) => summary.groupOf(item))].map(([group, members]) => ({
    name: summary.heading(group, members.length),
    tags: [],
    blocks: [
      ...textBlocks(...members.map(({ item }) => item.evidence?.message)),
      ...[...new Set(members.map(hintOf))].flatMap(hintBlocks),
    ],
  }));
  return {
    blocks: textBlocks(summary.explanation(failures.length, total)),
    entries: [...groups, ...failures.filter((each) => !alike.includes(each)).map((each) => entryOf(each))],
  };
}

function criterionBody({ fault, failures, criteria }: Parts): Body {
  const hints = new Set(failures.map(hintOf));
  const sharedHint = failures.length > 1 && hints.size === 1 ? [...hints][0] : undefined;
  return {
    isList: true,
    blocks: [
      ...exampleBlocks(fault.example),
      ...hintBlocks(failures.length === 0 ? criteria[0]?.hint : sharedHint),
    ],
    entries: failures.map((failure) => entryOf(failure, sharedHint)),
  };
}

const BODIES: Record<FindingKind, (parts: Parts) => Body> = {
  cause: causeBody,
  waiting: causeBody,
  bug: bugBody,
  "not-started": notStartedBody,
  criterion: (parts) => summaryBody(parts) ?? criterionBody(parts),
};

/** What to fix, in the result's own order. */
export function findingsOf(view: View): Finding[] {
  // A result that an earlier release stored has no findings, and its items may have no ids.
  const hasFindings = Boolean((view as Partial<View>).findings?.length);
  const { findings, criteria } = hasFindings ? view : withFindings({ ...view, view: "staff" });
  const byId = new Map(
    criteria.flatMap((criterion) => criterion.items.map((item) => [item.id, { criterion, item }] as const)),
  );
  return findings.map((fault) => {
    const body = BODIES[fault.kind]({
      fault,
      failures: fault.items
        .flatMap((id) => byId.get(id) ?? [])
        .sort((a, b) => Number(a.item.hidden ?? 0) - Number(b.item.hidden ?? 0)),
      causes: (fault.causes ?? []).flatMap((id) => view.causes.filter((cause) => cause.id === id)),
      criteria: criteria.filter(({ id }) => fault.criteria.includes(id)),
      mode: view.mode,
    });
    return {
      kind: fault.kind,
      title: titleWithBonus({ title: fault.title, bonus: isOnlyBonus(fault, criteria) }),
      cost: fault.cost > 0 ? `costs ${count(fault.cost, "point")}` : undefined,
      criteria: fault.criteria,
      items: fault.items,
      ...{ isList: false, blocks: [], entries: [], more: [], folded: [] },
      ...body,
    };
  });
}

export function findingHeading({ title, cost }: Finding): string {
  return cost ? `${title} (${cost})` : title;
}

export function foldedLead({ folded }: Finding): string {
  const total = folded.reduce((sum, { names }) => sum + names.length, 0);
  return `${count(total, "check waits", "checks wait")} for this`;
}

export function moreLead({ more }: Finding): string {
  return `${count(more.length, "more test fails", "more tests fail")}, likely for the same reason`;
}
