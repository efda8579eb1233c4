// How likely it is that one slip, in one statement, is behind some failing tests. Pure.
//
// Each score is the logarithm of a relative likelihood, so those of separate bugs add up. The weights were chosen on
// submissions with one to five known slips. `npm run bench -- findings` and `findings-pairs` show what a change does.
import type { Reduction } from "../../model/trace.js";
import type { TestFailure, Statement } from "./statements.js";

/** Added where one bug explains every failure. Once there are two, a third is less of a surprise. */
export const ONLY_BUG_SCORE = 1;

/** These decide whether failures are one bug or several. */
const OF_BUG = {
  /** The price of supposing one more bug. Nearer to 0, more findings are split, rightly and wrongly. */
  exists: -6.3,
  logOfFailures: 1.1,
  /** Tests overlap more in a large suite, so there it takes more of them to show a second bug. */
  logOfSuiteSize: -1.1,
  /** For each kind of difference after the first, such as in a value and in what is printed. */
  furtherSymptom: -1.6,
  /** For each member after the first that goes wrong, where the tests share only common statements. */
  furtherMember: -1.1,
  /** Whole tests are weaker evidence of a separate bug than an example is. */
  lacksExample: -1.2,
};

/** One slip seldom breaks many things and yet lets most tests pass. Each counts for the share that pass through the statement. */
const OF_SPREAD = { furtherCriterion: -0.8, furtherSubject: -0.4 };

const OF_STATEMENT = {
  /** How well running it tells the failing tests from the passing ones. */
  fit: 1.8,
  hasFewestPasses: 1.1,
  logOfChoices: 0.75,
  hasNoChoice: -0.9,
  isCondition: 0.5,
  isInitialValue: -2,
  isNamedByTest: 0.6,
};

/** Each counts for the share of the examples of which it holds. */
const IN_EXAMPLE = { isInLastCall: 0.8, isCleared: -2, printsAndOutputIsWrong: 1.2, printsOnly: -2.2 };

/** The two ways in which one statement makes several members go wrong. */
const OF_LINK = {
  /** Their last calls all run it, as they would a helper. This counts for each member after the first. */
  isShared: 1.5,
  mostFurtherMembers: 2,
  /** It is in a wrong call that another member's example makes earlier. Such a slip tends to fail many tests. */
  comesEarlier: 1.5,
  typicalFailures: 10,
};

/** A statement is common, as a constructor's are, if more than this share of the passing tests run it. */
const COMMON_SHARE = 0.9;
const TYPICAL_SUITE_SIZE = 80;

/** How many tests ran, and how many of them passed. */
export interface Suite {
  size: number;
  passes: number;
}

function further(all: Iterable<unknown>): number {
  return Math.max(0, new Set(all).size - 1);
}

function logLikelihood(count: number, total: number): number {
  return count === 0 ? 0 : count * Math.log(count / total);
}

function memberOf({ steps }: Reduction): string | undefined {
  return steps.at(-1)?.member;
}

function isInLastCall({ lastLines }: Reduction, { function: { file }, line }: Statement): boolean {
  return lastLines[file]?.includes(line) === true;
}

/** Each example, with each example of another member that calls the first one's member on its way. */
function chainsIn(examples: readonly Reduction[]): [earlier: Reduction, later: Reduction][] {
  return examples.flatMap((earlier) => {
    const wrong = memberOf(earlier);
    return examples
      .filter((later) => memberOf(later) !== wrong && later.steps.some(({ member }) => member === wrong))
      .map((later): [Reduction, Reduction] => [earlier, later]);
  });
}

function exampleScore(example: Reduction, statement: Statement): number {
  const { cleared, question } = example;
  const { file } = statement.function;
  const isOutputWrong = question.about === "log" || question.about === "error";
  return (
    IN_EXAMPLE.isInLastCall * Number(isInLastCall(example, statement)) +
    IN_EXAMPLE.isCleared * Number(cleared.includes(file)) +
    (isOutputWrong ? IN_EXAMPLE.printsAndOutputIsWrong : IN_EXAMPLE.printsOnly) * Number(statement.prints)
  );
}

function bugScore(
  failures: readonly TestFailure[],
  examples: readonly Reduction[],
  fewestPasses: number,
  suite: Suite,
): number {
  const members = examples.length > 0 ? examples.map(memberOf) : failures.map(({ subject }) => subject);
  const isCommon = fewestPasses > suite.passes * COMMON_SHARE;
  return (
    OF_BUG.exists +
    OF_BUG.logOfSuiteSize * Math.log(suite.size / TYPICAL_SUITE_SIZE) +
    OF_BUG.logOfFailures * Math.log(failures.length) +
    OF_BUG.furtherSymptom * further(examples.map(({ question }) => question.about)) +
    OF_BUG.furtherMember * further(members.filter(Boolean)) * Number(isCommon) +
    OF_BUG.lacksExample * Number(examples.length === 0)
  );
}

/** A score for each of `statements`, which all the failures ran. */
export function scoresOf(
  statements: readonly Statement[],
  failures: readonly TestFailure[],
  suite: Suite,
): number[] {
  const examples = failures.map(({ reduction }) => reduction).filter((each) => each !== undefined);
  const subjects = new Set(failures.map(({ subject }) => subject));
  const fewestPasses = Math.min(...statements.map(({ passes }) => passes));
  const ofBug = bugScore(failures, examples, fewestPasses, suite);
  const ofSpread =
    OF_SPREAD.furtherCriterion * further(failures.map(({ criterion }) => criterion)) +
    OF_SPREAD.furtherSubject * further(subjects);
  const ofShared = OF_LINK.isShared * Math.min(OF_LINK.mostFurtherMembers, further(examples.map(memberOf)));
  const ofEarlier = OF_LINK.comesEarlier * Math.log(failures.length / OF_LINK.typicalFailures);
  const chains = chainsIn(examples);
  return statements.map((statement) => {
    const { passes, choices, isCondition, function: span } = statement;
    const comesEarlier = chains.some(
      ([earlier, later]) => isInLastCall(earlier, statement) && !isInLastCall(later, statement),
    );
    const ran = failures.length + passes;
    const fit = (logLikelihood(failures.length, ran) + logLikelihood(passes, ran)) / Math.sqrt(suite.size);
    return (
      ofBug +
      ofShared * Number(examples.every((example) => isInLastCall(example, statement))) +
      ofEarlier * Number(comesEarlier) +
      ofSpread * (passes / ran) +
      OF_STATEMENT.fit * fit +
      OF_STATEMENT.hasFewestPasses * Number(passes === fewestPasses) +
      OF_STATEMENT.logOfChoices * Math.log(1 + choices) +
      OF_STATEMENT.hasNoChoice * Number(choices === 0) +
      OF_STATEMENT.isCondition * Number(isCondition) +
      OF_STATEMENT.isInitialValue * Number(span.parameterTypes === undefined) +
      OF_STATEMENT.isNamedByTest * Number(subjects.has(span.symbol)) +
      examples.reduce((sum, example) => sum + exampleScore(example, statement) / examples.length, 0)
    );
  });
}
