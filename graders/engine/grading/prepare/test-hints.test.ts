import { expect, it } from "vitest";
import { findHints, splitHints, withHints } from "./test-hints.js";

const FILE = `it("a", { meta: { hint: "Think of zero." } }, () => game.hint("an input"));
const KEY_HINT =
  'Say \\'no\\'.';
it("b", hint(\`Count twice.\`), () => new Puzzle({ hint: "another input" }));
it("c", hint("Joined " + "words."), () => expect(f()).toBe("Think of zero."));`;
const tests = ["Think of zero.", "Say 'no'.", "Count twice.", "Joined words.", undefined].map((hint) => ({
  hint,
}));
const places = findHints({ a: FILE }, tests);
const split = (text: string) => splitHints({ a: text }, places);

it("empties the strings that are hints, and none that a test uses", () => {
  expect(split(FILE)).toEqual({
    hints: ["Think of zero.", "Say 'no'.", "Count twice."],
    testFiles: {
      a: FILE.replace('"Think of zero."', '""')
        .replace(/'Say.*'/, '""')
        .replace("`Count twice.`", '""'),
    },
  });
});

it("gives the same files after a hint is edited, and other files after any other edit", () => {
  const edited = split(FILE.replace("Think of zero.", "Mind $1 and the sign."));
  expect(edited.testFiles).toEqual(split(FILE).testFiles);
  expect(withHints(tests, split(FILE).hints, edited.hints)).toEqual([
    { hint: "Mind $1 and the sign." },
    ...tests.slice(1),
  ]);
  for (const words of ["an input", "another input", "Joined"])
    expect(split(FILE.replace(words, "x")).testFiles).not.toEqual(split(FILE).testFiles);
});

it("gives up when two equal hints come to differ", () => {
  expect(withHints(tests, ["Same.", "Same."], ["Same.", "Other."])).toBeUndefined();
});
