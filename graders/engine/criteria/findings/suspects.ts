// Groups failing tests by the function that is likely at fault, from the lines that each test ran. Pure.
import type { Files } from "../../model/files.js";
import { groupBy } from "../../model/group-by.js";
import type { FunctionSpan } from "../../model/inspection.js";
import type { SourceLocation } from "../../model/item.js";
import type { Lines } from "../../model/outcome.js";
import type { NamedStep, Reduction } from "../../model/trace.js";

/** What one failing test says of where the fault is. */
export interface Clue {
  lines: Lines;
  /** The member that the test's name mentions. */
  subject?: string;
  message?: string;
  thrownAt?: SourceLocation;
  reduction?: Reduction;
}

/** The rest of what is known of a submission. */
export interface Background {
  /** The lines of each test that passed. */
  passing: readonly Lines[];
  /** Those that the student wrote. */
  functions: readonly FunctionSpan[];
  source: Files;
}

export interface Suspect {
  function: FunctionSpan;
  /** Its lines that ran, likeliest first. */
  lines: { line: number; score: number }[];
  score: number;
}

export interface Group<Failing extends Clue> {
  clues: Failing[];
  /** Likeliest first. */
  suspects: Suspect[];
}

/**
 * A line's score is the product of these factors. `npm run bench -- findings` shows the effect of a change.
 * - The share of the failing tests that run it, and the share of failures among the tests that run it, each to a power.
 * - The number of ways in which it could be wrong.
 * - A factor for each further sign.
 */
const POWERS = { explained: 3, failing: 2 };
const SIGNS = { inLastCall: 2, namedByTest: 1.3, threw: 2 };
/** What a clue counts for if it has no reduction, and towards a file that it clears. */
const WEIGHTS = { wholeTest: 0.3, cleared: 0.05 };

/** A group is split if one part scores this many times what the whole does. `bench -- findings-pairs` shows the effect. */
const SPLIT_GAIN = 9;

const LONGEST_LINE = 200;
const COMMENT = /\s\/\/.*/;
const STRING = /"[^"]*"|'[^']*'/g;
const DECISION = /=>|[<>=!]=+|&&|\|\||\?\?|\+\+|--|[-+*/%<>!?]|\b(?:\d+|true|false|if|null)\b/g;

/** A line with more operators and constants has more ways to be wrong. */
function waysToSlip(text: string): number {
  return (
    text
      .replace(COMMENT, "")
      .replace(STRING, "0")
      .match(DECISION)
      ?.filter((token) => token !== "=>").length ?? 0
  );
}

function holds(lines: Lines | undefined, file: string, line: number): boolean {
  return lines?.[file]?.includes(line) === true;
}

function linesIn(lines: Lines, { file, firstLine, lastLine }: FunctionSpan): number[] {
  return (lines[file] ?? []).filter((line) => firstLine <= line && line <= lastLine);
}

/** The fault must be among these. A reduction runs far fewer lines than its test. */
function evidenceOf({ reduction, lines }: Clue): Lines {
  return reduction?.lines ?? lines;
}

function sizeOf(clue: Clue): number {
  return Object.values(evidenceOf(clue)).flat().length;
}

function isCleared({ reduction }: Clue, file: string): boolean {
  return reduction?.cleared.includes(file) === true;
}

function weightOf(clues: readonly Clue[], share: (clue: Clue) => number | boolean = () => 1): number {
  return clues.reduce((sum, clue) => sum + (clue.reduction ? 1 : WEIGHTS.wholeTest) * Number(share(clue)), 0);
}

class Ranking {
  readonly #passes: Map<string, unknown[]>;
  readonly #ran: Set<string>;
  readonly #texts: Map<string, string[]>;

  constructor(
    private readonly background: Background,
    failing: readonly Clue[],
  ) {
    const placesIn = (lines: Lines): string[] =>
      Object.entries(lines).flatMap(([file, all]) => all.map((line) => `${file}:${line}`));
    this.#passes = groupBy(background.passing.flatMap(placesIn), (place) => place);
    this.#ran = new Set([...this.#passes.keys(), ...failing.flatMap(({ lines }) => placesIn(lines))]);
    this.#texts = new Map(Object.entries(background.source).map(([file, text]) => [file, text.split("\n")]));
  }

  /** The functions that `seed` ran, by how well each would explain all the clues. */
  suspects(seed: Clue, clues: readonly Clue[]): Suspect[] {
    const suspects = this.background.functions.flatMap((span): Suspect[] => {
      const lines = linesIn(evidenceOf(seed), span)
        .map((line) => ({ line, score: this.#score(span, line, seed, clues) }))
        .sort((a, b) => b.score - a.score);
      // One very likely line counts for more than many that are slightly so.
      const score = Math.hypot(...lines.map((each) => each.score));
      return score > 0 ? [{ function: span, lines, score }] : [];
    });
    return suspects.sort((a, b) => b.score - a.score);
  }

  #score(span: FunctionSpan, line: number, seed: Clue, clues: readonly Clue[]): number {
    const { file, symbol } = span;
    const failing = clues.filter((clue) => holds(evidenceOf(clue), file, line));
    const explained =
      weightOf(failing, (clue) => (isCleared(clue, file) ? WEIGHTS.cleared : 1)) / weightOf(clues);
    const precision = failing.length / (failing.length + (this.#passes.get(`${file}:${line}`)?.length ?? 0));
    const share = (has: (clue: Clue) => boolean): number => weightOf(failing, has) / weightOf(failing);
    const signs =
      (holds(seed.reduction?.lastLines, file, line) ? SIGNS.inLastCall : 1) *
      (failing.some(({ subject }) => subject === symbol) ? SIGNS.namedByTest : 1) *
      SIGNS.threw ** share(({ thrownAt }) => thrownAt?.file === file && thrownAt.line === line);
    return explained ** POWERS.explained * precision ** POWERS.failing * (1 + this.#ways(span, line)) * signs;
  }

  /** Counts a statement's later lines with its first. */
  #ways({ file, lastLine }: FunctionSpan, line: number): number {
    const texts = this.#texts.get(file) ?? [];
    let last = line;
    while (
      last < lastLine &&
      !this.#ran.has(`${file}:${last + 1}`) &&
      !/[;{}]\s*$/.test(texts[last - 1] ?? ";")
    )
      last++;
    return texts
      .slice(line - 1, last)
      .reduce((sum, text) => sum + waysToSlip(text.slice(0, LONGEST_LINE)), 0);
  }
}

/**
 * Whether a fault in this function, as `seed` shows it, would explain the clue too. If the seed's one call goes wrong
 * at once, the function is not to blame for an example in which it answers rightly and a later call goes wrong.
 */
function explains(span: FunctionSpan, seed: Clue, clue: Clue): boolean {
  if (linesIn(evidenceOf(clue), span).length === 0 || isCleared(clue, span.file)) return false;
  if (!seed.reduction || !clue.reduction || linesIn(clue.reduction.lastLines, span).length > 0) return true;
  const { steps, lastLines } = seed.reduction;
  const callsEarlier = (some: readonly NamedStep[]): boolean =>
    some.slice(0, -1).some(({ member }) => member === steps.at(-1)?.member);
  const goesWrongAtOnce = linesIn(lastLines, span).length > 0 && !callsEarlier(steps);
  return !goesWrongAtOnce || !callsEarlier(clue.reduction.steps);
}

/** Starts from the clue with the fewest lines, and takes with it every clue that its likeliest function explains. */
function gather<Failing extends Clue>(
  clues: readonly Failing[],
  others: readonly Clue[],
  ranking: Ranking,
): Group<Failing>[] {
  const groups: Group<Failing>[] = [];
  let left = clues.toSorted((a, b) => sizeOf(a) - sizeOf(b));
  for (let [seed] = left; seed; [seed] = left) {
    const suspects = ranking.suspects(seed, [...left, ...others]);
    const [likeliest] = suspects;
    const taken = left.filter(
      (clue) => clue === seed || (likeliest && explains(likeliest.function, seed, clue)),
    );
    if (likeliest) groups.push({ clues: taken, suspects });
    left = left.filter((clue) => !taken.includes(clue));
  }
  return groups;
}

/** Moves each clue whose last call runs another group's likeliest function, and not that of its own group. */
function settled<Failing extends Clue>(groups: readonly Group<Failing>[]): Group<Failing>[] {
  const isInLastCall = ({ reduction }: Clue, { suspects: [first] }: Group<Failing>): boolean =>
    first !== undefined && linesIn(reduction?.lastLines ?? {}, first.function).length > 0;
  const homes = groups.flatMap((own) =>
    own.clues.map((clue, index) => {
      const stays = index === 0 || isInLastCall(clue, own);
      return { clue, home: stays ? own : (groups.find((other) => isInLastCall(clue, other)) ?? own) };
    }),
  );
  return groups.map((group) => {
    const mine = homes.filter(({ home }) => home === group).map(({ clue }) => clue);
    // A group's first clue is the one that its suspects were found from.
    return { ...group, clues: [...new Set([...group.clues.slice(0, 1), ...mine])] };
  });
}

/**
 * Two bugs can look like one in a helper that both run. So the examples that end in one member leave their group,
 * if another function then explains them, or the others, far better than the helper did.
 */
function separated<Failing extends Clue>(group: Group<Failing>, ranking: Ranking): Group<Failing>[] {
  const groupOf = (clues: Failing[]): Group<Failing> => ({
    clues,
    suspects: ranking.suspects(clues[0] as Failing, clues),
  });
  const scoreOf = ({ suspects: [first] }: Group<Failing>): number => first?.score ?? 0;
  const byLastCall = groupBy(group.clues, ({ reduction }) => reduction?.steps.at(-1)?.member);
  if (byLastCall.size < 2) return [group];
  const splits = [...byLastCall.values()]
    .map((some) => [some, group.clues.filter((clue) => !some.includes(clue))].map(groupOf))
    .filter(([a, b]) => a?.suspects[0]?.function !== b?.suspects[0]?.function)
    .map((parts) => ({ parts, score: Math.max(...parts.map(scoreOf)) }));
  const [best] = splits.sort((a, b) => b.score - a.score);
  return best && best.score > scoreOf(groupOf(group.clues)) * SPLIT_GAIN ? best.parts : [group];
}

/** The group to which a test with no reduction most likely belongs. */
function groupFor<Failing extends Clue>(
  clue: Clue,
  groups: readonly Group<Failing>[],
): Group<Failing> | undefined {
  const fitting = groups.filter(
    ({ suspects: [first] }) => first && linesIn(clue.lines, first.function).length > 0,
  );
  return fitting.find(({ clues }) => clues.some(({ subject }) => subject === clue.subject)) ?? fitting[0];
}

/** A clue that points at no function of the student's is in no group, unless it fails just as one in a group does. */
export function groupClues<Failing extends Clue>(
  failing: readonly Failing[],
  background: Background,
): Group<Failing>[] {
  const ranking = new Ranking(background, failing);
  const whole = failing.filter(({ reduction }) => !reduction);
  const groups = settled(
    gather(
      failing.filter(({ reduction }) => reduction),
      whole,
      ranking,
    ),
  ).flatMap((group) => separated(group, ranking));
  const homes = whole.map((clue) => groupFor(clue, groups));
  whole.forEach((clue, index) => homes[index]?.clues.push(clue));
  groups.push(
    ...gather(
      whole.filter((_, index) => !homes[index]),
      [],
      ranking,
    ),
  );
  // A test may run none of the code, because it looks at what an earlier test has worked out.
  for (const clue of whole.filter((each) => sizeOf(each) === 0 && each.message !== undefined))
    groups.find(({ clues }) => clues.some(({ message }) => message === clue.message))?.clues.push(clue);
  const ranked = (clues: Failing[]): Group<Failing> => ({
    clues,
    suspects: ranking.suspects(clues[0] as Failing, clues),
  });
  // Two findings that would send the student to the same function are one.
  const byFunction = groupBy(
    groups.map(({ clues }) => ranked(clues)),
    ({ suspects }) => suspects[0]?.function,
  );
  return [...byFunction.values()].map((same) => ranked(same.flatMap(({ clues }) => clues)));
}
