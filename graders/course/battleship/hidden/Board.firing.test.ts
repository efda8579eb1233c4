import { describe, expect, it } from "vitest";
import { textOf } from "../pre/helpers.js";
import { Board } from "../../src/Board.js";
import { boardWith, cellsOfBoard, fire, launch, offBoard, refusesLargestSize } from "./support/boards.js";
import { at, cellList, text, where, without, type Cell } from "./support/cells.js";
import { randomGames } from "./support/games.js";
import { hint, KEY_HINT } from "./support/hint.js";
import { around } from "./support/model.js";
import { BLOCK, EAST, LOPSIDED, KINDS, NORTH } from "./support/plans.js";

const sinking = (cells: Cell[]): string[] => [...cells.slice(1).map(() => "HIT"), "DESTROYED"];

describe("Board", () => {
  describe("hit", () => {
    it("is WATER on every cell without a ship, the first time and again", () => {
      const { board, cells } = boardWith(7, NORTH, [2, 1]);
      const water = without(cellsOfBoard(7), cells);
      expect(new Set(fire(board, [...water, ...water]))).toEqual(new Set(["WATER"]));
      expect(fire(board, cells)).toEqual(sinking(cells));
    });

    for (const [kind, plans, options] of KINDS) {
      it(`is HIT until the last cell of ${kind}, which is DESTROYED`, options, () => {
        for (const plan of plans) {
          const [forwards, backwards] = [boardWith(7, plan, [2, 1]), boardWith(7, plan, [0, 2])];
          expect(fire(forwards.board, forwards.cells)).toEqual(sinking(forwards.cells));
          expect(fire(backwards.board, backwards.cells.toReversed())).toEqual(sinking(backwards.cells));
        }
      });
    }

    it(
      "a repeated shot at a ship that is afloat is HIT, and does no more damage",
      hint("Ship.hit returns false for a repeat, but a ship is still there."),
      () => {
        const { board, cells } = boardWith(7, EAST, [2, 1]);
        const [a, b, c] = cells;
        const shots = [a, a, a, a, c, a, c, b];
        expect(fire(board, shots)).toEqual(sinking(shots));
      },
    );

    it(
      "a shot at any cell of a sunk ship is DESTROYED",
      hint("Decide the answer from the state of the ship after the shot, not from what the shot changed."),
      () => {
        const { board, cells } = boardWith(7, EAST, [2, 1]);
        fire(board, cells);
        expect(new Set(fire(board, [...cells, ...cells]))).toEqual(new Set(["DESTROYED"]));
      },
    );

    it("is WATER around a sunk ship", () => {
      const { board, cells } = boardWith(7, NORTH, [2, 1]);
      expect(fire(board, cells)).not.toContain("WATER");
      expect(new Set(fire(board, around(cells, 7)))).toEqual(new Set(["WATER"]));
    });

    it("is WATER off the board, and damages nothing there", () => {
      const { board, cells } = boardWith(5, BLOCK, [0, 0]);
      const [last, ...rest] = cells.toReversed();
      fire(board, rest);
      expect(new Set(fire(board, offBoard(5, last, [0, 0])))).toEqual(new Set(["WATER"]));
      expect(fire(board, [rest[0], last])).toEqual(["HIT", "DESTROYED"]);
    });

    it("damages only the ship on that cell, even where squares overlap and names are the same", () => {
      const board = new Board(9);
      const positions = cellList("(0,0) (2,0) (4,0)");
      const [left, middle, right] = positions.map(
        (position) => launch(board, NORTH, position, "#", "Twin").cells,
      );
      const shots = [left[0], right[0], middle[1], left[1], right[1], middle[0]];
      expect(fire(board, shots)).toEqual(shots.map(() => "HIT"));
      expect(fire(board, [middle[2], left[0], left[2], right[0]])).toEqual([
        "DESTROYED",
        "HIT",
        "DESTROYED",
        "HIT",
      ]);
    });

    it("tells all the cells of the largest board apart", KEY_HINT, () => {
      if (refusesLargestSize()) return;
      const board = new Board(20);
      const ships = [launch(board, LOPSIDED[0], [0, 10]), launch(board, LOPSIDED[2], [15, 15])];
      const water = without(
        cellsOfBoard(20),
        ships.flatMap(({ cells }) => cells),
      );
      expect(where(water, (c) => board.hit(c) !== "WATER")).toEqual([]);
      for (const { cells } of ships) expect(fire(board, cells)).toEqual(sinking(cells));
    });

    it("does not change its argument", () => {
      const { board, cells } = boardWith(7, NORTH, [2, 1]);
      const targets: Cell[] = [...cells, [0, 5], [-2, 9]];
      const shots = targets.map(at);
      for (const shot of shots) board.hit(shot);
      expect(shots.map(textOf)).toEqual(targets.map(text));
    });

    it("a shot at one board does nothing to another", () => {
      const [first, second, empty] = [boardWith(7, NORTH, [2, 1]), boardWith(7, NORTH, [2, 1]), new Board(7)];
      expect(fire(empty, first.cells)).toEqual(["WATER", "WATER", "WATER"]);
      expect([fire(first.board, first.cells), fire(second.board, second.cells)]).toEqual([
        sinking(first.cells),
        sinking(second.cells),
      ]);
    });

    it("answers by the rules throughout random games", () => {
      for (const { board, model, shots } of randomGames()) {
        expect(fire(board, shots)).toEqual(shots.map((cell) => model.fire(cell)));
      }
    });
  });
});
