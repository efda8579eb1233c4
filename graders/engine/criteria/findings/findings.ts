// Gives each item that did not pass to one finding, and prices the findings. Pure.
import { withBonusLast } from "../../model/bonus.js";
import { MOST_PLACES, type Finding, type FindingKind, type Place } from "../../model/finding.js";
import { groupBy } from "../../model/group-by.js";
import { withIds } from "../../model/item-ids.js";
import type { Cause, Item } from "../../model/item.js";
import { placeOf } from "../../model/place.js";
import type { CriterionResult, Result } from "../../model/result.js";
import { isFailure } from "../../model/scoring.js";
import { shortHash } from "../../model/short-hash.js";
import type { Kind } from "../kind.js";
import { kindNamed } from "../kinds.js";
import { costsOf, pointsLost } from "./costs.js";

/** A finding before it has its id and its price. */
export type DraftFinding = Omit<Finding, "id" | "cost">;

interface Failure {
  criterion: CriterionResult;
  item: Item;
}

/** Bugs keep the order in which they are given, and criteria that of the rubric, since later ones build on earlier ones. */
const FIX_FIRST: readonly FindingKind[] = ["cause", "bug", "criterion", "not-started", "waiting"];

function distinctPlaces(places: readonly (Place | undefined)[]): Place[] {
  const known = places.filter((place) => place !== undefined);
  return [...groupBy(known, placeOf).values()].map(([first]) => first).slice(0, MOST_PLACES);
}

function claimOf(failures: readonly Failure[]): Pick<Finding, "items" | "criteria"> {
  return {
    items: failures.flatMap(({ item }) => item.id ?? []),
    criteria: [...new Set(failures.map(({ criterion }) => criterion.id))],
  };
}

function causeFinding(cause: Cause, failures: readonly Failure[]): DraftFinding {
  return {
    // Line numbers and counts differ between students with the same fault.
    key: `${cause.kind}/${cause.title.replace(/(?<![\w$])\d[\d,]*/g, "#")}`,
    kind: cause.kind === "needs" ? "waiting" : "cause",
    title: cause.title,
    ...claimOf(failures),
    causes: [cause.id],
    places: distinctPlaces([cause.location]),
  };
}

/** All stubs are one finding. It begins with the stub that the rubric needs first. */
function notStartedFinding(stubs: readonly Cause[], failures: readonly Failure[]): DraftFinding {
  const needed = [...new Set(failures.flatMap(({ item }) => stubs.filter(({ id }) => id === item.cause)))];
  // Where one thing is left, such as the student's own tests, "Not started" would seem to mean all the work.
  const soleTitle = needed.length === 1 ? needed[0]?.title : undefined;
  return {
    key: soleTitle ? `not-started/${soleTitle}` : "not-started",
    kind: "not-started",
    title: soleTitle ?? "Not started",
    ...claimOf(failures),
    causes: needed.map(({ id }) => id),
    places: distinctPlaces(needed.map(({ location }) => location)),
  };
}

function criterionFinding(criterion: CriterionResult, failures: readonly Failure[]): DraftFinding {
  const visibleFirst = failures.toSorted((a, b) => Number(a.item.hidden ?? 0) - Number(b.item.hidden ?? 0));
  return {
    key: `criterion/${criterion.id}`,
    kind: "criterion",
    // A criterion's title may state its goal, such as "It type-checks", which alone would read as praise.
    title: `Not fully met: ${criterion.title}`,
    ...claimOf(failures),
    criteria: [criterion.id],
    places: distinctPlaces(visibleFirst.map(({ item }) => item.location)),
  };
}

/** Joins the findings of each kind of criterion that has a summary into one, in the place of the first. */
function summarised(drafts: readonly DraftFinding[], criteria: readonly CriterionResult[]): DraftFinding[] {
  const kindOfDraft = (draft: DraftFinding): Kind | undefined =>
    kindNamed(criteria.find(({ id }) => id === draft.criteria[0])?.kind ?? "");
  const groups = groupBy(drafts, (draft) => (kindOfDraft(draft)?.summary ? kindOfDraft(draft) : draft));
  return [...groups.values()].map((same) => {
    const kind = kindOfDraft(same[0]);
    if (!kind?.summary) return same[0];
    const [items, ids] = [same.flatMap((each) => each.items), same.flatMap((each) => each.criteria)];
    return { ...same[0], key: `kind/${kind.name}`, title: kind.summary.title, items, criteria: ids };
  });
}

function failsPreTest({ kind, items }: CriterionResult): boolean {
  return kindNamed(kind)?.judges === "behaviour" && items.some((item) => isFailure(item) && !item.hidden);
}

/** One for each cause, and one for each criterion's other failures. A failing pre-test leads, as students can run it again. */
function plainFindings(
  failures: readonly Failure[],
  { mode, causes, criteria }: Pick<Result, "mode" | "causes" | "criteria">,
): DraftFinding[] {
  const causedBy = (some: readonly Cause[]): Failure[] =>
    failures.filter(({ item }) => some.some(({ id }) => id === item.cause));
  const stubs = causes.filter(({ kind }) => kind === "not-started");
  const ofCauses = [
    ...causes
      .filter((cause) => !stubs.includes(cause))
      .map((cause) => causeFinding(cause, causedBy([cause]))),
    notStartedFinding(stubs, causedBy(stubs)),
  ];
  const caused = new Set(causedBy(causes));
  const ofCriteria = criteria
    .toSorted((a, b) => Number(failsPreTest(b)) - Number(failsPreTest(a)))
    .flatMap((criterion) => {
      const own = failures.filter((failure) => failure.criterion === criterion && !caused.has(failure));
      const lostWithoutItems = pointsLost(criterion) > 0 && !criterion.items.some(isFailure);
      return own.length > 0 || lostWithoutItems ? [criterionFinding(criterion, own)] : [];
    });
  return [
    ...ofCauses.filter(({ items }) => items.length > 0),
    ...(mode === "grade" ? summarised(ofCriteria, criteria) : ofCriteria),
  ];
}

/**
 * The result with findings that match its items and scores. Call it again after any change to those: a bug keeps
 * the items that still fail, any other failure gets a plain finding, and the costs add up to the points lost.
 * It also serves a result that was stored with no findings, or with no ids.
 */
export function withFindings(
  result: Omit<Result, "findings"> & Partial<Pick<Result, "findings">>,
  known: readonly DraftFinding[] = result.findings ?? [],
): Result {
  const criteria = result.criteria.map((each) => ({ ...each, items: withIds(each.id, each.items) }));
  const open = new Map(
    criteria.flatMap((criterion) =>
      criterion.items.filter(isFailure).map((item) => [item.id, { criterion, item }] as const),
    ),
  );
  const bugs = known.flatMap((finding) => {
    const failures = finding.kind === "bug" ? finding.items.flatMap((id) => open.get(id) ?? []) : [];
    for (const { item } of failures) open.delete(item.id);
    return failures.length > 0 ? [{ ...finding, ...claimOf(failures) }] : [];
  });
  const drafts = [...bugs, ...plainFindings([...open.values()], { ...result, criteria })].sort(
    (a, b) => FIX_FIRST.indexOf(a.kind) - FIX_FIRST.indexOf(b.kind),
  );
  // A plain finding is made anew, but the names of the functions at its places are known only from before.
  const members = new Map(
    known.flatMap(({ places }) => places.map((place) => [placeOf(place), place.member])),
  );
  for (const draft of drafts.filter(({ kind }) => kind !== "bug"))
    draft.places = draft.places.map((place) => {
      const member = members.get(placeOf(place));
      return member === undefined ? place : { ...place, member };
    });
  const costs = costsOf(drafts, criteria);
  const findings = drafts.map(({ key, kind, title, ...rest }, index): Finding => {
    const repeat = drafts.slice(0, index).filter((other) => other.key === key).length;
    const id = `${kind}/${shortHash(key)}${repeat > 0 ? `-${repeat + 1}` : ""}`;
    return Object.assign({ id, key, kind, title, cost: 0 }, rest, { id, cost: costs[index] ?? 0 });
  });
  return { ...result, criteria, findings: withBonusLast(findings, criteria) };
}
