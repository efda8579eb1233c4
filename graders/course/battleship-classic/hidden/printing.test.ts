import { describe, expect, it } from "vitest";
import { linesOf, printedBoard, printedBy, printedShips } from "../pre/support/output.js";
import type { Board } from "../../src/Board.js";
import { GAMES } from "./games.js";
import {
  accepted,
  attempt,
  boardWith,
  CUTTER,
  fireAll,
  FLEET,
  grid,
  includes,
  raftsOrFleet,
  shootable,
  SQUARES,
  squaresOf,
  TWINS,
  type Placing,
  type Square,
} from "./support.js";

/** Sinks two ships, damages two, and misses once. */
const VOLLEY: Square[] = [...squaresOf(FLEET[0]), ...squaresOf(FLEET[2]), ["d", 4], ["j", 10], ["h", 2]];

function expectGrid(board: Board, ships: Placing[], shots: Square[]) {
  const taken = ships.flatMap(squaresOf);
  const digit = (square: Square) => (!includes(shots, square) ? 0 : includes(taken, square) ? 2 : 1);
  expect(printedBoard(board)).toBe(grid(digit));
}

function expectGridAfter(fleet: Placing[], squares: Square[]) {
  const ships = accepted(fleet);
  const shots = shootable(ships, squares);
  const board = boardWith(...ships);
  fireAll(board, shots);
  expectGrid(board, ships, shots);
}

function expectList(board: Board, ships: Placing[]) {
  const lines = ships.map(([name, length, row, column, horizontal]) =>
    [name, length, row + column, horizontal ? "horizontal" : "vertical"].join(" "),
  );
  expect(printedShips(board)).toEqual(lines);
}

function expectListOf(fleet: Placing[]) {
  const ships = accepted(fleet);
  expectList(boardWith(...ships), ships);
}

function expectOnlyLogs(print: (board: Board) => void) {
  const [empty, played] = [boardWith(), boardWith()];
  attempt(() => [FLEET.forEach((ship) => played.addShip(...ship)), fireAll(played, VOLLEY)]);
  const calls = printedBy(() => [print(empty), print(played)]);
  const others = calls.filter(({ method }) => method !== "log");
  expect(linesOf(calls)).not.toEqual([]);
  expect(linesOf(others)).toEqual([]);
  expect(others.filter(({ method }) => method === "error")).toEqual([]);
}

function expectGameUnchanged(print: (board: Board) => void) {
  const results = (between: (board: Board) => void) => {
    const board = boardWith(...accepted(FLEET));
    return [VOLLEY, SQUARES].map((shots) => {
      between(board);
      return attempt(() => fireAll(board, shots));
    });
  };
  expect(results(print)).toEqual(results(() => {}));
}

describe("Board", () => {
  describe("printBoard", () => {
    it("logs ten lines of ten zeros for a new board, and nothing else", () => {
      expectGrid(boardWith(), [], []);
    });

    it("does not give away ships that were not hit", () => {
      expectGridAfter(FLEET, []);
    });

    it("shows each miss as 1, with the first row at the top and the first column at the left", () => {
      expectGridAfter(
        [],
        [
          ["a", 1],
          ["a", 10],
          ["c", 7],
          ["h", 2],
          ["j", 9],
        ],
      );
    });

    it("shows each hit as 2, on ships afloat and sunk alike", () => {
      expectGridAfter(FLEET, VOLLEY);
      expectGridAfter(FLEET, [...FLEET.flatMap(squaresOf), ...SQUARES]);
    });

    it("shows a square that was shot again as before", () => {
      expectGridAfter(FLEET, [...VOLLEY, ...VOLLEY]);
    });

    it("shows the board as it is now, each time, and changes nothing", () => {
      const ships = accepted(FLEET);
      const [board, shots] = [boardWith(...ships), shootable(ships, VOLLEY)];
      expectGrid(board, ships, []);
      fireAll(board, shots);
      expectGrid(board, ships, shots);
      attempt(() => board.addShip("Latecomer", 2, "g", 6, true));
      expectGrid(board, ships, shots);
      expectGameUnchanged((each) => each.printBoard());
    });

    it("shows only the shots of its own board", () => {
      const [first, second] = [boardWith(), boardWith()];
      first.shot("b", 2);
      second.shot("i", 9);
      expectGrid(first, [], [["b", 2]]);
      expectGrid(second, [], [["i", 9]]);
    });

    it("prints with console.log alone", () => {
      expectOnlyLogs((board) => board.printBoard());
    });

    it("shows the right digits after a long game", () => {
      for (const { ships, shots } of GAMES) expectGridAfter(ships, shots);
    });
  });

  describe("printShips", () => {
    it("gives a ship's name, length, first square and direction, and nothing else", () => {
      for (const ship of accepted(FLEET, { alone: true })) expectList(boardWith(ship), [ship]);
    });

    it("lists the ships in the order they were added", () => {
      for (const ships of [FLEET, FLEET.toReversed(), GAMES[0].ships]) expectListOf(ships);
    });

    it("keeps the direction that a one-square ship was given", () => {
      expectListOf(raftsOrFleet());
    });

    it("lists each of several ships that share a name", () => {
      expectListOf(TWINS);
    });

    it("lists damaged and sunk ships just as they were added", () => {
      const ships = accepted(FLEET);
      const board = boardWith(...ships);
      for (const shots of [VOLLEY, SQUARES]) {
        attempt(() => fireAll(board, shots));
        expectList(board, ships);
      }
    });

    it("lists the ships that there are now, from none on, and changes nothing", () => {
      const [board, ships] = [boardWith(), accepted(FLEET)];
      expectList(board, []);
      for (const [index, ship] of ships.entries()) {
        board.addShip(...ship);
        expectList(board, ships.slice(0, index + 1));
      }
      expectList(board, ships);
      expectGameUnchanged((each) => each.printShips());
    });

    it("lists only the ships of its own board", () => {
      const [first, second] = [boardWith(FLEET[0]), boardWith(CUTTER)];
      expectList(first, [FLEET[0]]);
      expectList(second, [CUTTER]);
    });

    it("prints with console.log alone", () => {
      expectOnlyLogs((board) => board.printShips());
    });
  });
});
