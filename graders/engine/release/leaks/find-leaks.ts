import type { Files } from "../../model/files.js";
import type { Secret } from "./secrets.js";
import { RunFinder, tokenize, type Span, type Token } from "./shared-runs.js";

export interface PublicText {
  file: string;
  text: string;
  /** `shipped` is Shipshape's own, and the same for every course. */
  kind: "tests" | "shipped" | "other";
}

export interface Leak {
  file: string;
  line: number;
  secretFile: string;
  /** Such as "line 12". */
  secretPlace: string;
}

type Limit = [anyRun: number, whole: number];

/**
 * How many different words a shared run, or a whole shared body or test, must have to count as a leak.
 * Shorter matches happen by chance: tests of one class are alike, and any two programs share a loop's first line.
 * A faulty version is mostly correct code, so it counts only when all of it is repeated.
 */
const LIMITS: Record<Secret["kind"], Record<PublicText["kind"], Limit>> = {
  solution: { other: [7, 5], tests: [9, 6], shipped: [20, 20] },
  "hidden-test": { other: [10, 6], tests: [18, 7], shipped: [20, 20] },
  "model-test": { other: [14, 6], tests: [22, 7], shipped: [20, 20] },
  mutant: { other: [Infinity, 4], tests: [Infinity, 6], shipped: [Infinity, 20] },
};

/** The places where public text repeats secret text, beyond what the stubs keep. */
export function findLeaks(texts: readonly PublicText[], secrets: readonly Secret[], stubs: Files): Leak[] {
  const finder = new RunFinder(secrets);
  const keptRuns = Object.values(stubs).flatMap((stub) => [...finder.runsIn(tokenize(stub))]);
  const kept = new Set(keptRuns.flatMap(({ source, start, end }) => source.tokens.slice(start, end)));
  const wordsIn = (secret: Secret, { start, end }: Span): Token[] =>
    secret.tokens.slice(start, end).filter((token) => secret.counted.has(token) && !kept.has(token));

  return texts.flatMap(({ file, text, kind }) => {
    const tokens = tokenize(text);
    return [...finder.runsIn(tokens)].flatMap(({ source: secret, shift, ...run }) => {
      const [anyRun, whole] = LIMITS[secret.kind][kind];
      const variety = (span: Span): number => new Set(wordsIn(secret, span).map((word) => word.text)).size;
      const isTellingWhole = (span: Span): boolean =>
        span.start >= run.start && span.end <= run.end && variety(span) >= whole;
      const [first] = wordsIn(secret, run);
      if (!first || (variety(run) < anyRun && !secret.wholes.some(isTellingWhole))) return [];
      const line = tokens[secret.tokens.indexOf(first, run.start) + shift]?.line ?? 1;
      return [{ file, line, secretFile: secret.file, secretPlace: secret.label ?? `line ${first.line}` }];
    });
  });
}
