import { describe, expect, it } from "vitest";
import { linesOf, printedBoard, printedBy, printedShips } from "../pre/support/output.js";
import type { Board } from "../../src/Board.js";
import { GAMES } from "./games.js";
import {
  attempt,
  boardWith,
  fireAll,
  FLEET,
  grid,
  includes,
  SQUARES,
  squaresOf,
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

function expectGridAfter(ships: Placing[], shots: Square[]) {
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
    const board = boardWith(...FLEET);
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
      expectGrid(boardWith(...FLEET), FLEET, []);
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
      const board = boardWith(...FLEET);
      expectGrid(board, FLEET, []);
      fireAll(board, VOLLEY);
      expectGrid(board, FLEET, VOLLEY);
      board.addShip("Latecomer", 2, "g", 6, true);
      expectGrid(board, FLEET, VOLLEY);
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
      for (const { ships, shots } of GAMES)
        expectGridAfter(
          ships,
          shots.map(({ square }) => square),
        );
    });
  });

  describe("printShips", () => {
    it("gives a ship's name, length, first square and direction, and nothing else", () => {
      for (const ship of FLEET) expectList(boardWith(ship), [ship]);
    });

    it("lists the ships in the order they were added", () => {
      for (const ships of [FLEET, FLEET.toReversed(), GAMES[0].ships]) expectList(boardWith(...ships), ships);
    });

    it("keeps the direction that a one-square ship was given", () => {
      const rafts = SQUARES.map((square, index): Placing => [`Raft${index}`, 1, ...square, index % 3 === 0]);
      expectList(boardWith(...rafts), rafts);
    });

    it("lists each of several ships that share a name", () => {
      const twins = ["h", "b", "e"].map((row): Placing => ["Twin", 2, row, 5, true]);
      expectList(boardWith(...twins), twins);
    });

    it("lists damaged and sunk ships just as they were added", () => {
      const board = boardWith(...FLEET);
      for (const shots of [VOLLEY, SQUARES]) {
        attempt(() => fireAll(board, shots));
        expectList(board, FLEET);
      }
    });

    it("lists the ships that there are now, from none on, and changes nothing", () => {
      const board = boardWith();
      expectList(board, []);
      for (const [index, ship] of FLEET.entries()) {
        board.addShip(...ship);
        expectList(board, FLEET.slice(0, index + 1));
      }
      expectList(board, FLEET);
      expectGameUnchanged((each) => each.printShips());
    });

    it("lists only the ships of its own board", () => {
      const [first, second] = [boardWith(FLEET[0]), boardWith(FLEET[1])];
      expectList(first, [FLEET[0]]);
      expectList(second, [FLEET[1]]);
    });

    it("prints with console.log alone", () => {
      expectOnlyLogs((board) => board.printShips());
    });
  });
});
