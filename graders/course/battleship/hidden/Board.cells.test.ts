import { describe, expect, it } from "vitest";
import { textOf } from "../pre/helpers.js";
import { Board } from "../../src/Board.js";
import {
  BATTLE_SIZE,
  boardWith,
  cellsOfBoard,
  expectBattleUnchanged,
  launch,
  offBoard,
  refusesLargestSize,
  shell,
} from "./support/boards.js";
import { at, cellList, listed, square, text, where, type Cell } from "./support/cells.js";
import { randomMoments } from "./support/games.js";
import { hint, KEY_HINT, SAME_POSITION_HINT } from "./support/hint.js";
import { BLOCK, DOT, EAST, FAR_DOT, LOPSIDED, NORTH, STANDARD, SUBCLASSES } from "./support/plans.js";

const GOOD_SIZES = Array.from({ length: 16 }, (_, index) => index + 5);
const BAD_SIZES = [4, 21, 0, 1, -1, -5, -10, 22, 1000];

describe("Board", () => {
  describe("size", () => {
    it("each board keeps any size from the smallest to the largest", () => {
      expect(GOOD_SIZES.map((size) => new Board(size)).map((board) => board.getSize())).toEqual(GOOD_SIZES);
    });

    it(
      "any other size becomes the smallest",
      hint("A size that is too large becomes the smallest too, not the largest."),
      () => {
        expect(BAD_SIZES.map((size) => new Board(size).getSize())).toEqual(BAD_SIZES.map(() => 5));
      },
    );

    it("checkCoordinate is true for the cells of the board, and no others", () => {
      for (const size of [5, 12, 20]) {
        const board = new Board(size);
        const cells = [...cellsOfBoard(size), ...offBoard(size, [2, 3])];
        expect(where(cells, (c) => board.checkCoordinate(c))).toEqual(listed(cellsOfBoard(size)));
      }
    });

    it(
      "a board whose size was refused has the cells of the smallest",
      hint("Use the corrected size everywhere, not the argument."),
      () => {
        const cellsOn = (board: Board) => where(square(-1, 7), (c) => board.checkCoordinate(c));
        for (const size of [3, 21, -8]) expect(cellsOn(new Board(size))).toEqual(cellsOn(new Board(5)));
        expect(where(cellList("(1,3) (7,7)"), (c) => new Board(21).checkCoordinate(c))).toEqual(["(1, 3)"]);
      },
    );

    it("checkCoordinate ignores ships and shots, and changes nothing", () => {
      const cells = square(-1, BATTLE_SIZE);
      const empty = new Board(BATTLE_SIZE);
      expectBattleUnchanged(({ board }) => {
        expect(where(cells, (c) => board.checkCoordinate(c))).toEqual(
          where(cells, (c) => empty.checkCoordinate(c)),
        );
      });
    });

    it("the constants keep the template's values", () => {
      expect(new Board(Board.MIN_BOARD_SIZE).getSize()).toBe(5);
      const { MAX_BOARD_SIZE, HIT_SYMBOL, WATER_SYMBOL, NOTSEEN_SYMBOL } = Board;
      expect([Board.MIN_BOARD_SIZE, MAX_BOARD_SIZE, HIT_SYMBOL, WATER_SYMBOL, NOTSEEN_SYMBOL]).toEqual([
        5,
        20,
        "•",
        " ",
        "?",
      ]);
    });
  });

  describe("getShip", () => {
    it("returns the very object that was added, for each of its cells and no others", () => {
      for (const plan of [...STANDARD, ...SUBCLASSES]) {
        const { board, ship, cells } = boardWith(7, plan, [2, 1]);
        expect(where(cellsOfBoard(7), (c) => board.getShip(c) === ship)).toEqual(listed(cells));
      }
    });

    it("finds each of two ships that have the same position", SAME_POSITION_HINT, () => {
      const board = new Board(7);
      for (const { ship, cells } of [DOT, FAR_DOT].map((plan) => launch(board, plan, [1, 1])))
        expect(where(cellsOfBoard(7), (c) => board.getShip(c) === ship)).toEqual(listed(cells));
    });

    it(
      "returns null for water",
      hint("A Map or an array gives undefined for what it does not hold. Turn that into null."),
      () => {
        const { board, cells } = boardWith(7, EAST, [2, 1]);
        expect(where(cellsOfBoard(7), (c) => board.getShip(c) !== null)).toEqual(listed(cells));
      },
    );

    it("returns null for every cell off the board", () => {
      const { board, cells } = boardWith(5, BLOCK, [0, 0]);
      const asked = [cells[0], ...offBoard(5, [2, 3], [0, 0])];
      expect(where(asked, (c) => board.getShip(c) !== null)).toEqual(listed([cells[0]]));
    });

    it("still finds a ship on cells that are hit, afloat or sunk", () => {
      const { board, ship, cells } = boardWith(7, NORTH, [2, 1]);
      for (const cell of cells) {
        shell(board, [cell]);
        expect(where(cellsOfBoard(7), (c) => board.getShip(c) === ship)).toEqual(listed(cells));
      }
    });

    it("tells all the cells of the largest board apart", KEY_HINT, () => {
      if (refusesLargestSize()) return;
      const board = new Board(20);
      const [first, second] = [launch(board, LOPSIDED[0], [0, 10]), launch(board, LOPSIDED[2], [15, 15])];
      const found = new Map(cellsOfBoard(20).map((cell) => [cell, board.getShip(at(cell))]));
      const cellsOf = (ship: unknown) => listed([...found.keys()].filter((cell) => found.get(cell) === ship));
      expect([cellsOf(first.ship), cellsOf(second.ship)]).toEqual([
        listed(first.cells),
        listed(second.cells),
      ]);
    });

    it("changes nothing", () => {
      const questions = square(-1, BATTLE_SIZE);
      expectBattleUnchanged(({ board }) => {
        const coordinates = questions.map(at);
        for (const c of coordinates) board.getShip(c);
        expect(coordinates.map(textOf)).toEqual(questions.map(text));
      });
    });

    it("finds the right ship on every cell in random games", () => {
      for (const { board, model, ships } of randomMoments()) {
        const isWrong = (cell: Cell) => (board.getShip(at(cell)) ?? undefined) !== ships[model.indexAt(cell)];
        expect(cellsOfBoard(model.size).filter(isWrong)).toEqual([]);
      }
    });
  });
});
