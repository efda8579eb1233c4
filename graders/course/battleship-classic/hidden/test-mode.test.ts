import { describe, expect, it } from "vitest";
import { linesOf, printedBy } from "../pre/support/output.js";
import type { Board } from "../../src/Board.js";
import {
  attempt,
  boardWith,
  fire,
  FLEET,
  INVALID_SQUARES,
  printout,
  SQUARES,
  type Placing,
} from "./support.js";

/** A second ship with a name that is taken, and then each kind of refusal. */
const AWKWARD: Placing[] = [
  ["Frigate", 2, "g", 6, true],
  ["Too far right", 4, "h", 8, true],
  ["Too far down", 4, "h", 3, false],
  ["Across", 3, "a", 5, false],
  ["Nothing", 0, "h", 5, true],
  ["Fraction", 1.5, "h", 5, true],
  ["No row", 2, "k", 5, true],
  ["No column", 2, "h", 0, false],
];

// Each step goes on past a call that throws: other criteria charge for that.
function addShips(board: Board) {
  return [...FLEET, ...AWKWARD].map((ship) => attempt(() => board.addShip(...ship)));
}

function shootEverywhere(board: Board) {
  const squares = [...INVALID_SQUARES, ...SQUARES.flatMap((square) => [square, square]), ...SQUARES];
  return squares.map((square) => attempt(() => fire(board, square)));
}

function playAndPrint(board: Board) {
  addShips(board);
  shootEverywhere(board);
  attempt(() => board.printBoard());
  attempt(() => board.printShips());
}

function switched(board: Board, testMode: boolean): Board {
  board.testMode = testMode;
  return board;
}

function expectSpeech(action: () => unknown) {
  expect(linesOf(printedBy(action)), "printed while testMode is true").not.toEqual([]);
}

function expectSilence(action: () => unknown) {
  expect(printedBy(action), "printed while testMode is false").toEqual([]);
}

/** Silence counts only from a method that prints when it may. */
function expectSilenced(action: (board: Board) => unknown) {
  const [loud, quiet] = [boardWith(), boardWith()];
  [loud, quiet].forEach(addShips);
  expectSpeech(() => action(loud));
  for (const board of [quiet, loud, boardWith()]) {
    switched(board, false);
    expectSilence(() => action(board));
  }
}

describe("Board", () => {
  describe("testMode", () => {
    it("starts as true on every new board", () => {
      switched(boardWith(), false);
      const board = boardWith();
      expect(board.testMode).toBe(true);
      expectSpeech(() => playAndPrint(board));
    });

    it("silences addShip, whether it places the ship or refuses it", () => {
      const board = switched(boardWith(), false);
      expectSilence(() => expect(addShips(board)).toEqual(expect.arrayContaining([true, false])));
    });

    it("silences every kind of shot, errors and the sinking message too", () => {
      expectSilenced(shootEverywhere);
    });

    it("silences printBoard", () => {
      expectSilenced((board) => board.printBoard());
    });

    it("silences printShips", () => {
      expectSilenced((board) => board.printShips());
    });

    it("does not change what the methods return, or what the board records", () => {
      const story = (board: Board) => ({
        adds: addShips(board),
        shots: shootEverywhere(board),
        printed: printout(switched(board, true)),
      });
      const loud = story(boardWith());
      expect(new Set(loud.shots).size, "how many different answers shot gives").toBeGreaterThan(1);
      expect(story(switched(boardWith(), false))).toEqual(loud);
    });

    it("lets the board print again once it is true again", () => {
      const story = (board: Board) => {
        const calls = printedBy(() => shootEverywhere(board));
        return {
          sinkings: linesOf(calls).some((line) => line.includes("sunk my")),
          errors: calls.some(({ method }) => method === "error"),
          printed: printout(board),
        };
      };
      const [loud, wasQuiet] = [boardWith(), switched(boardWith(), false)];
      [loud, wasQuiet].forEach(addShips);
      expect(printout(wasQuiet), "printed while testMode is false").toEqual([]);
      expect(story(switched(wasQuiet, true))).toEqual(story(loud));
      expectSpeech(() => playAndPrint(wasQuiet));
    });

    it("is changed by none of the board's methods", () => {
      const [loud, quiet] = [boardWith(), switched(boardWith(), false)];
      expectSpeech(() => playAndPrint(loud));
      playAndPrint(quiet);
      expect([loud.testMode, quiet.testMode]).toEqual([true, false]);
    });

    it("belongs to one board", () => {
      const [loud, quiet] = [boardWith(), switched(boardWith(), false)];
      expectSpeech(() => playAndPrint(loud));
      switched(boardWith(), true);
      expectSilence(() => playAndPrint(quiet));
    });
  });
});
