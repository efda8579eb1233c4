// Finds the changes that cost a criterion points although they lie in a member that the criterion is not about.
import { required } from "../../criteria/kinds.js";
import type { Change, MemberUses } from "../../model/audit.js";
import { groupBy } from "../../model/group-by.js";
import type { ManifestTest } from "../../model/material.js";
import type { Assignment, Criterion } from "../../model/rubric.js";
import { scoreCriterion } from "../../model/scoring.js";
import { costsPoints } from "../carry/graded-files.js";
import type { Verdicts } from "./test-flaws.js";

/** What a criterion is about, going by the names of its suites and tests. */
export interface Scope {
  criterion: Criterion;
  /** Empty if the names say nothing, and then every member is another. */
  named: string[];
  /** Those, with their helpers and fields. */
  own: Set<string>;
  /** Those, with all that they call. No test can avoid a fault in these. */
  called: Set<string>;
}

/** One change to another member, and what the criterion lost for it. */
export interface Charge {
  scope: Scope;
  change: Change;
  points: number;
  failing: ManifestTest[];
}

function closure(start: readonly string[], members: readonly MemberUses[]): Set<string> {
  const reached = new Set(start);
  for (const symbol of reached) {
    for (const member of members.filter((each) => each.symbol === symbol))
      for (const used of member.uses) reached.add(used);
  }
  return reached;
}

function wordsOf(texts: readonly string[]): Set<string> {
  return new Set(texts.join(" ").match(/[\w$]+/g));
}

/** The members that its suites name, or else those that the names of its tests begin with. */
function namedMembers(tests: readonly ManifestTest[], members: readonly MemberUses[]): string[] {
  const inSuites = wordsOf(tests.flatMap(({ path }) => path.slice(0, -1)));
  const firstWords = wordsOf(tests.map(({ path }) => path.at(-1)?.split(" ")[0] ?? ""));
  const symbols = [...new Set(members.filter(({ isRequired }) => isRequired).map(({ symbol }) => symbol))];
  const namedIn = (words: ReadonlySet<string>): string[] =>
    symbols.filter((symbol) => {
      const [name = "", owner] = symbol.split(".").reverse();
      return words.has(name) && (owner === undefined || inSuites.has(owner));
    });
  return [inSuites, firstWords].map(namedIn).find(({ length }) => length > 0) ?? [];
}

export function scopesOf(
  { criteria }: Assignment,
  tests: readonly ManifestTest[],
  members: readonly MemberUses[],
): Scope[] {
  const byCriterion = groupBy(tests, ({ criterion }) => criterion);
  const others = (named: readonly string[]): string[] =>
    members
      .filter(({ symbol, isRequired }) => isRequired && !named.includes(symbol))
      .map(({ symbol }) => symbol);
  return criteria.flatMap((criterion) => {
    const own = byCriterion.get(criterion.id);
    if (!own || criterion.points === 0) return [];
    const named = namedMembers(own, members);
    const foreign = others(named);
    const reached = closure(
      named,
      members.filter(({ symbol }) => !foreign.includes(symbol)),
    );
    for (const symbol of foreign) reached.delete(symbol);
    return [{ criterion, named, own: reached, called: closure(named, members) }];
  });
}

/** Every verdict that counts. The criteria that grade other files are run only if the change is not carried forward. */
async function chargedVerdicts(
  { file }: Change,
  assignment: Assignment,
  runAll: (criteria: string[]) => Promise<Verdicts>,
): Promise<Verdicts> {
  const grades = required(assignment, "grades");
  const elsewhere = [...grades].filter(([, files]) => !files.includes(file)).map(([id]) => id);
  const verdicts = await runAll(
    assignment.criteria.map(({ id }) => id).filter((id) => !elsewhere.includes(id)),
  );
  const isPaidFor = assignment.criteria.some(
    (criterion) =>
      costsPoints(criterion) &&
      grades.has(criterion.id) &&
      verdicts.some(({ test, status }) => test.criterion === criterion.id && status !== "passed"),
  );
  return isPaidFor || elsewhere.length === 0 ? verdicts : [...verdicts, ...(await runAll(elsewhere))];
}

/** `first` is from a run that stopped at its first failure. `runAll` runs every test of some criteria on the change. */
export async function chargesFor(
  change: Change,
  first: Verdicts,
  { assignment, scopes }: { assignment: Assignment; scopes: readonly Scope[] },
  runAll: (criteria: string[]) => Promise<Verdicts>,
): Promise<Charge[]> {
  const others = scopes.filter(({ own }) => !own.has(change.edit.in));
  // Code that runs away would be stopped again in each test, which takes minutes.
  if (others.length === 0 || first.some(({ outcome }) => outcome?.runaway)) return [];
  const verdicts = await chargedVerdicts(change, assignment, runAll);
  return others.flatMap((scope) => {
    const { criterion } = scope;
    const ofCriterion = verdicts.filter(({ test }) => test.criterion === criterion.id);
    const failing = ofCriterion.filter(({ status }) => status !== "passed").map(({ test }) => test);
    if (failing.length === 0) return [];
    const items = ofCriterion.map(
      ({ status }) => ({ name: "", status: status === "passed" ? status : "failed" }) as const,
    );
    const points = criterion.points - (scoreCriterion(criterion, items).score ?? 0);
    return [{ scope, change, points, failing }];
  });
}
