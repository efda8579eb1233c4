import { describe, expect, it } from "vitest";
import { reportsError } from "../pre/support/output.js";
import type { Board } from "../../src/Board.js";
import {
  attempt,
  boardWith,
  callText,
  COLUMNS,
  fireAll,
  INVALID_COLUMNS,
  INVALID_ROWS,
  INVALID_SQUARES,
  printout,
  ROWS,
  SQUARES,
} from "./support.js";

/** Has a ship on every square, if addShip works, so that a stray shot would damage one. */
function fullBoard(): Board {
  const board = boardWith();
  attempt(() => ROWS.forEach((row) => board.addShip(`Liner ${row}`, 10, row, 1, true)));
  return board;
}

/** A shot that returns -1 for every square has recognised nothing. */
function expectSomeValid(results: number[]) {
  expect(
    results.some((result) => result !== -1),
    "some valid square is not answered with -1",
  ).toBe(true);
}

function afterInvalidShots(board: Board): Board {
  expect(fireAll(board, INVALID_SQUARES)).toEqual(INVALID_SQUARES.map(() => -1));
  return board;
}

describe("Board", () => {
  describe("shot", () => {
    describe("on an invalid square", () => {
      it("returns -1 for any row that is not a single letter of the board", () => {
        const board = boardWith();
        for (const row of [...ROWS, ...INVALID_ROWS]) {
          expect(board.shot(row, 4) === -1, `${callText("shot", [row, 4])} is -1`).toBe(!ROWS.includes(row));
        }
      });

      it("returns -1 for any column that is not a whole number of the board", () => {
        const board = boardWith();
        for (const column of [...COLUMNS, ...INVALID_COLUMNS]) {
          const isInvalid = !COLUMNS.includes(column);
          expect(board.shot("d", column) === -1, `${callText("shot", ["d", column])} is -1`).toBe(isInvalid);
        }
      });

      it("reports an error that is not blank, every time", () => {
        const board = boardWith();
        for (const square of [...INVALID_SQUARES, ...INVALID_SQUARES]) {
          const reported = reportsError(() => board.shot(...square));
          expect(reported, `${callText("shot", square)} reports an error`).toBe(true);
        }
      });

      it("is answered in the same way once a ship has been sunk", () => {
        const board = fullBoard();
        expectSomeValid(fireAll(board, SQUARES.slice(0, 25)));
        afterInvalidShots(board);
        fireAll(board, SQUARES);
        expect(reportsError(() => afterInvalidShots(board))).toBe(true);
      });

      it("records nothing and damages no ship", () => {
        for (const order of [SQUARES, SQUARES.toReversed()]) {
          const story = (board: Board) => ({ printed: printout(board), results: fireAll(board, order) });
          const undisturbed = story(fullBoard());
          expectSomeValid(undisturbed.results);
          expect(story(afterInvalidShots(fullBoard()))).toEqual(undisturbed);
        }
        expect(printout(afterInvalidShots(boardWith()))).toEqual(printout(boardWith()));
      });
    });
  });
});
