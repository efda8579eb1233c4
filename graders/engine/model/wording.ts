import { distance } from "fastest-levenshtein";

/** "1 test", "2 tests". */
export function count(amount: number, one: string, many: string = `${one}s`): string {
  return `${amount} ${amount === 1 ? one : many}`;
}

/** "a", "a and b", "a, b and c". */
export function listOf(words: readonly string[], conjunction: string = "and"): string {
  return words.length < 2
    ? words.join("")
    : `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}`;
}

/** As `listOf`, but a long list ends in "and 3 more". */
export function fewOf(words: readonly string[], most: number = 10): string {
  return listOf(words.length > most ? [...words.slice(0, most), `${words.length - most} more`] : words);
}

export function shorten(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** The candidate that `word` is most likely a misspelling of. */
export function closestWord(word: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(word.length / 3)) + 1;
  for (const candidate of candidates) {
    const edits = distance(word.toLowerCase(), candidate.toLowerCase());
    if (edits < bestDistance && edits < word.length) [best, bestDistance] = [candidate, edits];
  }
  return best;
}

/** A sentence to append to a message, with its leading space, or nothing. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const closest = closestWord(word, candidates);
  return closest === undefined ? "" : ` Did you mean "${closest}"?`;
}
