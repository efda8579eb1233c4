import { describe, expect, it } from "vitest";
import { linesLoggedBy, linesOf, printedBy } from "../pre/support/output.js";
import type { Board } from "../../src/Board.js";
import { accepted, attempt, boardWith, fireAll, FLEET, squaresOf, TWINS, type Placing } from "./support.js";

const OPENING = "You have sunk my";

function claimsOf(action: () => unknown): string[] {
  return linesOf(printedBy(action)).filter((line) => line.includes(OPENING));
}

function expectNoClaim(action: () => unknown) {
  expect(claimsOf(action)).toEqual([]);
}

/** Holding the message back counts only if it comes in the end, whatever its exact form. */
function expectSomeClaim(board: Board, ship: Placing) {
  expect(claimsOf(() => fireAll(board, squaresOf(ship).slice(-1)))).not.toEqual([]);
}

function hitAllButLast(board: Board, ship: Placing) {
  fireAll(board, squaresOf(ship).slice(0, -1));
}

function expectLastHitLogs(board: Board, ship: Placing, afloat: Placing[] = []) {
  const lines = linesLoggedBy(() => fireAll(board, squaresOf(ship).slice(-1)));
  expect(lines).toContain(`${OPENING} ${ship[0]}`);
  for (const [name] of afloat) expect(lines).not.toContain(`${OPENING} ${name}`);
}

describe("Board", () => {
  describe("shot", () => {
    describe("the sinking message", () => {
      it("has the name of the ship that sank, exactly as it was given", () => {
        const ships = accepted(FLEET);
        const board = boardWith(...ships);
        for (const ship of ships) hitAllButLast(board, ship);
        ships.forEach((ship, index) => expectLastHitLogs(board, ship, ships.slice(index + 1)));
      });

      it("is logged for every ship, also when ships share a name", () => {
        const twins = accepted(TWINS);
        for (const board of [boardWith(...twins), boardWith(...twins)]) {
          for (const ship of twins) {
            hitAllButLast(board, ship);
            expectLastHitLogs(board, ship);
          }
        }
      });

      it("comes when the ship sinks, and not before", () => {
        const [board, ships] = [boardWith(), accepted(FLEET)];
        expectNoClaim(() => ships.forEach((ship) => board.addShip(...ship)));
        for (const ship of ships) {
          expectNoClaim(() => [
            attempt(() => board.shot("h", 5)),
            attempt(() => board.shot("k", 1)),
            hitAllButLast(board, ship),
          ]);
          expectSomeClaim(board, ship);
        }
      });

      it("waits for the last square, however often the others are hit", () => {
        const ship: Placing = ["Cutter", 3, "f", 7, false];
        const board = boardWith(ship);
        const repeats = [1, 2, 3].flatMap(() => squaresOf(ship).slice(0, -1));
        // If shot itself says too early that the ship is sunk, the tests of its answer charge for that.
        const isSunkEarly = fireAll(boardWith(ship), repeats).includes(2);
        expectNoClaim(() => (isSunkEarly ? hitAllButLast(board, ship) : fireAll(board, repeats)));
        expectSomeClaim(board, ship);
      });
    });
  });
});
