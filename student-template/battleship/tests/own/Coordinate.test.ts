import { describe, expect, it } from "vitest";
import { Coordinate } from "../../src/Coordinate.js";

describe("Coordinate", () => {
  // TODO: Make (3, 8) and call copy(). Check that the copy is (3, 8) and equals the original.
  // Then set the copy's x to 9. Check that the copy is now (9, 8) and the original is still (3, 8).
  it.todo("makes an equal, independent copy");

  // TODO: Check that adjacentCoordinates() of (0, 0) holds exactly these 8 cells and no more:
  // (-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0) and (1, 1).
  // Array.from(cells, String).sort() turns a set of cells into sorted text, ready for toEqual.
  it.todo("has eight neighbours");
});
