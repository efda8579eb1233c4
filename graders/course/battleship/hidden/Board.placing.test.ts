import { describe, expect, it } from "vitest";
import "../pre/errors.js";
import { textOf } from "../pre/helpers.js";
import { Board } from "../../src/Board.js";
import { attempt } from "./support/attempt.js";
import {
  battle,
  BATTLE_SIZE,
  boardWith,
  cellsOfBoard,
  dotOn,
  expectBattleUnchanged,
  fire,
  launch,
  offBoard,
} from "./support/boards.js";
import {
  at,
  cellList,
  disturb,
  isWithin,
  listed,
  lookalikes,
  square,
  text,
  where,
  type Cell,
} from "./support/cells.js";
import { Dice, randomMoments } from "./support/games.js";
import { hint, KEY_HINT, SUBCLASS_HINT } from "./support/hint.js";
import { Model } from "./support/model.js";
import {
  BLOCK,
  cellsAt,
  DOT,
  EAST,
  EVERY_PLAN,
  LOPSIDED,
  NORTH,
  placed,
  RING,
  SCATTERED,
  STANDARD,
  SUBCLASSES,
  type Plan,
} from "./support/plans.js";
import { expectShipUnchanged } from "./support/traces.js";

const GOOD_SIZES = Array.from({ length: 16 }, (_, index) => index + 5);
const BAD_SIZES = [4, 21, 0, 1, -1, -5, -10, 22, 1000];

/** Tries a ship at each position, on a fresh board that holds `first`, and expects what the rules say. */
function expectLegalPositions(size: number, plan: Plan, positions: Cell[], first?: [Plan, Cell]): void {
  const model = new Model(size);
  if (first) model.ships.push({ symbol: "#", cells: cellsAt(...first) });
  const accepted = where(positions, (position) => {
    const board = new Board(size);
    if (first) launch(board, ...first, "F");
    return board.addShip(plan.build(), position);
  });
  expect(accepted).toEqual(listed(positions.filter((position) => model.allows(cellsAt(plan, position)))));
}

/** Positions that slide a ship over each edge of a board: along the middle row and column, and the diagonal. */
function acrossEdges(size: number): Cell[] {
  const steps = [-5, -4, -3, -2, -1, 0, size - 5, size - 4, size - 3, size - 2, size - 1, size];
  return steps.flatMap((step): Cell[] => [
    [step, 1],
    [1, step],
    [step, step],
  ]);
}

/** On `battle()`, a NORTH ship is refused at each: its last cell is off the board, is taken, or touches. */
const REFUSED = cellList("(-2,5) (-1,5) (3,-1) (5,1) (0,0) (-1,3)");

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
        expect(cellsOn(new Board(21))).toContain("(1, 3)");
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

  describe("addShip", () => {
    const EDGE_HINT = hint(
      "Check each of the ship's own cells. The position and the rest of the square may lie off the board.",
    );

    it("accepts a ship exactly when all its cells are on the board", EDGE_HINT, () => {
      for (const plan of STANDARD) expectLegalPositions(7, plan, acrossEdges(7));
    });

    it("finds the edges of the largest board", EDGE_HINT, () => {
      expectLegalPositions(20, NORTH, cellList("(17,16) (18,16) (17,17) (-2,16) (17,-1) (40,3) (3,-40)"));
    });

    it("fits a ship of any shape by its own cells", SUBCLASS_HINT, () => {
      for (const plan of [...LOPSIDED, DOT, SCATTERED]) expectLegalPositions(6, plan, acrossEdges(6));
      expectLegalPositions(5, BLOCK, square(-1, 1));
    });

    it(
      "refuses a ship on taken cells",
      hint("The neighbourhood leaves out the ship's own cells, so check those too."),
      () => {
        for (const plan of EVERY_PLAN) expectLegalPositions(8, plan, [[1, 2]], [plan, [1, 2]]);
        expectLegalPositions(8, BLOCK, [[1, 2]], [DOT, [0, 3]]);
        expectLegalPositions(8, NORTH, [[1, 2]], [EAST, [1, 2]]);
      },
    );

    it("refuses a ship that touches another, at a side or a corner, and accepts one a cell further away", () => {
      expectLegalPositions(9, EAST, square(-1, 5), [NORTH, [2, 2]]);
      expectLegalPositions(9, DOT, square(2, 6).map(dotOn), [DOT, dotOn([4, 4])]);
    });

    it(
      "judges contact by the ships' cells, whatever their shapes and however their squares overlap",
      SUBCLASS_HINT,
      () => {
        expectLegalPositions(9, LOPSIDED[0], square(0, 5), [LOPSIDED[3], [2, 1]]);
        expectLegalPositions(7, DOT, cellsOfBoard(7).map(dotOn), [RING, [1, 1]]);
        expectLegalPositions(7, SCATTERED, square(0, 2), [DOT, dotOn([4, 2])]);
      },
    );

    it("does not confuse distant cells, on a large board or across an edge", KEY_HINT, () => {
      for (const cell of cellList("(1,11) (12,0) (0,12) (11,2)")) {
        const others = [
          ...lookalikes(cell, 13),
          [11, 1],
          [1, 12],
          [0, 1],
          [12, 11],
          [12, 12],
          [0, 0],
          [1, 2],
        ] as Cell[];
        expectLegalPositions(13, DOT, others.filter((other) => isWithin(other, 13)).map(dotOn), [
          DOT,
          dotOn(cell),
        ]);
      }
    });

    it("gives the ship the position, whatever position it had", () => {
      for (const ship of [NORTH.build(), placed(NORTH, [1, 0]).ship, placed(NORTH, [40, 40]).ship]) {
        const { board } = boardWith(10, NORTH, [0, 0]);
        const position = at([4, 3]);
        expect(board.addShip(ship, position)).toBe(true);
        expect([textOf(ship.getPosition()), textOf(position)]).toEqual(["(4, 3)", "(4, 3)"]);
      }
    });

    it(
      "a later change to the position object has no effect",
      hint("Keep a copy of a coordinate, or its text. The caller may change the original."),
      () => {
        expectBattleUnchanged(({ sunk, damaged, intact }) => {
          for (const { given } of [sunk, damaged, intact]) disturb(given);
        });
      },
    );

    it("a refused ship is not changed", hint("Call setPosition only after every check has passed."), () => {
      const { board } = battle();
      for (const position of REFUSED) {
        for (const setUp of [NORTH.build, () => placed(NORTH, [-2, 4]).ship]) {
          expectShipUnchanged(setUp, (ship) => expect(board.addShip(ship, at(position))).toBe(false));
        }
      }
    });

    it(
      "a refused ship leaves no trace on the board",
      hint("Check every cell first. Store and count the ship only afterwards."),
      () => {
        expectBattleUnchanged(({ board }) => {
          expect(where(REFUSED, (position) => board.addShip(NORTH.build(), position))).toEqual([]);
        });
      },
    );

    it("a refused ship can be added somewhere else, and blocks nothing", () => {
      const { board } = boardWith(10, EAST, [3, 4]);
      const ship = NORTH.build();
      const tries = cellList("(-2,7) (3,2) (3,4) (3,1)");
      expect(tries.map((position) => board.addShip(ship, at(position)))).toEqual([false, false, false, true]);
      expect(board.addShip(NORTH.build(), at([-2, 6]))).toBe(true);
    });

    it(
      "refuses the same ship again on or beside its own cells",
      hint("A taken cell is taken, whichever ship has it."),
      () => {
        expectBattleUnchanged(({ board, intact }) => {
          const nearby = cellList("(3,3) (4,3) (3,4) (0,4)");
          expect(where(nearby, (position) => board.addShip(intact.ship, position))).toEqual([]);
        });
      },
    );

    it("damaged and sunk ships still take up their room, and other ships still fit", () => {
      const { board, cells } = boardWith(10, NORTH, [0, 0]);
      for (const cell of cells) {
        fire(board, [cell]);
        expect(where(cellList("(0,0) (1,0)"), (position) => board.addShip(NORTH.build(), position))).toEqual(
          [],
        );
        expect(board.addShip(DOT.build(), at(dotOn([2, 0])))).toBe(false);
      }
      expect(board.addShip(NORTH.build(), at([2, 0]))).toBe(true);
    });

    it("takes as many ships as fit, even with the same name and symbol", () => {
      const board = new Board(9);
      const positions = cellsOfBoard(9)
        .filter(([x, y]) => x % 2 === 0 && y % 2 === 0)
        .map(dotOn);
      expect(where(positions, (position) => board.addShip(DOT.build(), position))).toEqual(listed(positions));
    });

    it("ships on one board are not in the way on another", () => {
      const boards = [new Board(10), new Board(10)];
      expect(boards.map((board) => board.addShip(NORTH.build(), at([1, 2])))).toEqual([true, true]);
      new Board(10);
      expect(boards.map((board) => board.addShip(NORTH.build(), at([1, 2])))).toEqual([false, false]);
    });

    it("agrees with the rules throughout random games", () => {
      for (const size of [7, 10, 14]) {
        const [dice, board, model] = [new Dice(size * 104_729), new Board(size), new Model(size)];
        for (let turn = 0; turn < 40; turn++) {
          const { plan, position, cells } = dice.offer(size);
          const isLegal = model.allows(cells);
          // An otherwise legal ship on a seen cell is not graded.
          if (isLegal && cells.some((cell) => model.isSeen(cell))) continue;
          expect(board.addShip(plan.build(), at(position)), `${text(position)} on turn ${turn}`).toBe(
            isLegal,
          );
          if (isLegal) model.ships.push({ symbol: "#", cells });
          if (turn % 2 === 0) continue;
          const target = dice.target(model);
          model.fire(target);
          attempt(() => board.hit(at(target)));
        }
      }
    });
  });

  describe("getShip", () => {
    it("returns the very object that was added, for each of its cells and no others", () => {
      for (const plan of [...STANDARD, ...SUBCLASSES]) {
        const { board, ship, cells } = boardWith(7, plan, [2, 1]);
        expect(where(cellsOfBoard(7), (c) => board.getShip(c) === ship)).toEqual(listed(cells));
      }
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
        fire(board, [cell]);
        expect(where(cellsOfBoard(7), (c) => board.getShip(c) === ship)).toEqual(listed(cells));
      }
    });

    it("tells all the cells of the largest board apart", KEY_HINT, () => {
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
        const isWrong = (cell: Cell) =>
          (board.getShip(at(cell)) ?? undefined) !== ships[model.ships.indexOf(model.shipAt(cell)!)];
        expect(cellsOfBoard(model.size).filter(isWrong)).toEqual([]);
      }
    });
  });
});
