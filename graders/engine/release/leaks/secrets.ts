import { isTestPath, type Files } from "../../model/files.js";
import type { Material } from "../../model/material.js";
import { tokenize, type Span, type Token } from "./shared-runs.js";

export interface Secret {
  /** Its file, from the course's root. */
  file: string;
  kind: "solution" | "hidden-test" | "model-test" | "mutant";
  /** Says where in the file it is, in place of a line. */
  label?: string;
  tokens: Token[];
  /** The words that count toward a leak. */
  counted: Set<Token>;
  /** Parts that are complete in themselves: a body, a test, a faulty version. */
  wholes: Span[];
}

const WORD = /^[\p{L}\p{N}_$]/u;
const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?\*\/|(["'`])(?:\\.|(?!\1)[^\\\n])*\1/g;

/** A string counts as one word: a handout has to quote the messages that a solution prints. */
function countedWords(text: string, tokens: readonly Token[]): Set<Token> {
  const starts = new Int32Array(text.length).fill(-1);
  for (const { 0: match, 1: quote, index } of text.matchAll(COMMENT_OR_STRING)) {
    if (quote) starts.fill(index, index, index + match.length);
  }
  const words = tokens.filter((token) => WORD.test(token.text));
  const stringOf = (word: Token | undefined): number => starts[word?.offset ?? -1] ?? -1;
  return new Set(
    words.filter((word, index) => stringOf(word) < 0 || stringOf(word) !== stringOf(words[index - 1])),
  );
}

/** The tokens between each pair of these brackets. */
function spansWithin(tokens: readonly Token[], [open, close]: "{}" | "()"): Span[] {
  const starts: number[] = [];
  return tokens.flatMap(({ text }, end) => {
    if (text === open) starts.push(end + 1);
    const start = text === close ? starts.pop() : undefined;
    return start === undefined ? [] : [{ start, end }];
  });
}

function wholesOf(tokens: readonly Token[], kind: Secret["kind"]): Span[] {
  if (kind === "mutant") return [{ start: 0, end: tokens.length }];
  if (kind === "solution")
    return spansWithin(tokens, "{}").filter(({ end }) => tokens[end + 1]?.text !== "from");
  const tests = spansWithin(tokens, "()").filter(({ start }) =>
    /^(it|test)$/.test(tokens[start - 2]?.text ?? ""),
  );
  // A model test may well do what a pre-test does, so it counts only with its name.
  if (kind === "model-test") return tests;
  return [
    ...tests,
    ...spansWithin(tokens, "{}").filter((body) => tests.some(({ end }) => end === body.end + 1)),
  ];
}

function secretOf(file: string, text: string, kind: Secret["kind"], label?: string): Secret {
  const tokens = tokenize(text);
  return { file, kind, label, tokens, counted: countedWords(text, tokens), wholes: wholesOf(tokens, kind) };
}

function secretsIn(files: Files, fileOf: (name: string) => string, kind: Secret["kind"]): Secret[] {
  return Object.entries(files).map(([name, text]) =>
    secretOf(fileOf(name), text, kind === "solution" && isTestPath(name) ? "model-test" : kind),
  );
}

/** Every text that students must not get. */
export function secretsOf({
  assignment: { id, project },
  reference,
  hiddenTests,
  mutants,
}: Material): Secret[] {
  const folder = `graders/course/${id}`;
  return [
    ...secretsIn(reference, (name) => `reference/${id}/${name}`, "solution"),
    ...secretsIn(
      hiddenTests,
      (name) => (project ? `${folder}/hidden/${name}` : name.replace(/^tests/, folder)),
      "hidden-test",
    ),
    ...mutants.flatMap(({ id, find, replace, hint }) =>
      [replace, hint, `find: ${find}, replace: ${replace}`].map((text) =>
        secretOf(`${folder}/mutants.json`, text, "mutant", `"${id}"`),
      ),
    ),
  ];
}
