import { describe, expect, it } from "vitest";
import { reportsError } from "./errors.js";
import { textsOf } from "./helpers.js";
import { Board } from "../../src/Board.js";
import { CellStatus } from "../../src/CellStatus.js";
import { Coordinate } from "../../src/Coordinate.js";
import { Orientation } from "../../src/Orientation.js";
import { Ship } from "../../src/Ship.js";

function northShip(): Ship {
  return new Ship(Orientation.NORTH, "#", "Kontiki");
}

/** A board with a NORTH ship at (0, 0). The ship fills (2, 1), (2, 2) and (2, 3). */
function boardWithNorthShip(size: number): Board {
  const board = new Board(size);
  board.addShip(northShip(), new Coordinate(0, 0));
  return board;
}

describe("Board", () => {
  describe("size", () => {
    it("10 is kept, and 21 becomes 5", () => {
      expect(new Board(10).getSize()).toBe(10);
      expect(new Board(21).getSize()).toBe(5);
    });

    it("the last column of a board of 10 is column 9", () => {
      const board = new Board(10);
      expect(board.checkCoordinate(new Coordinate(9, 4))).toBe(true);
      expect(board.checkCoordinate(new Coordinate(10, 4))).toBe(false);
    });
  });

  describe("addShip", () => {
    it("a NORTH ship fits at (-2, -1), but not at (-3, -1)", () => {
      expect(new Board(10).addShip(northShip(), new Coordinate(-2, -1))).toBe(true);
      expect(new Board(10).addShip(northShip(), new Coordinate(-3, -1))).toBe(false);
    });

    it("two ships need a column of water between them", () => {
      const board = boardWithNorthShip(10);
      expect(board.addShip(northShip(), new Coordinate(1, 0))).toBe(false);
      expect(board.addShip(northShip(), new Coordinate(2, 0))).toBe(true);
    });
  });

  describe("getShip", () => {
    it("finds the ship on (2, 1) and nothing on (0, 0)", () => {
      const board = new Board(10);
      const ship = northShip();
      board.addShip(ship, new Coordinate(0, 0));
      expect(board.getShip(new Coordinate(2, 1))).toBe(ship);
      expect(board.getShip(new Coordinate(0, 0))).toBe(null);
    });
  });

  describe("hit", () => {
    it("a miss is WATER, and a shot at the ship is not", () => {
      const board = boardWithNorthShip(10);
      expect(board.hit(new Coordinate(7, 4))).toBe(CellStatus.WATER);
      expect(board.hit(new Coordinate(2, 2))).not.toBe(CellStatus.WATER);
    });

    it("three shots along a ship are HIT, HIT and DESTROYED", () => {
      const board = boardWithNorthShip(10);
      expect(board.hit(new Coordinate(2, 1))).toBe(CellStatus.HIT);
      expect(board.hit(new Coordinate(2, 2))).toBe(CellStatus.HIT);
      expect(board.hit(new Coordinate(2, 3))).toBe(CellStatus.DESTROYED);
    });

    it("a second shot at (2, 1) is HIT again", () => {
      const board = boardWithNorthShip(10);
      board.hit(new Coordinate(2, 1));
      expect(board.hit(new Coordinate(2, 1))).toBe(CellStatus.HIT);
    });
  });

  describe("isSeen", () => {
    it("(7, 4) is seen after a shot at it", () => {
      const board = new Board(10);
      expect(board.isSeen(new Coordinate(7, 4))).toBe(false);
      board.hit(new Coordinate(7, 4));
      expect(board.isSeen(new Coordinate(7, 4))).toBe(true);
    });
  });

  describe("counts", () => {
    it("all crafts are destroyed once the only ship sinks", () => {
      const board = boardWithNorthShip(10);
      expect(board.areAllCraftsDestroyed()).toBe(false);
      for (const y of [1, 2, 3]) board.hit(new Coordinate(2, y));
      expect(board.areAllCraftsDestroyed()).toBe(true);
    });

    it("toString describes a board with one ship", () => {
      const board = boardWithNorthShip(10);
      expect(board.toString()).toBe("Board 10; crafts: 1; destroyed: 0");
    });
  });

  describe("getNeighborhood", () => {
    it("a NORTH ship in the top-left corner has five neighbours", () => {
      const cells = new Board(10).getNeighborhood(northShip(), new Coordinate(-2, -1));
      expect(textsOf(cells)).toEqual(["(0, 3)", "(1, 0)", "(1, 1)", "(1, 2)", "(1, 3)"]);
    });
  });

  describe("show", () => {
    it("the owner sees the ship and the hit", () => {
      const board = boardWithNorthShip(5);
      board.hit(new Coordinate(2, 1));
      expect(board.show(true)).toBe("     \n  •  \n  #  \n  #  \n     ");
    });

    it("the opponent sees one hit and one miss", () => {
      const board = boardWithNorthShip(5);
      board.hit(new Coordinate(2, 1));
      board.hit(new Coordinate(4, 3));
      expect(board.show(false)).toBe("?????\n??•??\n?????\n???? \n?????");
    });
  });

  describe("errors", () => {
    it("a shot at (10, 4) on a board of 10 reports an error", () => {
      const board = new Board(10);
      const reported = reportsError(() => board.hit(new Coordinate(10, 4)));
      expect(reported, "console.error should be called with a message").toBe(true);
    });
  });
});
