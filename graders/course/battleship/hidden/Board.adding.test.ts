import { describe, expect, it } from "vitest";
import { textOf } from "../pre/helpers.js";
import { Board } from "../../src/Board.js";
import { attempt } from "./support/attempt.js";
import {
  battle,
  boardWith,
  cellsOfBoard,
  dotOn,
  expectBattleUnchanged,
  refusesLargestSize,
  shell,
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
import { Dice } from "./support/games.js";
import { hint, KEY_HINT, SAME_POSITION_HINT, SUBCLASS_HINT } from "./support/hint.js";
import { Model } from "./support/model.js";
import {
  BLOCK,
  cellsAt,
  DOT,
  EAST,
  EVERY_PLAN,
  FAR_DOT,
  LOPSIDED,
  NORTH,
  placed,
  RING,
  SCATTERED,
  STANDARD,
} from "./support/plans.js";
import { expectEdgesFound, expectLegalPositions, REFUSALS } from "./support/placing.js";
import { expectShipUnchanged } from "./support/traces.js";

/** On `battle()`, a NORTH ship is refused at each. At most of them, some of its cells are fine. */
const REFUSED = cellList("(-2,5) (-1,5) (3,-1) (5,1) (0,0) (-1,3)");

describe("Board", () => {
  describe("addShip", () => {
    const EDGE_HINT = hint(
      "Check each of the ship's own cells. The position and the rest of the square may lie off the board.",
    );

    it("accepts a ship exactly when all its cells are on the board", EDGE_HINT, () => {
      for (const plan of STANDARD) expectEdgesFound(7, plan);
    });

    it("finds the edges of the largest board", EDGE_HINT, () => {
      if (refusesLargestSize()) return;
      expectEdgesFound(20, NORTH);
      expectLegalPositions(20, EAST, cellList("(40,3) (3,-40) (-25,-25) (20,20)"));
    });

    it("fits a ship of any shape by its own cells", SUBCLASS_HINT, () => {
      for (const plan of [...LOPSIDED, DOT, SCATTERED]) expectEdgesFound(6, plan);
      expectLegalPositions(5, BLOCK, square(-1, 1));
    });

    it(
      "refuses a ship on taken cells",
      hint("The neighbourhood leaves out the ship's own cells, so check those too."),
      () => {
        for (const plan of EVERY_PLAN)
          expectLegalPositions(12, plan, cellList("(1,2) (7,7)"), [plan, [1, 2]]);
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
        expectLegalPositions(9, LOPSIDED[1], square(-2, 3), [LOPSIDED[0], [2, 2]]);
        expectLegalPositions(7, DOT, square(1, 3).map(dotOn), [RING, [0, 0]]);
        expectLegalPositions(7, RING, square(0, 1), [DOT, dotOn([3, 3])]);
        expectLegalPositions(7, SCATTERED, square(0, 2), [DOT, dotOn([4, 2])]);
      },
    );

    it("two ships with the same position both take up their room", SAME_POSITION_HINT, () => {
      const { board } = boardWith(9, DOT, [2, 2]);
      expect(board.addShip(FAR_DOT.build(), at([2, 2]))).toBe(true);
      const taken = [DOT, FAR_DOT].flatMap((plan) => cellsAt(plan, [2, 2])).map(dotOn);
      expect(where(taken, (position) => board.addShip(DOT.build(), position))).toEqual([]);
    });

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
      hint(
        "The caller may change its coordinate afterwards, so both Board and Ship.setPosition must keep a copy.",
      ),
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
        shell(board, [cell]);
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
      expect(board.addShip(DOT.build(), at(dotOn([3, 3])))).toBe(false);
    });

    it("ships on one board are not in the way on another", () => {
      const boards = [new Board(10), new Board(10)];
      expect(boards.map((board) => board.addShip(NORTH.build(), at([1, 2])))).toEqual([true, true]);
      new Board(10);
      expect(boards.map((board) => board.addShip(NORTH.build(), at([1, 2])))).toEqual([false, false]);
    });

    it("agrees with the rules throughout random games", () => {
      for (const [plan, position] of Object.values(REFUSALS).flat())
        expectLegalPositions(10, plan, [position], [NORTH, [0, 0]]);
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
          if (isLegal) model.add(cells);
          if (turn % 2 === 0) continue;
          const target = dice.target(model);
          model.fire(target);
          attempt(() => board.hit(at(target)));
        }
      }
    });
  });
});
