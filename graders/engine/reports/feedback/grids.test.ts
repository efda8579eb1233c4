import { describe, expect, it } from "vitest";
import { compareAsGrids, type GridRow } from "./grids.js";

const drawn = (rows: GridRow[]) =>
  rows.map(({ cells }) => cells.map(({ text, marked }) => (marked ? `[${text}]` : text)).join(""));

describe("compareAsGrids", () => {
  it.each([
    [
      "a trailing space",
      "a \nb ",
      "a \nb",
      ["a·", "b[·]"],
      ["a·", "b[ ]"],
      "row 2, column 2: expected a space, but got the end of the text",
    ],
    ["a final line break", "a\nb", "a\nb\n", ["a", "b[ ]"], ["a", "b[↵]"], "but got a final line break"],
    ["a missing last row", "a\nb\n", "a\n", ["a", "[b]↵"], ["a↵", "[ ]"], "Expected 2 rows and got 1"],
    [
      "Windows line ends",
      "a\nb",
      "a\r\nb",
      ["a[↵]", "b"],
      ["a[\\r]", "b"],
      'expected the end of the row, but got "\\r"',
    ],
    ["a tab for a space", "a b\n", "a\tb\n", ["a[·]b↵"], ["a[→]b↵"], "but got a tab"],
    ["an emoji before the fault", "😀a\n", "😀b\n", ["😀[a]↵"], ["😀[b]↵"], "row 1, column 2"],
    [
      "text of one line, which comes quoted",
      "ab\ncd",
      '"abcd"',
      ["ab[↵]", "cd"],
      ["ab[c]d"],
      "row 1, column 3",
    ],
    ["text that holds the dot itself", "· \n", " ·\n", ["[·]␣↵"], ["[␣]·↵"], "␣ is a space"],
  ])("marks %s", (_, expected, actual, left, right, words) => {
    const grids = compareAsGrids(expected, actual)!;
    expect([drawn(grids.expected), drawn(grids.actual)]).toEqual([left, right]);
    expect(grids.captions.join(" ")).toContain(words);
  });

  it.each([
    ["a\nb", "undefined"],
    ["Queue {\n  size: 1\n}", "null"],
    ['"a"', '"b"'],
  ])("leaves %j and %j as they are", (expected, actual) => {
    expect(compareAsGrids(expected, actual)).toBeUndefined();
  });

  it("marks the difference between two long objects, without dotting their indents", () => {
    const grids = compareAsGrids("Set(1) {\n  1\n}", "Set(1) {\n  2\n}")!;
    expect([drawn(grids.actual)[1], grids.captions.length]).toEqual(["  [2]", 1]);
  });

  it("keeps the difference in sight when the text is too large to show whole", () => {
    const rows = `${"x".repeat(500)}\n`.repeat(300);
    const grids = compareAsGrids(`${rows}${"x".repeat(400)}a`, `${rows}${"x".repeat(400)}b`)!;
    expect(grids.actual.at(-1)?.number).toBe(301);
    expect(drawn(grids.actual).at(-1)).toBe(`${"x".repeat(100)}[b]`);
    expect(grids.captions.at(-1)).toMatch(/^Only 120 rows/);
  });
});
