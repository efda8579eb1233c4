import path from "node:path";
import { describe, expect, it } from "vitest";
import { paint } from "../../reference/nested-squares/src/squares.js";
import * as examples from "../../student-template/nested-squares/tests/pre/support/examples.js";
import * as faults from "../../student-template/nested-squares/tests/pre/support/faults.js";
import { RecordingPen, type Line } from "../../student-template/nested-squares/tests/pre/support/pen.js";
import {
  expectedLines,
  pictureOf,
} from "../../student-template/nested-squares/tests/pre/support/pictures.js";
import { survey } from "../../student-template/nested-squares/tests/pre/support/survey.js";
import { ROOT } from "./support/shipshape.js";

const AREA = examples.AREA_320_BY_256;
const RIGHT = RecordingPen.record((pen) => paint(pen, AREA.width, AREA.height));

function faultsOf(lines: Line[]) {
  const drawing = survey(AREA, lines);
  const { innerSquaresFault, extraLineFault, stoppingFault, anyColourFault, widthFault } = faults;
  const finders = [innerSquaresFault, extraLineFault, stoppingFault, anyColourFault, widthFault];
  return finders.flatMap((find) => find(drawing) ?? []);
}

function moved(by: number): Line[] {
  const move = ({ x, y }) => ({ x: x + by, y: y + by });
  return RIGHT.map((line) => ({ ...line, from: move(line.from), to: move(line.to) }));
}

function piece(line: Line, begin: number, end: number): Line {
  const { from, to } = line;
  const at = (share: number) => ({
    x: from.x + (to.x - from.x) * share,
    y: from.y + (to.y - from.y) * share,
  });
  return { ...line, from: at(begin), to: at(end) };
}

describe("a drawing of nested squares", () => {
  it.each([
    ["in another order", RIGHT.toReversed()],
    ["drawn twice", [...RIGHT, ...RIGHT]],
    ["off by as much as is allowed", moved(0.01)],
    ["in overlapping pieces", RIGHT.flatMap((line) => [piece(line, 1, 0.4), piece(line, 0, 0.6)])],
    ["over a thin sketch", [...RIGHT.map((line) => ({ ...line, colour: "#000000", width: 1 })), ...RIGHT]],
  ])("has no fault when it is %s", (_, lines) => {
    expect(faultsOf(lines)).toEqual([]);
  });

  it.each([
    ["8 squares, expected 9: the smallest is missing", RIGHT.slice(0, -4)],
    ["6 squares, expected 9: the 3 smallest are missing", RIGHT.slice(0, -12)],
    [
      "10 squares, expected 9: the smallest has a side under 10",
      [...RIGHT, ...AREA.squares[9].map((to, at, all) => ({ ...RIGHT[4], from: all.at(at - 1)!, to }))],
    ],
    [
      "square 1 (counting from the largest) has a side missing or cut short, from (160, 0) to (288, 128)",
      [piece(RIGHT[0], 0, 0.5), piece(RIGHT[0], 0.501, 1), ...RIGHT.slice(1)],
    ],
    [
      "square 2 (counting from the largest) is partly red, expected blue",
      [...RIGHT, { ...piece(RIGHT[4], 0.2, 0.3), colour: "#ff0000" }],
    ],
    [
      "square 1 (counting from the largest) has a line width of 3, expected 2",
      [{ ...RIGHT[0], width: 3 }, ...RIGHT],
    ],
    [
      "the line from (0, 0) to (50, 50) is on none of the squares",
      [...RIGHT, { ...RIGHT[0], from: { x: 0, y: 0 }, to: { x: 50, y: 50 } }],
    ],
  ])("has one fault, in words: %s", (words, lines) => {
    expect(faultsOf(lines)).toEqual([words]);
  });

  it("is out of place when it is off by more than is allowed", () => {
    expect(faultsOf(moved(0.011))).toEqual([
      expect.stringContaining("square 1 (counting from the largest) is missing or out of place"),
      expect.stringContaining("is on none of the squares"),
    ]);
  });

  it("is shown in the handout as the reference draws it", async () => {
    const picture = pictureOf(expectedLines(survey(AREA, [])), AREA);
    expect(picture.split("\n").sort()).toEqual(pictureOf(RIGHT, AREA).split("\n").sort());
    await expect(picture).toMatchFileSnapshot(
      path.join(ROOT, "student-template/nested-squares/expected.svg"),
    );
  });
});
