// Makes a finding of each group of failing tests: its title, its places and its example. Pure.
import type { Files } from "../../model/files.js";
import { MOST_PLACES, type Example, type Place } from "../../model/finding.js";
import type { Item } from "../../model/item.js";
import type { ManifestTest } from "../../model/material.js";
import type { Reduction } from "../../model/trace.js";
import { shorten } from "../../model/wording.js";
import { excerptOf } from "../excerpts.js";
import type { Background, TestFailure } from "./statements.js";
import { exampleOf, type Vocabulary } from "./example-code.js";
import type { DraftFinding } from "./findings.js";
import { groupFailures, type Group, type Suspect } from "./suspects.js";

export interface FailingTest extends TestFailure {
  test: ManifestTest;
  /** It counts as passed if its error was carried forward. */
  item: Item;
  /** Students may see no example that was made from it. */
  isSecret: boolean;
}

export interface BugsInput extends Background {
  /** In the order of the rubric's tests. */
  failing: readonly FailingTest[];
  vocabulary?: Vocabulary;
}

/** An example that students may see is preferred, unless it is longer than this. */
const SHORT_EXAMPLE = 10;
const MOST_SUSPECT_LINES = 8;
const LONGEST_QUOTED_ANSWER = 24;
const LONGEST_QUOTED_NAME = 80;
/** A function or a line that scores less than this share of the likeliest one's score is not worth a look. */
const LEAST_SHARE = { function: 0.005, line: 0.1 };

/** The excerpt is of the run of lines whose scores add up to the most, and the place is the likeliest among them. */
function placeOf({ function: { file, symbol }, lines }: Suspect, source: Files): Place {
  const runs = lines.map(({ line: first }) =>
    lines.filter(({ line }) => first <= line && line < first + MOST_SUSPECT_LINES),
  );
  const total = (run: Suspect["lines"]): number => run.reduce((sum, { score }) => sum + score, 0);
  const [best = []] = runs.sort((a, b) => total(b) - total(a));
  const shown = best
    .filter(({ score }) => score >= (best[0]?.score ?? 0) * LEAST_SHARE.line)
    .map(({ line }) => line);
  const all = (source[file] ?? "").replace(/\n$/, "").split("\n");
  const { excerpt } = excerptOf({ file, line: Math.min(...shown) }, all, Math.max(...shown));
  return { file, line: shown[0] ?? 1, member: symbol, excerpt };
}

/** `example` is given only if students may see it, as the title is for them too. */
function symptomOf({ question, answers }: Reduction, example: Example | undefined): string {
  if (answers && "thrown" in answers.actual && !("thrown" in answers.expected)) return "throws an error";
  const wanted = answers && "value" in answers.expected ? answers.expected.value : undefined;
  if (question.about === "log")
    return wanted === "" ? "prints when it should not" : "does not print what it should";
  if (question.about === "error")
    return wanted ? "does not report an error" : "reports an error when it should not";
  if (question.about === "argument") return "leaves its argument wrong";
  if (question.about === "identity")
    return wanted === false ? "does not give a new object" : "gives the wrong object";
  if (answers && "thrown" in answers.expected) return "does not throw the right error";
  const isBrief = (text: string): boolean => text.length <= LONGEST_QUOTED_ANSWER && !text.includes("\n");
  return example && isBrief(example.expected) && isBrief(example.actual)
    ? `gives ${example.actual} instead of ${example.expected}`
    : "gives a wrong result";
}

function bestExample(
  { failures, suspects }: Group<FailingTest>,
  vocabulary: Vocabulary | undefined,
): { failure: FailingTest; example: Example } | undefined {
  const written = failures.flatMap((failure) => {
    const example = vocabulary && failure.reduction && exampleOf(failure.reduction, vocabulary);
    return example ? [{ failure, example }] : [];
  });
  const drawbacks = ({ failure, example }: (typeof written)[number]): number[] => [
    Number(example.calls.length > SHORT_EXAMPLE),
    Number(failure.isSecret),
    Number(failure.reduction?.steps.at(-1)?.member !== suspects[0]?.function.symbol),
    example.calls.length,
    example.calls.join().length,
  ];
  return written.sort(
    (a, b) =>
      drawbacks(a)
        .map((each, index) => each - (drawbacks(b)[index] ?? 0))
        .find(Boolean) ?? 0,
  )[0];
}

function bugOf(group: Group<FailingTest>, { failing, source, vocabulary }: BugsInput): DraftFinding {
  const { failures, suspects } = group;
  const best = bestExample(group, vocabulary);
  const inOrder = failing.filter((failure) => failures.includes(failure));
  const first = inOrder[0] as FailingTest;
  const likeliest = suspects[0]?.function.symbol;
  const { test, reduction, subject, isSecret } =
    best?.failure ?? inOrder.find((failure) => failure.subject === likeliest) ?? first;
  const seenIn = best && reduction?.steps.at(-1)?.member;
  const name = `"${shorten(test.path.at(-1) ?? "", LONGEST_QUOTED_NAME)}"`;
  const about = subject ?? shorten(test.path.slice(0, -1).join(" > ") || "Your code", LONGEST_QUOTED_NAME);
  // The call that shows a wrong value may only be reading what an earlier one made. That it follows a constructor goes without saying.
  const isEarlier =
    likeliest !== seenIn &&
    reduction?.steps.some(
      ({ member, action }) => action !== "new" && member !== undefined && member === likeliest,
    );
  // Without an example to look at, the student needs the test's name to know what is meant.
  const title =
    seenIn && reduction
      ? `${isEarlier ? `After ${likeliest}, ` : ""}${seenIn} ${symptomOf(reduction, isSecret ? undefined : best.example)}${isSecret ? `, in the test ${name}` : ""}`
      : `${about} fails the test ${name}`;
  const likely = suspects.filter(({ score }) => score >= (suspects[0]?.score ?? 0) * LEAST_SHARE.function);
  return {
    key: `bug/${title}`,
    kind: "bug",
    title,
    items: inOrder.flatMap(({ item }) => item.id ?? []),
    criteria: [],
    places: likely.slice(0, MOST_PLACES).map((suspect) => placeOf(suspect, source)),
    example: best && { ...best.example, hidden: isSecret || undefined },
  };
}

/** In the order of the rubric, whose later tests build on the earlier ones. */
export function findBugs(input: BugsInput): DraftFinding[] {
  const firstOf = ({ failures }: Group<FailingTest>): number =>
    input.failing.findIndex((failure) => failures.includes(failure));
  return groupFailures(input.failing, input)
    .sort((a, b) => firstOf(a) - firstOf(b))
    .map((group) => bugOf(group, input));
}
