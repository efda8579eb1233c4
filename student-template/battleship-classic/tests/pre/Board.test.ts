import { describe, expect, it } from "vitest";
import { linesLoggedBy, printedBoard, printedBy, printedShips, reportsError } from "./support/output.js";
import { Board } from "../../src/Board.js";

describe("Board", () => {
  describe("addShip", () => {
    it("lays a horizontal ship to the right, as long as it fits", () => {
      const board = new Board();
      expect(board.addShip("Carrier", 5, "a", 6, true), "a6 to a10 is on the board").toBe(true);
      expect(board.addShip("Tanker", 5, "c", 7, true), "c7 to c11 is not on the board").toBe(false);
    });

    it("lays a vertical ship downward, as long as it fits", () => {
      const board = new Board();
      expect(board.addShip("Sub", 3, "h", 1, false), "h1 to j1 is on the board").toBe(true);
      expect(board.addShip("Tug", 3, "i", 5, false), "i5 to k5 is not on the board").toBe(false);
    });

    it("refuses a ship that crosses another", () => {
      const board = new Board();
      expect(board.addShip("Carrier", 5, "c", 1, true)).toBe(true);
      expect(board.addShip("Sub", 3, "b", 4, false), "c4 is taken").toBe(false);
    });

    it("refuses a ship of length 0", () => {
      const board = new Board();
      expect(board.addShip("Ghost", 0, "e", 5, true)).toBe(false);
      expect(board.addShip("Raft", 1, "e", 5, true)).toBe(true);
    });
  });

  describe("shot", () => {
    describe("on a valid square", () => {
      it("returns 1 for a hit and 0 for a miss", () => {
        const board = new Board();
        board.addShip("Carrier", 5, "a", 1, true);
        expect(board.shot("a", 2), "the Carrier is on a2").toBe(1);
        expect(board.shot("b", 1) + 0, "there is no ship on b1").toBe(0); // Adding 0 lets -0 count as 0.
      });

      it("returns 2 when the ship is sunk", () => {
        const board = new Board();
        board.addShip("Tug", 2, "d", 4, false);
        expect(board.shot("d", 4)).toBe(1);
        expect(board.shot("e", 4), "both squares of the Tug are hit").toBe(2);
      });

      it("does not sink a ship by hitting one square twice", () => {
        const board = new Board();
        board.addShip("Tug", 2, "d", 4, false);
        board.shot("d", 4);
        expect(board.shot("d", 4), "e4 has not been hit").toBe(1);
      });
    });

    describe("on an invalid square", () => {
      it("returns -1 past the last row", () => {
        const board = new Board();
        expect(board.shot("k", 1), "there is no row k").toBe(-1);
        expect(board.shot("j", 1), "j is the last row").not.toBe(-1);
      });

      it("reports an error past the last column", () => {
        const board = new Board();
        const reported = reportsError(() => board.shot("a", 11));
        expect(reported, "shot should call console.error with a message").toBe(true);
      });
    });

    describe("the sinking message", () => {
      it("is logged by the shot that sinks the ship", () => {
        const board = new Board();
        board.addShip("Tug", 2, "a", 1, true);
        board.shot("a", 1);
        const lines = linesLoggedBy(() => board.shot("a", 2));
        expect(lines, "the lines that console.log printed").toContain("You have sunk my Tug");
      });
    });
  });

  describe("printBoard", () => {
    it("shows a miss as 1, a hit as 2 and all else as 0", () => {
      const board = new Board();
      board.addShip("Sub", 3, "b", 4, true);
      board.shot("a", 2);
      board.shot("b", 5);
      const rows = ["0100000000", "0000200000", ...Array(8).fill("0000000000")];
      expect(printedBoard(board), "what console.log printed, without spaces").toBe(rows.join("\n"));
    });
  });

  describe("printShips", () => {
    it("logs one line for each ship", () => {
      const board = new Board();
      board.addShip("Carrier", 5, "a", 1, true);
      board.addShip("Sub", 3, "c", 10, false);
      const lines = ["Carrier 5 a1 horizontal", "Sub 3 c10 vertical"];
      expect(printedShips(board), "the lines that console.log printed").toEqual(lines);
    });
  });

  describe("testMode", () => {
    it("keeps an invalid shot quiet while it is false", () => {
      const board = new Board();
      board.testMode = false;
      const printed = printedBy(() => expect(board.shot("k", 1)).toBe(-1));
      expect(printed, "not even an error may be printed").toEqual([]);
      expect(board.shot("j", 1), "j1 is a valid square").not.toBe(-1);
    });
  });
});
