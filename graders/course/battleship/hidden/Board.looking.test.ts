import { describe, expect, it } from "vitest";
import { textOf } from "../pre/helpers.js";
import { Board } from "../../src/Board.js";
import { attempt } from "./support/attempt.js";
import {
  battle,
  BATTLE_SIZE,
  boardWith,
  dotOn,
  expectBattleUnchanged,
  fire,
  launch,
  marksAt,
  MISS,
  refusesLargestSize,
  shell,
} from "./support/boards.js";
import { at, cellList, contentsOf, listed, spoil, type Cell } from "./support/cells.js";
import { randomMoments } from "./support/games.js";
import { FRESH_HINT, hint, KEY_HINT, ONCE_HINT, SUBCLASS_HINT } from "./support/hint.js";
import { around, Model } from "./support/model.js";
import {
  cellsAt,
  DOT,
  EAST,
  LOPSIDED,
  NORTH,
  placed,
  RING,
  STANDARD,
  SUBCLASSES,
  type Plan,
} from "./support/plans.js";
import { expectShipUnchanged } from "./support/traces.js";

/** Asks both ways: with the position as an argument, and as the position of a ship that was never added. */
function expectNeighbourhoods(size: number, plan: Plan, positions: Cell[]): void {
  const board = new Board(size);
  for (const position of positions) {
    const expected = listed(around(cellsAt(plan, position), size));
    expect(contentsOf(board.getNeighborhood(plan.build(), at(position)))).toEqual(expected);
    expect(contentsOf(board.getNeighborhood(placed(plan, position).ship))).toEqual(expected);
  }
}

/** The board's rows, forgiving line ends and lost spaces, for which the tests of the layout charge. */
function rowsOf(board: Board, unveil: boolean, size: number): string {
  const rows = board.show(unveil).split(/\r?\n/);
  return Array.from({ length: size }, (_, y) => (rows[y] ?? "").padEnd(size)).join("\n");
}

describe("Board", () => {
  describe("getNeighborhood", () => {
    it("gives the cells that touch the ship, corners included, without the ship's own", () => {
      for (const plan of STANDARD) expectNeighbourhoods(9, plan, [[2, 3]]);
    });

    it("follows the outline of any shape, inside and out", SUBCLASS_HINT, () => {
      for (const plan of SUBCLASSES) expectNeighbourhoods(8, plan, [[2, 1]]);
    });

    it("leaves out cells that are off the board, on every side", () => {
      expectNeighbourhoods(7, NORTH, cellList("(-2,-1) (4,-1) (-2,3) (4,3) (0,0)"));
    });

    it(
      "works for a ship that does not fit",
      hint("A cell of the ship that is off the board can still touch cells on it."),
      () => {
        expectNeighbourhoods(7, EAST, cellList("(-2,1) (5,1) (1,-3) (1,5) (-4,-3) (6,5) (-9,2) (30,30)"));
        expectNeighbourhoods(5, RING, [[-1, 1]]);
      },
    );

    it("tells all the cells of the largest board apart", KEY_HINT, () => {
      if (refusesLargestSize()) return;
      expectNeighbourhoods(20, LOPSIDED[0], cellList("(0,9) (9,0) (16,17)"));
    });

    it("prefers the given position to the ship's own", () => {
      const { board, ship } = boardWith(9, NORTH, [2, 3]);
      for (const position of cellList("(3,3) (0,0)")) {
        expect(contentsOf(board.getNeighborhood(ship, at(position)))).toEqual(
          listed(around(cellsAt(NORTH, position), 9)),
        );
      }
    });

    it("with no position, is an empty set for a ship that has none", () => {
      const [board, ship] = [new Board(7), NORTH.build()];
      expect(board.getNeighborhood(ship).size).toBe(0);
      ship.setPosition(at([1, 1]));
      expect(board.getNeighborhood(ship).size).toBeGreaterThan(0);
    });

    it(
      "takes no notice of other ships, shots or damage",
      hint("It is about the outline only. Cells count whether or not they are taken or seen."),
      () => {
        const { board, sunk, damaged, intact } = battle();
        for (const { ship, cells } of [sunk, damaged, intact]) {
          expect(contentsOf(board.getNeighborhood(ship))).toEqual(listed(around(cells, BATTLE_SIZE)));
        }
        for (const [plan, ship] of [
          [EAST, EAST.build()],
          [EAST, damaged.ship],
          [NORTH, sunk.ship],
        ] as const) {
          const expected = listed(around(cellsAt(plan, [1, 0]), BATTLE_SIZE));
          expect(contentsOf(board.getNeighborhood(ship, at([1, 0])))).toEqual(expected);
        }
      },
    );

    it("returns a set that holds each cell once", ONCE_HINT, () => {
      const board = new Board(9);
      for (const plan of [NORTH, RING]) {
        const { ship } = placed(plan, [2, 3]);
        for (const cells of [board.getNeighborhood(ship), board.getNeighborhood(ship, at([1, 1]))]) {
          expect(cells.size).toBe(Math.max(1, contentsOf(cells).length));
        }
      }
    });

    it("changes neither the board, the ship nor the position", () => {
      const position = at([1, 4]);
      expectBattleUnchanged(({ board, sunk, intact }) => {
        for (const { ship } of [sunk, intact]) {
          spoil(board.getNeighborhood(ship));
          spoil(board.getNeighborhood(ship, position));
        }
      });
      expectShipUnchanged(NORTH.build, (ship) => new Board(9).getNeighborhood(ship, position));
      expect(textOf(position)).toBe("(1, 4)");
    });

    it("shares nothing with its result", FRESH_HINT, () => {
      const { board, ship } = boardWith(9, NORTH, [2, 3]);
      const first = board.getNeighborhood(ship);
      const before = contentsOf(first);
      expect(before).not.toEqual([]);
      board.getNeighborhood(ship, at([0, 0]));
      expect(contentsOf(first)).toEqual(before);
      spoil(first);
      expect(contentsOf(board.getNeighborhood(ship))).toEqual(before);
    });
  });

  describe("show", () => {
    const LAYOUT_HINT = hint("Join the lines with newlines. Do not trim anything: water is a space.");

    for (const [unveil, mark] of [
      [true, " "],
      [false, "?"],
    ] as const) {
      it(`show(${unveil}) has size lines of size characters, and no newline at the end`, LAYOUT_HINT, () => {
        for (const asked of [5, 12, 20, 3]) {
          const board = new Board(asked);
          const drawing = board.show(unveil);
          // A board that has taken the wrong size may draw that size. The tests of the size charge for it.
          const lines = drawing.split("\n").length;
          const size = lines > 1 && attempt(() => board.getSize()) === lines ? lines : Math.max(asked, 5);
          expect(drawing).toBe(Array(size).fill(mark.repeat(size)).join("\n"));
        }
        const { board, cells } = boardWith(5, RING, [0, 0]);
        shell(board, cells);
        const corner = boardWith(6, DOT, dotOn([4, 4]));
        shell(corner.board, [[0, 0], ...corner.cells]);
        expect(board.show(unveil)).toMatch(/^(.{5}\n){4}.{5}$/);
        expect(corner.board.show(unveil)).toMatch(/^(.{6}\n){5}.{6}$/);
      });

      it(
        `show(${unveil}) draws every cell of the largest board in its place`,
        hint("x is the column and y is the row. Each cell needs a key of its own."),
        () => {
          if (refusesLargestSize()) return;
          const [board, model] = [new Board(20), new Model(20)];
          model.add(launch(board, LOPSIDED[0], [0, 10], "A").cells, "A");
          const shots = cellList("(1,11) (12,3) (19,0) (0,19)");
          shell(board, shots);
          for (const shot of shots) model.fire(shot);
          expect(rowsOf(board, unveil, 20)).toBe(model.drawing(unveil));
        },
      );

      it(
        `show(${unveil}) changes nothing`,
        hint("Drawing must not fire. Ask isSeen and isHit, not hit."),
        () => {
          expectBattleUnchanged(({ board }) => expect(board.show(unveil)).toBe(board.show(unveil)));
        },
      );

      it(`show(${unveil}) is right in random games`, () => {
        for (const { board, model } of randomMoments()) {
          const rows = rowsOf(board, unveil, model.size);
          // It may hide the cells that this board takes as unseen. The tests of isSeen charge for those, in the same games.
          const byItsOwnMarks = attempt(() => model.drawing(unveil, (cell) => board.isSeen(at(cell))));
          expect(rows).toBe(rows === byItsOwnMarks ? byItsOwnMarks : model.drawing(unveil));
        }
      });
    }

    const bothViews = (board: Board, cells: Cell[]) => [
      marksAt(board, true, cells),
      marksAt(board, false, cells),
    ];

    it("water is blank for the owner, and for the opponent once it is seen", () => {
      expect(bothViews(battle().board, [[0, 7], MISS])).toEqual(["  ", "? "]);
    });

    it("an intact cell is the ship's symbol for the owner, and hidden from the opponent", () => {
      const { board, damaged, intact } = battle();
      expect(bothViews(board, [...damaged.cells.slice(1), ...intact.cells])).toEqual(["DDIII", "?????"]);
    });

    it("a hit cell of a ship that is afloat is HIT_SYMBOL for both", () => {
      const { board, damaged } = battle();
      expect(bothViews(board, [damaged.cells[0]])).toEqual(["•", "•"]);
    });

    it("a sunk ship is HIT_SYMBOL for the owner, and its own symbol for the opponent", () => {
      const { board, sunk } = battle();
      expect(bothViews(board, sunk.cells)).toEqual(["•••", "SSS"]);
    });

    it(
      "tells apart ships that have the same name and symbol",
      hint("Ask the ship that is on the cell. Its name and symbol do not say which ship it is."),
      () => {
        const board = new Board(8);
        const [sunk, damaged, intact] = [0, 2, 4].map((y) => launch(board, EAST, [0, y], "T", "Twin").cells);
        fire(board, [damaged[0], ...sunk]);
        expect(bothViews(board, [...sunk, ...damaged, ...intact])).toEqual(["••••TTTTT", "TTT•?????"]);
      },
    );

    it("follows each new ship and each shot, whatever the ship's symbol", () => {
      for (const symbol of "0$a") {
        const board = new Board(5);
        const views = [bothViews(board, cellsAt(EAST, [0, 0]))];
        const { cells } = launch(board, EAST, [0, 0], symbol);
        for (const shots of [[], cells.slice(0, 1), cells]) {
          fire(board, shots);
          views.push(bothViews(board, cells));
        }
        const three = symbol.repeat(3);
        expect(views).toEqual([
          ["   ", "???"],
          [three, "???"],
          [`•${symbol}${symbol}`, "•??"],
          ["•••", three],
        ]);
      }
    });
  });
});
