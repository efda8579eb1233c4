import { describe, expect, it } from "vitest";
import { linesLoggedBy, linesOf, printedBy } from "../pre/support/output.js";
import type { Board } from "../../src/Board.js";
import { attempt, boardWith, fireAll, FLEET, squaresOf, type Placing } from "./support.js";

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
        const board = boardWith(...FLEET);
        for (const ship of FLEET) hitAllButLast(board, ship);
        FLEET.forEach((ship, index) => expectLastHitLogs(board, ship, FLEET.slice(index + 1)));
      });

      it("is logged for every ship, also when ships share a name", () => {
        const twins = ["a", "b", "c"].map((row): Placing => ["Twin", 2, row, 5, true]);
        for (const board of [boardWith(...twins), boardWith(...twins)]) {
          for (const ship of twins) {
            hitAllButLast(board, ship);
            expectLastHitLogs(board, ship);
          }
        }
      });

      it("comes when the ship sinks, and not before", () => {
        const board = boardWith();
        expectNoClaim(() => FLEET.forEach((ship) => board.addShip(...ship)));
        for (const ship of FLEET) {
          expectNoClaim(() => [
            board.shot("h", 5),
            attempt(() => board.shot("k", 1)),
            hitAllButLast(board, ship),
          ]);
          expectSomeClaim(board, ship);
        }
      });

      it("waits for the last square, however often the others are hit", () => {
        const ship: Placing = ["Cutter", 3, "f", 7, false];
        const board = boardWith(ship);
        expectNoClaim(() => [1, 2, 3].forEach(() => hitAllButLast(board, ship)));
        expectSomeClaim(board, ship);
      });
    });
  });
});
