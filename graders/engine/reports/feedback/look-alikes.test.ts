import { describe, expect, it } from "vitest";
import type { Evidence } from "../../model/item.js";
import { plainText } from "../terminal/blocks.js";
import { explanation } from "./blocks.js";

const shown = (evidence: Evidence) => plainText(explanation({ evidence })).replace(/\s*\n\s*/g, " ");

describe.each([
  ["one line", (text: string) => `"${text}"`],
  ["several lines", (text: string) => `first\n${text}`],
  ["a long structure", (text: string) => `[\n  '${text}'\n]`],
])("values of %s that look alike", (_, printed) => {
  it.each([
    ["Hello, Ann", "Hello,\u00A0Ann", "\\u00A0Ann"],
    ["1 000", "1\u2009000", "1\\u2009000"],
    ["1\u202F000", "1 000", "1\\u202F000"],
    ["ab", "a\u200Db", "a\\u200Db"],
    ["ab", "ab\u200C", "ab\\u200C"],
    ["\u2764", "\u2764\uFE0F", "\u2764\\uFE0F"],
    ["caf\u00E9", "cafe\u0301", "cafe\\u0301"],
    ["a b", "a\u2800b", "a\\u2800b"],
    ["Hi Ann", "hi\u00A0Ann", "hi\\u00A0Ann"],
    ["cat", "c\u0430t", 'expected "a", but got "\u0430" (U+0430)'],
    ["it's", "it\u2019s", "(U+2019)"],
    ["\u00C5", "\u212B", "(U+212B)"],
    ["\u{1D400}", "A", "(U+1D400)"],
  ])("are told apart: %j and %j", (expected, actual, words) => {
    expect(shown({ expected: printed(expected), actual: printed(actual) })).toContain(words);
  });

  it.each([
    ["\u2764\uFE0F a", "\u2764\uFE0F b"],
    ["a\u00A0x", "b\u00A0x"],
    ["कि", "की"],
  ])("are not escaped where that explains nothing: %j and %j", (expected, actual) => {
    expect(shown({ expected: printed(expected), actual: printed(actual) })).not.toContain("\\u");
  });
});

it("spells out a matcher's message when there are no values to show", () => {
  expect(shown({ message: "expected [ 'a\u00A0b' ] to include 'a b'" })).toContain("'a\\u00A0b'");
});
