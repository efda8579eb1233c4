import { describe, expect, it } from "vitest";
import { errorsFrom } from "../pre/support/output.js";
import type { Board } from "../../src/Board.js";
import { GAMES } from "./games.js";
import {
  attempt,
  boardWith,
  callText,
  COLUMNS,
  EVERY_LENGTH,
  fireAll,
  FLEET,
  grid,
  includes,
  INVALID_COLUMNS,
  INVALID_ROWS,
  NAMESAKES,
  printout,
  RAFTS,
  ROWS,
  SQUARES,
  squaresOf,
  TOUCHING,
  TWINS,
  type Placing,
} from "./support.js";

const DIRECTIONS = [true, false];

const MOORED: Placing = ["Moored", 3, "e", 4, true];
const REFUSED_BESIDE_MOORED: Placing[] = [
  ["Too far right", 4, "b", 8, true],
  ["Too far down", 5, "h", 2, false],
  ["Across", 5, "b", 5, false],
  ["Into the stern", 3, "e", 2, true],
  ["Moored", 3, "e", 6, true],
  ["From the left", 3, "g", 0, true],
  ["Fraction", 2.5, "a", 1, true],
  ["Nothing", 0, "j", 10, false],
  ["Nowhere", 2, "aa", 3, true],
];

function expectAdd(board: Board, ship: Placing, result: boolean) {
  expect(board.addShip(...ship), callText("addShip", ship)).toBe(result);
}

/** Finds the taken squares with one-square ships, so that it needs no other method. */
function expectTaken(board: Board, ships: Placing[]) {
  const taken = ships.flatMap(squaresOf);
  expect(grid((square) => (board.addShip(`Probe ${square}`, 1, ...square, true) ? "." : "#"))).toBe(
    grid((square) => (includes(taken, square) ? "#" : ".")),
  );
}

/** Tries only the ships that this addShip does refuse. Other tests charge for the rest. */
function boardAfterRefusals(): Board {
  const refused = REFUSED_BESIDE_MOORED.filter(
    (ship) => attempt(() => boardWith(MOORED).addShip(...ship)) === false,
  );
  expect(refused).not.toEqual([]);
  const board = boardWith();
  expectAdd(board, MOORED, true);
  for (const ship of refused) expectAdd(board, ship, false);
  return board;
}

describe("Board", () => {
  describe("addShip", () => {
    it("takes exactly the squares from the leftmost one of a horizontal ship", () => {
      const ship: Placing = ["Frigate", 4, "c", 6, true];
      expectTaken(boardWith(ship), [ship]);
    });

    it("takes exactly the squares from the top one of a vertical ship", () => {
      const ship: Placing = ["Frigate", 4, "f", 2, false];
      expectTaken(boardWith(ship), [ship]);
    });

    it("accepts every length that ends at the right edge, and none that passes it", () => {
      for (const length of COLUMNS) {
        const row = ROWS[length - 1];
        expectAdd(boardWith(), ["Frigate", length, row, 11 - length, true], true);
        expectAdd(boardWith(), ["Frigate", length + 1, row, 11 - length, true], false);
      }
      expectAdd(boardWith(), ["Frigate", 1000, "a", 1, true], false);
    });

    it("accepts every length that ends at the bottom edge, and none that passes it", () => {
      for (const length of COLUMNS) {
        const row = ROWS[10 - length];
        expectAdd(boardWith(), ["Frigate", length, row, length, false], true);
        expectAdd(boardWith(), ["Frigate", length + 1, row, length, false], false);
      }
      expectAdd(boardWith(), ["Frigate", 1000, "a", 1, false], false);
    });

    it("accepts only a single letter of the board as the row", () => {
      for (const horizontal of DIRECTIONS) {
        for (const row of [...ROWS, ...INVALID_ROWS]) {
          expectAdd(boardWith(), ["Raft", 1, row, 4, horizontal], ROWS.includes(row));
        }
        for (const row of INVALID_ROWS) expectAdd(boardWith(), ["Cutter", 3, row, 4, horizontal], false);
      }
    });

    it("accepts only a whole number of the board as the column", () => {
      for (const horizontal of DIRECTIONS) {
        for (const column of [...COLUMNS, ...INVALID_COLUMNS]) {
          expectAdd(boardWith(), ["Raft", 1, "d", column, horizontal], COLUMNS.includes(column));
        }
        for (const column of INVALID_COLUMNS)
          expectAdd(boardWith(), ["Cutter", 3, "d", column, horizontal], false);
      }
    });

    it("accepts only a whole number of at least 1 as the length", () => {
      for (const horizontal of DIRECTIONS) {
        expectAdd(boardWith(), ["Raft", 1, "e", 5, horizontal], true);
        for (const length of [0, -0, -1, -3, 0.5, 1.5, 2.000001, NaN, -Infinity, Infinity]) {
          expectAdd(boardWith(), ["Raft", length, "e", 5, horizontal], false);
        }
      }
    });

    it("refuses a ship if any one of its squares is taken", () => {
      for (const horizontal of DIRECTIONS) {
        const ship: Placing = ["Frigate", 4, "d", 3, horizontal];
        for (const square of squaresOf(ship)) {
          for (const length of [1, 3]) {
            const board = boardWith();
            expectAdd(board, ["Obstacle", length, ...square, !horizontal], true);
            expectAdd(board, ship, false);
          }
        }
      }
    });

    it("lets ships touch but not overlap", () => {
      const board = boardWith(MOORED);
      expectAdd(board, ["Above", 3, "d", 4, true], true);
      expectAdd(board, ["Below", 2, "f", 5, false], true);
      expectAdd(board, ["Behind", 3, "e", 1, true], true);
      expectAdd(board, ["Ahead", 2, "e", 7, true], true);
      expectAdd(board, ["At a corner", 2, "f", 9, false], true);
      expectAdd(board, ["On top", 2, "e", 5, true], false);
    });

    it("keeps every one of several ships that share a name", () => {
      const twins: Placing[] = [
        ["Twin", 2, "a", 2, true],
        ["Twin", 2, "g", 7, false],
        ["Twin", 3, "j", 1, true],
      ];
      expectTaken(boardWith(...twins), twins);
    });

    it("takes any number of ships, until the board is full", () => {
      const board = boardWith();
      for (const square of SQUARES) expectAdd(board, [`Raft ${square}`, 1, ...square, false], true);
      expectAdd(board, ["One too many", 1, "j", 10, true], false);
    });

    it("leaves every square as it was when it refuses a ship", () => {
      expectTaken(boardAfterRefusals(), [MOORED]);
    });

    it("leaves no trace of a refused ship in later shots or printing", () => {
      const story = (board: Board) => [
        printout(board),
        board.addShip("Across", 2, "b", 9, false),
        attempt(() => fireAll(board, SQUARES)),
        printout(board),
      ];
      expect(story(boardAfterRefusals())).toEqual(story(boardWith(MOORED)));
    });

    it("follows the same rules after shots have been fired", () => {
      const board = boardWith(MOORED);
      attempt(() => [board.shot("e", 4), board.shot("a", 9)]);
      expectAdd(board, ["Latecomer", 2, "h", 3, true], true);
      expectAdd(board, ["Across", 3, "d", 6, false], false);
      attempt(() => fireAll(board, [...squaresOf(MOORED), ["h", 3], ["h", 4]]));
      expectAdd(board, ["After the battle", 2, "f", 4, true], true);
    });

    it("reports no error when it places a ship", () => {
      const board = boardWith();
      expect(errorsFrom(() => expectAdd(board, MOORED, true))).toEqual([]);
      expect(errorsFrom(() => expectAdd(board, ["Moored", 1, "f", 4, false], true))).toEqual([]);
      expect(errorsFrom(() => boardWith(["Liner", 10, "a", 10, false]))).toEqual([]);
      expectAdd(board, MOORED, false);
    });

    it("keeps the ships of two boards apart", () => {
      const first = boardWith(MOORED);
      const other: Placing = ["Other", 2, "d", 5, false];
      const second = boardWith(other);
      expectTaken(first, [MOORED]);
      expectTaken(second, [other]);
    });

    it("gives the right answer to a long series of adds", () => {
      for (const fleet of [FLEET, FLEET.toReversed(), TWINS, RAFTS, TOUCHING, NAMESAKES]) {
        const board = boardWith();
        for (const ship of fleet) expectAdd(board, ship, true);
      }
      for (const ship of [...EVERY_LENGTH, ...FLEET]) expectAdd(boardWith(), ship, true);
      for (const { adds } of GAMES) {
        const board = boardWith();
        for (const { ship, fits } of adds) expectAdd(board, ship, fits);
      }
    });
  });
});
