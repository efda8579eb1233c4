import { describe, expect, it } from "vitest";
import { Board } from "../../src/Board.js";
import { CellStatus } from "../../src/CellStatus.js";
import { Coordinate } from "../../src/Coordinate.js";
import { Orientation } from "../../src/Orientation.js";
import { Ship } from "../../src/Ship.js";

/** A new NORTH ship. At the position (x, y) it fills column x + 2, from row y + 1 to row y + 3. */
function northShip(): Ship {
  return new Ship(Orientation.NORTH, "#", "Kontiki");
}

/** A board with one NORTH ship at (0, 0), which fills (2, 1), (2, 2) and (2, 3). */
function boardWithShip(size: number): Board {
  const board = new Board(size);
  board.addShip(northShip(), new Coordinate(0, 0));
  return board;
}

describe("Board", () => {
  // TODO: Check with getSize() that the sizes 5 and 20 are kept, and that 4 and 21 both become 5.
  it.todo("keeps only sizes within the limits");

  // TODO: On an empty board of 10, check that addShip is true for a NORTH ship at (-2, -1),
  // in the top-left corner, and for another at (7, 6), in the bottom-right corner.
  it.todo("accepts ships that fit");

  // TODO: On an empty board of 10, check that addShip is false for a NORTH ship one step over each edge:
  // at (-3, 2), (8, 2), (2, -2) and (2, 7).
  it.todo("refuses ships that leave the board");

  // TODO: Use boardWithShip(10). Check that addShip is false for a new NORTH ship at (1, 0), side by side
  // with the first, and at (1, 3), corner to corner. Check that it is then true at (2, 0).
  it.todo("refuses ships that touch another");

  // TODO: Add a NORTH ship at (0, 0) to a board of 10. Check with toBe that getShip gives that very ship
  // for (2, 1), (2, 2) and (2, 3), and null for the water at (1, 1).
  it.todo("finds the ship on a cell");

  // TODO: Use boardWithShip(10), and check isSeen at each of these steps.
  // - (7, 4) is not seen at first, and is seen after a shot at it.
  // - (-1, 0) is not seen even after a shot at it.
  // - After a shot at (2, 1), that cell is seen, but its neighbour (1, 0) is not.
  // - After shots at (2, 2) and (2, 3) have sunk the ship, (1, 0) is seen.
  it.todo("remembers the cells that have been seen");

  // TODO: Use boardWithShip(10), and check the answer to each of these shots, in this order:
  // (7, 4) is WATER, (2, 1) is HIT, (2, 1) again is HIT, (2, 2) is HIT, and (2, 3) is DESTROYED.
  it.todo("answers a shot with WATER, HIT or DESTROYED");

  // TODO: Use boardWithShip(10), and add a second NORTH ship at (4, 0), which fills (6, 1) to (6, 3).
  // Check that areAllCraftsDestroyed() is false after you sink the first ship, still false after
  // one more shot at (2, 1), and true after you sink the second.
  it.todo("knows when every ship is destroyed");

  // TODO: On an empty board of 10, check that getNeighborhood gives 12 cells for a NORTH ship at (0, 0).
  // Check that at (-2, -1) it gives exactly (0, 3), (1, 0), (1, 1), (1, 2) and (1, 3).
  it.todo("finds the cells around a ship");

  // TODO: Use boardWithShip(5), and check the whole text with toBe. After a shot at (2, 1):
  // - show(true) is "     \n  •  \n  #  \n  #  \n     "
  // - show(false) is "?????\n??•??\n?????\n?????\n?????"
  // After shots at (2, 2) and (2, 3) have sunk the ship:
  // - show(false) is "?   ?\n? # ?\n? # ?\n? # ?\n?   ?"
  it.todo("draws the owner's view and the opponent's");

  // TODO: Use boardWithShip(10), add a second NORTH ship at (4, 0), and sink the first.
  // Check that toString() is "Board 10; crafts: 2; destroyed: 1".
  it.todo("describes itself in one line");
});
