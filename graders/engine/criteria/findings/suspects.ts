// Divides the failing tests into the likeliest set of bugs, and ranks the functions that each may be in. Pure.
import { groupBy } from "../../model/group-by.js";
import type { FunctionSpan } from "../../model/inspection.js";
import { Statements, type Background, type TestFailure, type Statement } from "./statements.js";
import { ONLY_BUG_SCORE, scoresOf, type Suite } from "./likelihood.js";

export interface Suspect {
  function: FunctionSpan;
  /** Its lines that ran, likeliest first. */
  lines: { line: number; score: number }[];
  /** The likelihood, from 0 to 1, that the bug is in it. That of its lines adds up to this. */
  score: number;
}

export interface Group<Failing extends TestFailure> {
  failures: Failing[];
  /** Likeliest first. */
  suspects: Suspect[];
}

/** The supposition that some tests fail for one reason. */
interface Bug<Failing extends TestFailure> {
  failures: Failing[];
  /** Those that all of the tests ran, and a score for each. */
  statements: Statement[];
  scores: number[];
  /** The logarithm of its likelihood, wherever it is. */
  score: number;
}

interface Join<Failing extends TestFailure> {
  parts: Bug<Failing>[];
  whole: Bug<Failing>;
  gain: number;
}

/** These keep the work small for a huge submission or suite. */
const MOST = { statements: 400, symptoms: 100 };

function bugOf<Failing extends TestFailure>(
  failures: Failing[],
  statements: Statement[],
  suite: Suite,
): Bug<Failing> {
  const scores = scoresOf(statements, failures, suite);
  const best = Math.max(...scores);
  const score = best + Math.log(scores.reduce((sum, each) => sum + Math.exp(each - best), 0));
  return { failures, statements, scores, score };
}

function common(some: readonly Statement[], others: readonly Statement[]): Statement[] {
  const known = new Set(others);
  return some.filter((statement) => known.has(statement));
}

function failingShare({ failures, passes }: Statement): number {
  return failures / Math.max(1, failures + passes);
}

/** Tests that fail in the same way, and point at the same statement, are never divided. */
function symptomsOf<Failing extends TestFailure>(
  failing: readonly Failing[],
  statements: Statements,
  suite: Suite,
): Bug<Failing>[] {
  const pointing = failing.flatMap((failure) => {
    const behind = statements.behind(failure).sort((a, b) => failingShare(b) - failingShare(a));
    const [first] = behind;
    if (!first) return [];
    const { reduction: example, subject } = failure;
    const way = example ? [example.steps.at(-1)?.member, example.question.about, example.lastLines] : subject;
    const key = JSON.stringify([way, first.function.file, first.line]);
    return [{ failure, key, behind: behind.slice(0, MOST.statements) }];
  });
  return [...groupBy(pointing, ({ key }) => key).values()].map((alike) =>
    bugOf(
      alike.map(({ failure }) => failure),
      alike.map(({ behind }) => behind).reduce(common),
      suite,
    ),
  );
}

/** Joins the two bugs that gain most by it for as long as any share a statement, and gives the likeliest set on the way. */
function likeliestSet<Failing extends TestFailure>(
  symptoms: readonly Bug<Failing>[],
  suite: Suite,
): Bug<Failing>[] {
  const joinsWith = (bug: Bug<Failing>, others: readonly Bug<Failing>[]): Join<Failing>[] =>
    others.flatMap((other) => {
      const shared = common(other.statements, bug.statements);
      if (shared.length === 0) return [];
      const whole = bugOf([...other.failures, ...bug.failures], shared, suite);
      return [{ parts: [other, bug], whole, gain: whole.score - other.score - bug.score }];
    });
  let bugs = [...symptoms];
  let joins = bugs.flatMap((bug, index) => joinsWith(bug, bugs.slice(0, index)));
  let best = { bugs, gain: 0 };
  for (let gain = 0; joins.length > 0;) {
    const join = joins.reduce((a, b) => (b.gain > a.gain ? b : a));
    const others = bugs.filter((bug) => !join.parts.includes(bug));
    joins = [
      ...joins.filter(({ parts }) => !parts.some((part) => join.parts.includes(part))),
      ...joinsWith(join.whole, others),
    ];
    bugs = [...others, join.whole];
    gain += join.gain + (bugs.length === 1 ? ONLY_BUG_SCORE : 0);
    if (gain > best.gain) best = { bugs, gain };
  }
  return best.bugs;
}

function groupOf<Failing extends TestFailure>({
  failures,
  statements,
  scores,
  score,
}: Bug<Failing>): Group<Failing> {
  const ranked = statements
    .map((statement, index) => ({ statement, share: Math.exp((scores[index] ?? 0) - score) }))
    .sort((a, b) => b.share - a.share || a.statement.line - b.statement.line);
  const suspects = [...groupBy(ranked, ({ statement }) => statement.function)].map(([span, some]) => ({
    function: span,
    lines: some.map(({ statement, share }) => ({ line: statement.line, score: share })),
    score: some.reduce((sum, { share }) => sum + share, 0),
  }));
  return { failures, suspects: suspects.sort((a, b) => b.score - a.score) };
}

/** A failure that points at no function of the student's is in no group, unless it fails just as one in a group does. */
export function groupFailures<Failing extends TestFailure>(
  failing: readonly Failing[],
  background: Background,
): Group<Failing>[] {
  const passes = background.passing.length;
  const suite = { size: failing.length + passes, passes };
  const symptoms = symptomsOf(failing, new Statements(failing, background), suite);
  const bugs = [
    ...likeliestSet(symptoms.slice(0, MOST.symptoms), suite),
    ...symptoms.slice(MOST.symptoms),
  ].sort((a, b) => b.failures.length - a.failures.length);
  // Two findings that would send the student to the same function are one.
  const groups = [...groupBy(bugs.map(groupOf), ({ suspects }) => suspects[0]?.function).values()].map(
    (same) => ({ ...same[0], failures: same.flatMap(({ failures }) => failures) }),
  );
  // A test may run none of the code, because it looks at what an earlier test has worked out.
  for (const failure of failing)
    if (Object.keys(failure.lines).length === 0 && !failure.reduction && failure.message !== undefined)
      groups
        .find(({ failures }) => failures.some(({ message }) => message === failure.message))
        ?.failures.push(failure);
  return groups;
}
