import { WinnowFilter } from "@dodona/dolos-core";
import type { Files } from "../../model/files.js";
import type { HashedRun } from "./hashed-runs.js";
import { tokensOf, type Token } from "./tokens.js";

/** A run is about two statements long, because shorter runs match by chance. */
const TOKENS_IN_RUN = 20;
/** One run is kept from each window of this many, so any match of 25 tokens is noticed. */
const WINDOW = 6;
/** The limit for one submission, which is about 5,000 lines. */
const MOST_TOKENS = 50_000;

function tokensOrNone(path: string, text: string, most: number): Token[] {
  try {
    return tokensOf(path, text, most);
  } catch (error) {
    // The parser overflows its stack on code that nests thousands deep. The other files still count.
    if (error instanceof RangeError) return [];
    throw error;
  }
}

function runsOf(files: Files, window: number): HashedRun[] {
  const filter = new WinnowFilter(TOKENS_IN_RUN, window);
  let room = MOST_TOKENS;
  return Object.keys(files)
    .sort()
    .flatMap((file) => {
      const tokens = tokensOrNone(file, files[file] ?? "", room);
      room -= tokens.length;
      return filter.fingerprints(tokens.map(({ kind }) => kind)).map(({ hash, start, stop }) => ({
        hash,
        file,
        firstLine: tokens[start]?.line ?? 1,
        lastLine: tokens[stop]?.line ?? 1,
      }));
    });
}

/** The runs of `files` that the template does not have. */
export function winnow(files: Files, template: Files): HashedRun[] {
  // All of the template's runs are hashed, because the surrounding code decides which ones a submission keeps.
  const handedOut = new Set(runsOf(template, 1).map(({ hash }) => hash));
  return runsOf(files, WINDOW).filter(({ hash }) => !handedOut.has(hash));
}
