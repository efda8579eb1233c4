/** A word or a punctuation mark. Layout, quote style, semicolons, commas and comment marks do not count. */
export interface Token {
  text: string;
  line: number;
  /** Of its first character in the text. */
  offset: number;
}

/** The tokens from `start` up to `end`. */
export interface Span {
  start: number;
  end: number;
}

/** Runs are looked up by their first tokens, so a run shorter than this is not found. */
const ANCHOR_LENGTH = 5;
// This bounds the work on repetitive text, such as a table of zeros, where the same tokens recur thousands of times.
const MOST_PLACES = 100;

const TOKEN = /[\p{L}\p{N}_$]+|\n|[^\s"'`;,/*#\\>]/gu;

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let line = 1;
  for (const { 0: match, index } of text.matchAll(TOKEN)) {
    if (match === "\n") line++;
    else tokens.push({ text: match, line, offset: index });
  }
  return tokens;
}

function anchorAt(tokens: readonly Token[], start: number): string {
  return tokens
    .slice(start, start + ANCHOR_LENGTH)
    .map(({ text }) => text)
    .join(" ");
}

/** Finds, in one pass over a text, the runs of tokens that it shares with any of many others. */
export class RunFinder<Source extends { tokens: readonly Token[] }> {
  readonly #places: Map<string, { source: Source; index: number }[]> = new Map();
  readonly #words: Set<string> = new Set();

  constructor(sources: readonly Source[]) {
    for (const source of sources) {
      for (const { text } of source.tokens) this.#words.add(text);
      for (let index = 0; index + ANCHOR_LENGTH <= source.tokens.length; index++) {
        const anchor = anchorAt(source.tokens, index);
        const places = this.#places.get(anchor) ?? [];
        if (places.length < MOST_PLACES) places.push({ source, index });
        this.#places.set(anchor, places);
      }
    }
  }

  /** Each run at its full length, as a span of its source. Adding `shift` gives its place in `tokens`. */
  *runsIn(tokens: readonly Token[]): Generator<Span & { source: Source; shift: number }> {
    const reached = new Map<Source, Map<number, number>>();
    // Most of a kit is Shipshape's own code, where an anchor seldom consists only of words that the sources have.
    let knownInARow = 0;
    for (const [last, { text }] of tokens.entries()) {
      knownInARow = this.#words.has(text) ? knownInARow + 1 : 0;
      if (knownInARow < ANCHOR_LENGTH) continue;
      const position = last + 1 - ANCHOR_LENGTH;
      for (const { source, index } of this.#places.get(anchorAt(tokens, position)) ?? []) {
        const shift = position - index;
        const ends = reached.get(source) ?? new Map<number, number>();
        if (index < (ends.get(shift) ?? 0)) continue;
        const agrees = (at: number): boolean =>
          at in source.tokens && source.tokens[at]?.text === tokens[at + shift]?.text;
        let [start, end] = [index, index + ANCHOR_LENGTH];
        while (agrees(start - 1)) start--;
        while (agrees(end)) end++;
        reached.set(source, ends.set(shift, end));
        yield { source, start, end, shift };
      }
    }
  }
}
