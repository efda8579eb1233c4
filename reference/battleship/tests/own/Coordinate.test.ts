import { describe, expect, it } from "vitest";
import { Coordinate } from "../../src/Coordinate.js";

describe("Coordinate", () => {
  // Make (3, 8) and call copy(). Check that the copy is (3, 8) and equals the original.
  // Then set the copy's x to 9. Check that the copy is now (9, 8) and the original is still (3, 8).
  it("makes an equal, independent copy", () => {
    const original = new Coordinate(3, 8);
    const copy = original.copy();
    expect(copy.toString()).toBe("(3, 8)");
    expect(copy.equals(original)).toBe(true);

    copy.set(0, 9);
    expect(copy.toString()).toBe("(9, 8)");
    expect(original.toString()).toBe("(3, 8)");
  });

  // Check that adjacentCoordinates() of (0, 0) holds exactly these 8 cells and no more:
  // (-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0) and (1, 1).
  // Array.from(cells, String).sort() turns a set of cells into sorted text, ready for toEqual.
  it("has eight neighbours", () => {
    const cells = Array.from(new Coordinate(0, 0).adjacentCoordinates(), String).sort();
    expect(cells).toEqual([
      "(-1, -1)",
      "(-1, 0)",
      "(-1, 1)",
      "(0, -1)",
      "(0, 1)",
      "(1, -1)",
      "(1, 0)",
      "(1, 1)",
    ]);
  });
});
