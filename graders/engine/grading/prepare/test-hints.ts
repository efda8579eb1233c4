// Separates the hints from the test files that they are written in, so that editing a hint reruns no test.
import type { Files } from "../../model/files.js";
import type { ManifestTest } from "../../model/material.js";

/** A plain string after `hint:`, `hint(` or `SOME_HINT =`. A hint that is built in another way counts as code. */
const CANDIDATE = /(hint\w*\s*[:(=]\s*)(["'`])((?:\\["'`\\]|(?!\2|\$\{)[^\\\n])*)\2(?=\s*[,;)}]|\n\n)/gi;

/** Which candidates are hints, counted through the files in the order of their names. */
export type HintPlaces = number[];

function replaceCandidates(files: Files, replace: (words: string, place: number) => boolean): Files {
  let place = 0;
  const blanked = Object.keys(files)
    .sort()
    .map((file) => [
      file,
      (files[file] ?? "").replace(CANDIDATE, (whole, before: string, _quote, body: string) =>
        replace(body.replace(/\\(.)/g, "$1"), place++) ? `${before}""` : whole,
      ),
    ]);
  return Object.fromEntries(blanked) as Files;
}

/** A candidate is a hint only if the run on the reference gave a test those words. Any other may be a test's input. */
export function findHints(files: Files, tests: readonly ManifestTest[]): HintPlaces {
  const hints = new Set(tests.map(({ hint }) => hint));
  const places: HintPlaces = [];
  replaceCandidates(files, (words, place) => hints.has(words) && places.push(place) > 0);
  return places;
}

/** The files with those hints left empty, and the hints' present words. Every line keeps its number. */
export function splitHints(files: Files, places: HintPlaces): { testFiles: Files; hints: string[] } {
  const hints: string[] = [];
  const testFiles = replaceCandidates(
    files,
    (words, place) => places.includes(place) && hints.push(words) > 0,
  );
  return { testFiles, hints };
}

/** The tests with their hints reworded. Undefined if two equal hints now differ, since only a run can tell whose is which. */
export function withHints(
  tests: readonly ManifestTest[],
  before: readonly string[],
  now: readonly string[],
): ManifestTest[] | undefined {
  const reworded = new Map(before.map((words, index) => [words, now[index]]));
  if (before.some((words, index) => reworded.get(words) !== now[index])) return undefined;
  return tests.map((test) =>
    test.hint === undefined ? test : { ...test, hint: reworded.get(test.hint) ?? test.hint },
  );
}
