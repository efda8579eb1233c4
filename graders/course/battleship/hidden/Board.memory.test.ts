import { describe, expect, it } from "vitest";
import { Board } from "../../src/Board.js";
import {
  BATTLE_SIZE,
  boardWith,
  cellsOfBoard,
  dotOn,
  expectBattleUnchanged,
  fire,
  launch,
  MISS,
  offBoard,
  refusesLargestSize,
} from "./support/boards.js";
import { at, cellList, disturb, listed, square, text, where, type Cell } from "./support/cells.js";
import { randomGames, randomMoments } from "./support/games.js";
import { hint, KEY_HINT, SUBCLASS_HINT } from "./support/hint.js";
import { around } from "./support/model.js";
import { BLOCK, DOT, EAST, LOPSIDED, NORTH, RING, SCATTERED } from "./support/plans.js";

const seenOn = (board: Board, size: number): string[] => where(cellsOfBoard(size), (c) => board.isSeen(c));

describe("Board", () => {
  describe("isSeen", () => {
    it("only a shot marks a cell: a miss or a hit marks that cell and no other", () => {
      const { board, cells } = boardWith(7, NORTH, [2, 1]);
      expect(seenOn(board, 7)).toEqual([]);
      const shots: Cell[] = [[0, 5], cells[0], [6, 0], cells[2], [0, 0], [6, 6]];
      for (const [index, shot] of shots.entries()) {
        fire(board, [shot]);
        expect(seenOn(board, 7)).toEqual(listed(shots.slice(0, index + 1)));
      }
    });

    it("a cell stays seen after repeated shots and after a ship is added", () => {
      const { board, cells } = boardWith(10, NORTH, [2, 1]);
      fire(board, [[0, 5], cells[0], [0, 5], cells[0]]);
      launch(board, EAST, [5, 5]);
      expect(seenOn(board, 10)).toEqual(listed([[0, 5], cells[0]]));
    });

    it(
      "sinking a ship marks exactly its cells and its neighbourhood",
      hint("The neighbourhood is that of the whole ship, hit cells included, with the corners."),
      () => {
        for (const plan of [NORTH, EAST]) {
          const { board, cells } = boardWith(8, plan, [2, 1]);
          fire(board, cells);
          expect(seenOn(board, 8)).toEqual(listed([...cells, ...around(cells, 8)]));
        }
      },
    );

    it("sinking a ship of any shape marks its neighbourhood, at the edges too", SUBCLASS_HINT, () => {
      for (const [index, plan] of [...LOPSIDED, DOT, RING, SCATTERED].entries()) {
        const { board, cells } = boardWith(7, plan, index % 4 === 0 ? [0, 0] : [2, 2]);
        fire(board, cells);
        expect(seenOn(board, 7)).toEqual(listed([...cells, ...around(cells, 7)]));
      }
    });

    it("sinking a ship marks nothing around others that have its name and symbol", () => {
      const board = new Board(9);
      const [, middle] = [0, 2, 4].map((x) => launch(board, NORTH, [x, 0], "#", "Twin").cells);
      fire(board, middle);
      expect(seenOn(board, 9)).toEqual(listed([...middle, ...around(middle, 9)]));
    });

    it("a miss is still marked once every ship is sunk", () => {
      const { board, cells } = boardWith(8, NORTH, [0, 0]);
      fire(board, [...cells, [6, 5]]);
      expect(where(cellList("(6,5) (5,6)"), (c) => board.isSeen(c))).toEqual(["(6, 5)"]);
    });

    it("a shot off the board marks nothing", hint("Check the cell before you record the shot."), () => {
      const board = new Board(6);
      const outside = offBoard(6, [2, 3]);
      fire(board, [...outside, [4, 1]]);
      expect(where([...outside, ...cellsOfBoard(6)], (c) => board.isSeen(c))).toEqual(["(4, 1)"]);
    });

    it("is false off the board, even beside a sunk ship", () => {
      const { board, cells } = boardWith(5, BLOCK, [0, 0]);
      fire(board, cells);
      expect(where([[1, 1], ...offBoard(5, [2, 3], [0, 0])], (c) => board.isSeen(c))).toEqual(["(1, 1)"]);
    });

    it(
      "remembers the cell, not the coordinate object",
      hint("The caller may change its coordinate after the shot. Keep a copy, or its text."),
      () => {
        const { board, cells } = boardWith(7, NORTH, [2, 1]);
        const targets: Cell[] = [[0, 5], ...cells];
        for (const shot of targets.map(at)) {
          board.hit(shot);
          disturb(shot);
        }
        expect(where([...targets, [0, 0]], (c) => board.isSeen(c))).toEqual(listed(targets));
      },
    );

    it("tells all the cells of the largest board apart", KEY_HINT, () => {
      if (refusesLargestSize()) return;
      const board = new Board(20);
      const shots = cellList("(1,11) (12,3) (19,0) (0,19) (19,19) (2,0)");
      fire(board, shots);
      expect(seenOn(board, 20)).toEqual(listed(shots));
    });

    it("each board has its own seen cells", () => {
      const [first, second] = [new Board(6), new Board(6)];
      fire(first, [[4, 1]]);
      expect([seenOn(second, 6), seenOn(new Board(6), 6), seenOn(first, 6)]).toEqual([[], [], ["(4, 1)"]]);
    });

    it("changes nothing", () => {
      expectBattleUnchanged(({ board }) => {
        expect(where(square(-1, BATTLE_SIZE), (c) => board.isSeen(c))).toContain(text(MISS));
      });
    });

    it("is right for every cell in random games", () => {
      for (const { board, model } of randomMoments()) {
        expect(seenOn(board, model.size)).toEqual(
          listed(cellsOfBoard(model.size).filter((cell) => model.isSeen(cell))),
        );
      }
    });
  });

  describe("counts", () => {
    const summary = (size: number, crafts: number, destroyed: number) =>
      `Board ${size}; crafts: ${crafts}; destroyed: ${destroyed}`;
    const ways = {
      areAllCraftsDestroyed: (board: Board, _size: number, crafts: number, destroyed: number) =>
        expect(board.areAllCraftsDestroyed()).toBe(crafts === destroyed),
      toString: (board: Board, size: number, crafts: number, destroyed: number) =>
        expect(board.toString()).toBe(summary(size, crafts, destroyed)),
    };

    for (const [method, expectCounts] of Object.entries(ways)) {
      it(`${method} is right for a board with no ships, and for one that is refilled`, () => {
        const board = new Board(12);
        expectCounts(board, 12, 0, 0);
        const { cells } = launch(board, NORTH, [0, 0]);
        expectCounts(board, 12, 1, 0);
        fire(board, cells);
        expectCounts(board, 12, 1, 1);
        launch(board, EAST, [6, 6]);
        expectCounts(board, 12, 2, 1);
      });

      it(
        `${method} counts a sunk ship only once`,
        hint(
          "In Board.hit, count a ship only on the shot that sinks it. Ship.hit tells you whether a shot did new damage.",
        ),
        () => {
          const { board, cells } = boardWith(10, NORTH, [0, 0]);
          const other = launch(board, EAST, [4, 4], "E");
          fire(board, cells);
          for (const cell of cells) {
            fire(board, [cell]);
            expectCounts(board, 10, 2, 1);
          }
          fire(board, [...other.cells, ...other.cells]);
          expectCounts(board, 10, 2, 2);
        },
      );

      it(`${method} counts each ship of each board, whatever its name`, () => {
        const [board, other] = [new Board(12), boardWith(6, NORTH, [0, 0]).board];
        const dots = square(3, 9)
          .filter(([x, y]) => x % 2 === 1 && y % 2 === 1)
          .slice(0, 11);
        for (const cell of dots) launch(board, DOT, dotOn(cell), "#", "Twin");
        for (const [index, cell] of dots.entries()) {
          fire(board, [cell]);
          expectCounts(board, 12, dots.length, index + 1);
          expectCounts(other, 6, 1, 0);
        }
      });

      it(`${method} is right after every shot of random games`, () => {
        for (const { board, model, shots } of randomGames()) {
          for (const cell of shots) {
            fire(board, [cell]);
            model.fire(cell);
            expectCounts(board, model.size, model.ships.length, model.sunkCount());
          }
        }
      });

      it(`${method} changes nothing`, () => {
        expectBattleUnchanged(({ board }) => expectCounts(board, BATTLE_SIZE, 3, 1));
      });
    }

    it("toString gives the corrected size of a board whose size was refused", () => {
      expect(new Board(3).toString()).toBe(new Board(5).toString());
      expect(new Board(3).toString()).toContain("5");
    });
  });
});
