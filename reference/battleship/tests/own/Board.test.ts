import { describe, expect, it } from "vitest";
import { Board } from "../../src/Board.js";
import { CellStatus } from "../../src/CellStatus.js";
import { Coordinate } from "../../src/Coordinate.js";
import { Orientation } from "../../src/Orientation.js";
import { Ship } from "../../src/Ship.js";

/** A new NORTH ship. At the position (x, y) it fills column x + 2, from row y + 1 to row y + 3. @given */
function northShip(): Ship {
  return new Ship(Orientation.NORTH, "#", "Kontiki");
}

/** A board with one NORTH ship at (0, 0), which fills (2, 1), (2, 2) and (2, 3). @given */
function boardWithShip(size: number): Board {
  const board = new Board(size);
  board.addShip(northShip(), new Coordinate(0, 0));
  return board;
}

function sinkShipInColumn(board: Board, x: number): void {
  for (const y of [1, 2, 3]) board.hit(new Coordinate(x, y));
}

describe("Board", () => {
  // Check with getSize() that the sizes 5 and 20 are kept, and that 4 and 21 both become 5.
  it("keeps only sizes within the limits", () => {
    expect(new Board(5).getSize()).toBe(5);
    expect(new Board(20).getSize()).toBe(20);
    expect(new Board(4).getSize()).toBe(5);
    expect(new Board(21).getSize()).toBe(5);
  });

  // On an empty board of 10, check that addShip is true for a NORTH ship at (-2, -1),
  // in the top-left corner, and for another at (7, 6), in the bottom-right corner.
  it("accepts ships that fit", () => {
    const board = new Board(10);
    expect(board.addShip(northShip(), new Coordinate(-2, -1))).toBe(true);
    expect(board.addShip(northShip(), new Coordinate(7, 6))).toBe(true);
  });

  // On an empty board of 10, check that addShip is false for a NORTH ship one step over each edge:
  // at (-3, 2), (8, 2), (2, -2) and (2, 7).
  it("refuses ships that leave the board", () => {
    const board = new Board(10);
    expect(board.addShip(northShip(), new Coordinate(-3, 2))).toBe(false);
    expect(board.addShip(northShip(), new Coordinate(8, 2))).toBe(false);
    expect(board.addShip(northShip(), new Coordinate(2, -2))).toBe(false);
    expect(board.addShip(northShip(), new Coordinate(2, 7))).toBe(false);
  });

  // Use boardWithShip(10). Check that addShip is false for a new NORTH ship at (1, 0), side by side
  // with the first, and at (1, 3), corner to corner. Check that it is then true at (2, 0).
  it("refuses ships that touch another", () => {
    const board = boardWithShip(10);
    expect(board.addShip(northShip(), new Coordinate(1, 0))).toBe(false);
    expect(board.addShip(northShip(), new Coordinate(1, 3))).toBe(false);
    expect(board.addShip(northShip(), new Coordinate(2, 0))).toBe(true);
  });

  // Add a NORTH ship at (0, 0) to a board of 10. Check with toBe that getShip gives that very ship
  // for (2, 1), (2, 2) and (2, 3), and null for the water at (1, 1).
  it("finds the ship on a cell", () => {
    const board = new Board(10);
    const ship = northShip();
    board.addShip(ship, new Coordinate(0, 0));
    for (const y of [1, 2, 3]) expect(board.getShip(new Coordinate(2, y))).toBe(ship);
    expect(board.getShip(new Coordinate(1, 1))).toBeNull();
  });

  // Use boardWithShip(10), and check isSeen at each of these steps.
  // - (7, 4) is not seen at first, and is seen after a shot at it.
  // - (-1, 0) is not seen even after a shot at it.
  // - After a shot at (2, 1), that cell is seen, but its neighbour (1, 0) is not.
  // - After shots at (2, 2) and (2, 3) have sunk the ship, (1, 0) is seen.
  it("remembers the cells that have been seen", () => {
    const board = boardWithShip(10);
    expect(board.isSeen(new Coordinate(7, 4))).toBe(false);
    board.hit(new Coordinate(7, 4));
    expect(board.isSeen(new Coordinate(7, 4))).toBe(true);

    board.hit(new Coordinate(-1, 0));
    expect(board.isSeen(new Coordinate(-1, 0))).toBe(false);

    board.hit(new Coordinate(2, 1));
    expect(board.isSeen(new Coordinate(2, 1))).toBe(true);
    expect(board.isSeen(new Coordinate(1, 0))).toBe(false);

    board.hit(new Coordinate(2, 2));
    board.hit(new Coordinate(2, 3));
    expect(board.isSeen(new Coordinate(1, 0))).toBe(true);
  });

  // Use boardWithShip(10), and check the answer to each of these shots, in this order:
  // (7, 4) is WATER, (2, 1) is HIT, (2, 1) again is HIT, (2, 2) is HIT, and (2, 3) is DESTROYED.
  it("answers a shot with WATER, HIT or DESTROYED", () => {
    const board = boardWithShip(10);
    expect(board.hit(new Coordinate(7, 4))).toBe(CellStatus.WATER);
    expect(board.hit(new Coordinate(2, 1))).toBe(CellStatus.HIT);
    expect(board.hit(new Coordinate(2, 1))).toBe(CellStatus.HIT);
    expect(board.hit(new Coordinate(2, 2))).toBe(CellStatus.HIT);
    expect(board.hit(new Coordinate(2, 3))).toBe(CellStatus.DESTROYED);
  });

  // Use boardWithShip(10), and add a second NORTH ship at (4, 0), which fills (6, 1) to (6, 3).
  // Check that areAllCraftsDestroyed() is false after you sink the first ship, still false after
  // one more shot at (2, 1), and true after you sink the second.
  it("knows when every ship is destroyed", () => {
    const board = boardWithShip(10);
    board.addShip(northShip(), new Coordinate(4, 0));

    sinkShipInColumn(board, 2);
    expect(board.areAllCraftsDestroyed()).toBe(false);
    board.hit(new Coordinate(2, 1));
    expect(board.areAllCraftsDestroyed()).toBe(false);
    sinkShipInColumn(board, 6);
    expect(board.areAllCraftsDestroyed()).toBe(true);
  });

  // On an empty board of 10, check that getNeighborhood gives 12 cells for a NORTH ship at (0, 0).
  // Check that at (-2, -1) it gives exactly (0, 3), (1, 0), (1, 1), (1, 2) and (1, 3).
  it("finds the cells around a ship", () => {
    const board = new Board(10);
    expect(board.getNeighborhood(northShip(), new Coordinate(0, 0)).size).toBe(12);

    const inCorner = board.getNeighborhood(northShip(), new Coordinate(-2, -1));
    expect(Array.from(inCorner, String).sort()).toEqual(["(0, 3)", "(1, 0)", "(1, 1)", "(1, 2)", "(1, 3)"]);
  });

  // Use boardWithShip(5), and check the whole text with toBe. After a shot at (2, 1):
  // - show(true) is "     \n  •  \n  #  \n  #  \n     "
  // - show(false) is "?????\n??•??\n?????\n?????\n?????"
  // After shots at (2, 2) and (2, 3) have sunk the ship:
  // - show(false) is "?   ?\n? # ?\n? # ?\n? # ?\n?   ?"
  it("draws the owner's view and the opponent's", () => {
    const board = boardWithShip(5);
    board.hit(new Coordinate(2, 1));
    expect(board.show(true)).toBe("     \n  •  \n  #  \n  #  \n     ");
    expect(board.show(false)).toBe("?????\n??•??\n?????\n?????\n?????");

    board.hit(new Coordinate(2, 2));
    board.hit(new Coordinate(2, 3));
    expect(board.show(false)).toBe("?   ?\n? # ?\n? # ?\n? # ?\n?   ?");
  });

  // Use boardWithShip(10), add a second NORTH ship at (4, 0), and sink the first.
  // Check that toString() is "Board 10; crafts: 2; destroyed: 1".
  it("describes itself in one line", () => {
    const board = boardWithShip(10);
    board.addShip(northShip(), new Coordinate(4, 0));
    sinkShipInColumn(board, 2);
    expect(board.toString()).toBe("Board 10; crafts: 2; destroyed: 1");
  });
});
