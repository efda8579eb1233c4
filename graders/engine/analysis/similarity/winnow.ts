import { WinnowFilter } from "@dodona/dolos-core";
import type { Files } from "../../model/files.js";
import type { Print } from "./prints.js";
import { tokensOf, type Token } from "./tokens.js";

/** About two statements. Shorter runs match by chance. */
const TOKENS_IN_RUN = 20;
/** One run is kept of every so many in a row, so any match of 25 tokens is noticed. */
const WINDOW = 6;
/** Of one submission: some 5,000 lines. */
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

function printsOf(files: Files, window: number): Print[] {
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

/** The prints of `files` that the template does not have. */
export function winnow(files: Files, template: Files): Print[] {
  // Every run of the template, since the code around a passage decides which of its runs are kept.
  const handedOut = new Set(printsOf(template, 1).map(({ hash }) => hash));
  return printsOf(files, WINDOW).filter(({ hash }) => !handedOut.has(hash));
}
