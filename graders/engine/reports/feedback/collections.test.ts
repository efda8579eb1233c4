import { inspect } from "node:util";
import fc from "fast-check";
import { expect, it } from "vitest";
import { compareAsCollections } from "./collections.js";
import { readCollection } from "./printed-collection.js";

const differences = (expected: string, actual: string) =>
  compareAsCollections(expected, actual)
    ?.rows.slice(2)
    .map(({ label, text }) => `${label}: ${text}`);

it.each([
  [[1, 2, 3], [1, 3], ["Missing: 2"]],
  [[], ["a, b", "]"], ["Extra: 'a, b', ']'"]],
  [[1, 1], [1], ["Missing: 1"]],
  [[1, 1, 2], [1, 2, 2], ["Changed: [1] should be 1, but is 2"]],
  [
    [1, 2, 3, 4],
    [2, 3, 4, 5],
    ["Missing: 1", "Extra: 5"],
  ],
  [[1, 2, 3], [1, 3, 2], ["Order: The items are the same. [1] should be 2, but is 3"]],
  [[[0], [0, 1]], [[0], [0, 7]], ["Changed: [1][1] should be 1, but is 7"]],
  [["a b"], ["a\u00a0b"], ["Changed: [0] should be 'a b', but is 'a\\u00A0b'"]],
  [new Set([{ x: 1 }, 2, 3]), new Set([4, 3, 2]), ["Missing: { x: 1 }", "Extra: 4"]],
  [
    new Map(Object.entries({ a: 1, b: 2, c: 3 })),
    new Map(Object.entries({ c: 3, a: 5 })),
    ["Missing: 'b' => 2", "Changed: 'a' should be 1, but is 5"],
  ],
])("compares %j with %j by their items", (expected, actual, found) => {
  expect(differences(inspect(expected), inspect(actual))).toEqual(found);
});

it("reads what a test framework prints, and what code would write", () => {
  const [one, two] = ['  Object {\n    "x": 1,\n  },\n', "  Array [\n    2,\n  ],\n"];
  expect(differences(`Array [\n${one}${two}]`, "Array []")).toEqual([
    'Missing: Object { "x": 1 }, Array [2]',
  ]);
  expect(differences("new Set([1, 2])", "new Set()")).toEqual(["Missing: 1, 2"]);
});

it.each([
  ["values of two kinds", "[ 1 ]", "Set(1) { 2 }"],
  ["items that print the same", "[ Point {} ]", "[ Point {} ]"],
  ["a list that was cut", inspect(Array(101).fill(0)), "[ 0 ]"],
  ["a list that was too deep", inspect([[[[1]]]]), "[]"],
  ["lines of text in brackets", "[a]\n[b]", "[a]\n[c]"],
  ["a picture in brackets", "[# .\n. #]", "[# #\n. #]"],
])("leaves %s to be compared as text", (_name, expected, actual) => {
  expect(compareAsCollections(expected, actual)).toBeUndefined();
});

it("keeps long values to a few lines", () => {
  const { rows } = compareAsCollections(inspect(Array.from({ length: 99 }, (_, n) => `item ${n}`)), "[]");
  expect(rows.map(({ text }) => text.split("\n").length)).toEqual([9, 1, 9]);
  expect(rows[2].text).toMatch(/… and \d+ more$/);
});

it("finds the same items however the list was wrapped", () => {
  const property = fc.property(fc.array(fc.jsonValue({ maxDepth: 2 })), (list) => {
    const [narrow, wide] = [20, Infinity].map((breakLength) =>
      readCollection(inspect(list, { breakLength, depth: null })),
    );
    expect(wide?.items).toHaveLength(list.length);
    expect(narrow).toEqual(wide);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
