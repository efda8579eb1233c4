// Says how one step differs between the reference and the submission, and how likely a test is to mind.
import type { Answer, Question, Value } from "../../../model/trace.js";
import type { Effect, Replay } from "./replay.js";
import { isCollection, isInstance, isObject } from "./values.js";

/**
 * Correct solutions differ too: in what else they print, in the words of an error, in the order of a list. Such a
 * difference is `slight`, or `quoted` if the failed assertion shows it. `missing` is output that the reference has.
 */
export const STRENGTHS = { slight: 1, quoted: 2, missing: 3, wrong: 4 } as const;

export interface Difference {
  question: Question;
  strength: number;
  expected: Answer;
  actual: Answer;
}

/** One step on one solution. */
export interface Side {
  replay: Replay;
  effect: Effect;
}

const COLOUR_CODE = new RegExp(`${String.fromCharCode(27)}\\[[\\d;]*m`, "g");
const SIGNIFICANT_DIGITS = 10;
/** A shorter text could be in a failure's message by chance. */
const SHORTEST_QUOTE = 4;

/** Equal for values that a matcher takes as equal. The name of a class does not count, nor the last digits of a number. */
function canonical(value: Value, ignoresOrder: boolean): string {
  if (typeof value === "number")
    return String(
      Number.isInteger(value) ? value : Number(Number(value.toPrecision(SIGNIFICANT_DIGITS)).toFixed(12)),
    );
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const texts = (parts: readonly Value[]): string[] => parts.map((part) => canonical(part, ignoresOrder));
  const pairs = (entries: readonly [Value, Value][]): string[] =>
    entries.map((entry) => texts(entry).join(":"));
  if (Array.isArray(value)) return `[${(ignoresOrder ? texts(value).sort() : texts(value)).join()}]`;
  if ("set" in value) return `Set[${texts(value.set).sort().join()}]`;
  if ("map" in value) return `Map[${pairs(value.map).sort().join()}]`;
  if ("object" in value) {
    const defined = pairs(value.object).filter((pair) => !pair.endsWith(':{"code":"undefined"}'));
    return `{${defined.sort().join()}}`;
  }
  return "instance" in value ? "instance" : JSON.stringify(value);
}

export function areEqual(a: Answer, b: Answer, ignoresOrder: boolean = false): boolean {
  if ("value" in a && "value" in b)
    return canonical(a.value, ignoresOrder) === canonical(b.value, ignoresOrder);
  return "thrown" in a && "thrown" in b && a.thrown === b.thrown;
}

function squeezed(text: string): string {
  return text.replace(COLOUR_CODE, "").replace(/\s+/g, "");
}

function linesOf(text: string): string[] {
  return text.split("\n").map(squeezed).filter(Boolean);
}

/** The lines of `some` that `others` lacks, counting repeats. */
function linesBeyond(some: readonly string[], others: readonly string[]): string[] {
  const left = [...others];
  return some.filter((line) => !left.includes(line) || left.splice(left.indexOf(line), 1).length === 0);
}

function isQuoted(lines: readonly string[], failure: string): boolean {
  return lines.some((line) => line.length >= SHORTEST_QUOTE && squeezed(failure).includes(line));
}

/** Gives 0 for lines that are only extra, or spaced otherwise, unless the failed assertion shows them. */
function logStrength(expected: Effect, actual: Effect, failure: string): number {
  const [wanted, printed] = [linesOf(expected.log), linesOf(actual.log)];
  if (actual.isFormatted || expected.isFormatted)
    return wanted.length > 0 && wanted.length !== printed.length
      ? STRENGTHS.missing
      : isQuoted(wanted, failure)
        ? STRENGTHS.slight
        : 0;
  const extra = linesBeyond(printed, wanted);
  if (linesBeyond(wanted, printed).length > 0) return STRENGTHS.missing;
  if (extra.length === 0 && wanted.join() !== printed.join()) return STRENGTHS.slight;
  const spacedOtherwise = actual.log.split("\n").filter((line) => !expected.log.split("\n").includes(line));
  const isShown =
    isQuoted(extra, failure) ||
    spacedOtherwise.some((line) => line.length >= SHORTEST_QUOTE && failure.includes(line));
  return isShown ? STRENGTHS.quoted : 0;
}

function valueStrength(expected: Answer, actual: Answer, { value }: Effect, failure: string): number {
  if ("thrown" in expected && "thrown" in actual)
    return isQuoted(linesOf(actual.thrown.replace(/^\w+: /, "")), failure)
      ? STRENGTHS.quoted
      : STRENGTHS.slight;
  if ("thrown" in expected || "thrown" in actual) return STRENGTHS.wrong;
  // A method that has nothing to return may well return something.
  if (value === undefined) return failure.includes("undefined") ? STRENGTHS.missing : 0;
  return areEqual(expected, actual, true) ? STRENGTHS.slight : STRENGTHS.wrong;
}

/** The questions that the two might answer differently. Nearly all steps have none, so this must be quick. */
function questionsFor({ replay, effect }: Side, { replay: student, effect: got }: Side): Question[] {
  const questions: Question[] = [];
  const areInstances = isInstance(effect.value) && isInstance(got.value);
  if (effect.thrown !== got.thrown || !(areInstances || effect.value === got.value))
    questions.push({ about: "value", sorted: true });
  if (effect.thrown !== undefined || got.thrown !== undefined) return questions;
  if (effect.step.readings && Array.isArray(effect.value)) questions.push({ about: "value" });
  if (isObject(effect.value) && isObject(got.value)) {
    const [wanted, given] = [replay.earlierSource(effect), student.earlierSource(got)];
    if (wanted !== given) questions.push({ about: "identity", ref: wanted ?? given ?? 0 });
  }
  if (effect.log !== got.log) questions.push({ about: "log" });
  if (effect.error !== got.error) questions.push({ about: "error" });
  effect.step.args.forEach((arg, index) => {
    if (isObject(arg) && !("ref" in arg) && isCollection(effect.args[index]))
      questions.push({ about: "argument", index });
  });
  return questions;
}

/** `failure` is the text of the failed assertion. Undefined if the answers are the same, or as good as the same. */
export function differenceIn(
  question: Question,
  reference: Side,
  student: Side,
  failure: string,
): Difference | undefined {
  const expected = reference.replay.answer(reference.effect, question);
  const actual = student.replay.answer(student.effect, question);
  if (!expected || !actual || areEqual(expected, actual)) return undefined;
  const wantsTrue = "value" in expected && expected.value === true;
  const strengths: Record<Question["about"], () => number> = {
    value: () => valueStrength(expected, actual, reference.effect, failure),
    identity: () => (wantsTrue && isInstance(reference.effect.value) ? STRENGTHS.missing : STRENGTHS.slight),
    argument: () => STRENGTHS.quoted,
    log: () => logStrength(reference.effect, student.effect, failure),
    error: () => {
      if (wantsTrue) return STRENGTHS.missing;
      return isQuoted(linesOf(student.effect.error), failure) ? STRENGTHS.quoted : STRENGTHS.slight;
    },
  };
  const strength = strengths[question.about]();
  return strength > 0 ? { question, strength, expected, actual } : undefined;
}

export function strongestDifference(reference: Side, student: Side, failure: string): Difference | undefined {
  return questionsFor(reference, student)
    .flatMap((question) => differenceIn(question, reference, student, failure) ?? [])
    .sort((a, b) => b.strength - a.strength)[0];
}
