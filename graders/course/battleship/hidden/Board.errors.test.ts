import { describe, expect, it } from "vitest";
import { errorCalls, reportsError } from "../pre/errors.js";
import { Board } from "../../src/Board.js";
import { attempt } from "./support/attempt.js";
import { battle, BATTLE_SIZE, boardWith, cellsOfBoard, launch, offBoard, shell } from "./support/boards.js";
import { at, cellList, listed, square, where } from "./support/cells.js";
import { hint } from "./support/hint.js";
import { REFUSALS } from "./support/placing.js";
import { BLOCK, DOT, NORTH, placed } from "./support/plans.js";

const QUIET_HINT = hint(
  "Only the constructor, addShip and hit report errors, and only when they refuse something. Look at the methods that they call, too.",
);

/** Silence counts only from a board that answers: one that does nothing is silent too. */
function expectQuiet(action: () => unknown): void {
  const signsOf = (board: Board) => [attempt(() => board.getSize()), attempt(() => board.toString())];
  expect(signsOf(new Board(7)), "the size must show").not.toEqual(signsOf(new Board(8)));
  expect(errorCalls(action)).toEqual([]);
}

/** An addShip that takes every ship has nothing to report. That earns no points. */
function expectSomeRefusal(): void {
  const answers = Object.values(REFUSALS)
    .flat()
    .map(([plan, position]) =>
      attempt(() => boardWith(10, NORTH, [0, 0]).board.addShip(plan.build(), at(position))),
    );
  expect(answers, "addShip must refuse some ship").toContain(false);
}

describe("Board", () => {
  describe("errors", () => {
    it("the constructor reports a size that it refuses, and no other", () => {
      const refused = [4, 21, 0, -1, -10, 100];
      expect(refused.filter((size) => !reportsError(() => new Board(size)))).toEqual([]);
      expect(errorCalls(() => [5, 6, 12, 19, 20].map((size) => new Board(size)))).toEqual([]);
    });

    for (const [reason, tries] of Object.entries(REFUSALS)) {
      it(`addShip reports a ship that ${reason}`, () => {
        const unreported = tries.filter(([plan, position]) => {
          const { board } = boardWith(10, NORTH, [0, 0]);
          const ship = plan.build();
          let isAccepted = false;
          const isReported = reportsError(() => (isAccepted = board.addShip(ship, at(position)) === true));
          // A ship that is wrongly accepted is left to the tests of addShip.
          return !isReported && !isAccepted;
        });
        expectSomeRefusal();
        expect(unreported.map(([, position]) => position)).toEqual([]);
      });
    }

    it("addShip reports each refusal, also of a ship that is already on the board", () => {
      const { board, ship } = boardWith(10, NORTH, [0, 0]);
      const tries = cellList("(0,0) (1,0) (0,1)");
      for (let round = 0; round < 2; round++) {
        expect(where(tries, (position) => reportsError(() => board.addShip(ship, position)))).toEqual(
          listed(tries),
        );
      }
    });

    it("addShip is quiet about a ship that fits, even along an edge", QUIET_HINT, () => {
      const [board, small] = [new Board(7), new Board(5)];
      const corners = cellList("(-2,-1) (4,-1) (-2,3) (4,3) (0,0)");
      expectQuiet(() => corners.map((position) => launch(board, NORTH, position)));
      expectQuiet(() => launch(small, BLOCK, [0, 0]));
    });

    it("hit reports every shot off the board, repeated or not", () => {
      const board = new Board(5);
      const outside = cellList("(-1,2) (5,2) (2,-1) (2,5) (-1,-1) (5,5) (300,1) (1,-300)");
      for (let round = 0; round < 2; round++) {
        expect(where(outside, (c) => reportsError(() => board.hit(c)))).toEqual(listed(outside));
      }
    });

    it("hit is quiet about every shot on the board: a miss, a hit, a sinking or a repeat", QUIET_HINT, () => {
      const { board } = boardWith(6, NORTH, [-2, -1]);
      launch(board, DOT, [2, 4]);
      // A hit that is not written must not count as quiet, so this shot may not throw.
      expectQuiet(() => board.hit(at([0, 0])));
      const twice = cellsOfBoard(6).flatMap((cell) => [cell, cell]);
      expectQuiet(() => shell(board, [...twice, ...cellsOfBoard(6)]));
    });

    it("checkCoordinate, getShip and isSeen are quiet, off the board too", QUIET_HINT, () => {
      const { board } = battle();
      const cells = [...square(0, BATTLE_SIZE - 1), ...offBoard(BATTLE_SIZE, [2, 2])].map(at);
      const methods = ["checkCoordinate", "getShip", "isSeen"] as const;
      expectQuiet(() => methods.map((method) => attempt(() => cells.map((c) => board[method](c)))));
    });

    it(
      "the other queries are quiet, also about a ship that does not fit or has no position",
      QUIET_HINT,
      () => {
        const { board, sunk } = battle();
        const [loose, outside] = [NORTH.build(), placed(NORTH, [-3, 6]).ship];
        const questions = [board, new Board(5)].flatMap((each) => [
          ...[loose, outside, sunk.ship].map((ship) => () => each.getNeighborhood(ship)),
          ...square(-2, 0).map((position) => () => each.getNeighborhood(loose, at(position))),
          () => [each.show(true), each.show(false)],
          () => each.getSize(),
          () => each.areAllCraftsDestroyed(),
          () => each.toString(),
        ]);
        expectQuiet(() => questions.map(attempt));
      },
    );
  });
});
