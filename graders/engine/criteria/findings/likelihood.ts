// How likely it is that one slip, in one statement, is behind some failing tests. Pure.
//
// Each score is the logarithm of a relative likelihood, so those of separate bugs add up. The weights were fitted by
// maximum likelihood to known slips, alone and in pairs. `npm run bench -- findings` shows the effect of a change.
import type { Reduction } from "../../model/trace.js";
import type { Clue, Statement } from "./clues.js";

/** These decide whether failures are one bug or several. */
const OF_BUG = {
  /** The price of supposing one more bug. Raising it splits more findings, rightly and wrongly. */
  exists: -5.9,
  /** Tests overlap more in a large suite, so there it takes more of them to show a second bug. */
  logOfSuiteSize: -0.9,
  /** For each criterion after the first. */
  furtherCriterion: -0.8,
  /** For each kind of difference after the first, such as in a value and in what is printed. */
  furtherSymptom: -1.6,
  /** Whole tests are weaker evidence of a separate bug than an example is. */
  lacksExample: -1.1,
};

const OF_STATEMENT = {
  /** How well running it tells the failing tests from the passing ones. */
  fit: 2.2,
  logOfFailingShare: 0.2,
  hasFewestPasses: 1,
  logOfChoices: 0.7,
  hasNoChoice: -1.1,
  isCondition: 0.5,
  isInitialValue: -1.9,
  isNamedByTest: 0.6,
};

/** Each counts for the share of the examples of which it holds. */
const IN_EXAMPLE = { isInLastCall: 0.8, isCleared: -0.9, printsAndOutputIsWrong: 1.3, printsOnly: -2.2 };

const TYPICAL_SUITE_SIZE = 80;

function logLikelihood(count: number, total: number): number {
  return count === 0 ? 0 : count * Math.log(count / total);
}

function exampleScore({ lastLines, cleared, question }: Reduction, statement: Statement): number {
  const { file } = statement.function;
  const isOutputWrong = question.about === "log" || question.about === "error";
  return (
    IN_EXAMPLE.isInLastCall * Number(lastLines[file]?.includes(statement.line) === true) +
    IN_EXAMPLE.isCleared * Number(cleared.includes(file)) +
    (isOutputWrong ? IN_EXAMPLE.printsAndOutputIsWrong : IN_EXAMPLE.printsOnly) * Number(statement.prints)
  );
}

function bugScore(clues: readonly Clue[], examples: readonly Reduction[], suiteSize: number): number {
  const further = (all: readonly unknown[]): number => Math.max(0, new Set(all).size - 1);
  return (
    OF_BUG.exists +
    OF_BUG.logOfSuiteSize * Math.log(suiteSize / TYPICAL_SUITE_SIZE) +
    OF_BUG.furtherCriterion * further(clues.map(({ criterion }) => criterion)) +
    OF_BUG.furtherSymptom * further(examples.map(({ question }) => question.about)) +
    OF_BUG.lacksExample * Number(examples.length === 0)
  );
}

/** A score for each of `statements`, which all the clues ran. `suiteSize` counts the passing tests too. */
export function scoresOf(
  statements: readonly Statement[],
  clues: readonly Clue[],
  suiteSize: number,
): number[] {
  const examples = clues.map(({ reduction }) => reduction).filter((each) => each !== undefined);
  const subjects = new Set(clues.map(({ subject }) => subject));
  const fewestPasses = Math.min(...statements.map(({ passes }) => passes));
  const ofBug = bugScore(clues, examples, suiteSize);
  return statements.map((statement) => {
    const { passes, choices, isCondition, function: span } = statement;
    const ran = clues.length + passes;
    const fit = (logLikelihood(clues.length, ran) + logLikelihood(passes, ran)) / Math.sqrt(suiteSize);
    return (
      ofBug +
      OF_STATEMENT.fit * fit +
      OF_STATEMENT.logOfFailingShare * Math.log(clues.length / ran) +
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
