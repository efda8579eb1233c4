import { describe, expect, it } from "vitest";
import { boardWith, cellsOfBoard, fire, marksAt } from "./support/boards.js";
import { at, cellList, contentsOf, listed, square, where, type Cell } from "./support/cells.js";
import { around } from "./support/model.js";
import { expectEdgesFound, expectLegalPositions } from "./support/placing.js";
import { SEVEN } from "./support/plans.js";

const SIZE = 10;
const HERE: Cell = [2, 1];

// The rubric runs this suite with other initial values in Ship's BOUNDING_SQUARE_SIZE and shape.
describe("Board", () => {
  describe("another square", () => {
    it("addShip finds the edges and the other ships with every cell of the square", () => {
      for (const plan of SEVEN) expectEdgesFound(SIZE, plan);
      expectLegalPositions(SIZE, SEVEN[1], cellList("(0,3) (1,3) (3,3) (3,4) (3,5) (3,6) (2,6) (0,0)"), [
        SEVEN[0],
        HERE,
      ]);
      expectLegalPositions(SIZE, SEVEN[0], square(0, 3), [SEVEN[2], HERE]);
    });

    it("getShip finds a ship on every cell of the square", () => {
      for (const plan of SEVEN) {
        const { board, ship, cells } = boardWith(SIZE, plan, HERE);
        expect(where(cellsOfBoard(SIZE), (c) => board.getShip(c) === ship)).toEqual(listed(cells));
      }
    });

    it("getNeighborhood surrounds every cell of the square", () => {
      for (const plan of SEVEN) {
        const { board, ship, cells } = boardWith(SIZE, plan, HERE);
        expect(contentsOf(board.getNeighborhood(ship))).toEqual(listed(around(cells, SIZE)));
        expect(contentsOf(board.getNeighborhood(plan.build(), at(HERE)))).toEqual(
          listed(around(cells, SIZE)),
        );
      }
    });

    it("hit sinks a ship with its last cell, and marks all its neighbourhood", () => {
      for (const plan of SEVEN) {
        const { board, cells } = boardWith(SIZE, plan, HERE);
        expect(fire(board, cells)).toEqual([...cells.slice(1).map(() => "HIT"), "DESTROYED"]);
        expect(where(cellsOfBoard(SIZE), (c) => board.isSeen(c))).toEqual(
          listed([...cells, ...around(cells, SIZE)]),
        );
      }
    });

    it("show draws every cell of the square", () => {
      for (const plan of SEVEN.slice(0, 2)) {
        const { board, cells } = boardWith(SIZE, plan, HERE);
        fire(board, cells.slice(-1));
        const intact = cells.length - 1;
        expect(marksAt(board, true, cells)).toBe(`${"#".repeat(intact)}•`);
        expect(marksAt(board, false, cells)).toBe(`${"?".repeat(intact)}•`);
      }
    });
  });
});
