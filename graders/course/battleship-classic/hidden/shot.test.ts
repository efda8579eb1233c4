import { describe, expect, it } from "vitest";
import { errorsFrom } from "../pre/support/output.js";
import { GAMES } from "./games.js";
import {
  accepted,
  answersTo,
  boardWith,
  callText,
  CUTTER,
  EVERY_LENGTH,
  fire,
  fireAll,
  FLEET,
  grid,
  includes,
  NAMESAKES,
  raftsOrFleet,
  squaresOf,
  SQUARES,
  TOUCHING,
  type Placing,
  type Square,
} from "./support.js";

const [STERN, MIDDLE, BOW] = squaresOf(CUTTER);

function expectAnswers(fleet: Placing[], shots: Square[]) {
  const ships = accepted(fleet);
  const [board, answers] = [boardWith(...ships), answersTo(ships, shots)];
  shots.forEach((square, index) =>
    expect(fire(board, square), callText("shot", square)).toBe(answers[index]),
  );
}

describe("Board", () => {
  describe("shot", () => {
    describe("on a valid square", () => {
      it("returns 0 on exactly the squares that have no ship", () => {
        const ships = accepted(FLEET);
        const board = boardWith(...ships);
        const taken = ships.flatMap(squaresOf);
        expect(grid((square) => (fire(board, square) === 0 ? "." : "#"))).toBe(
          grid((square) => (includes(taken, square) ? "#" : ".")),
        );
      });

      it("returns 1 until the last square of a ship is hit, and then 2, for any length", () => {
        for (const ship of accepted(EVERY_LENGTH, { alone: true })) {
          const results = fireAll(boardWith(ship), squaresOf(ship));
          expect(results, callText("addShip", ship)).toEqual([...Array(ship[1] - 1).fill(1), 2]);
        }
      });

      it("sinks a ship whatever the order of the hits, and with misses between them", () => {
        expect(fireAll(boardWith(CUTTER), [BOW, MIDDLE, STERN])).toEqual([1, 1, 2]);
        expect(fireAll(boardWith(CUTTER), [BOW, ["g", 5], STERN, ["f", 3], MIDDLE])).toEqual([1, 0, 1, 0, 2]);
      });

      it("answers a repeated miss with 0", () => {
        expect(fireAll(boardWith(CUTTER), [["c", 8], ["c", 8], BOW, ["c", 8]])).toEqual([0, 0, 1, 0]);
      });

      it("answers a repeated hit on a ship afloat with 1, and does no more damage", () => {
        const results = fireAll(boardWith(CUTTER), [BOW, BOW, BOW, BOW, STERN, BOW, STERN, MIDDLE]);
        expect(results).toEqual([1, 1, 1, 1, 1, 1, 1, 2]);
      });

      it("answers 2 on every square of a ship that is already sunk", () => {
        const board = boardWith(CUTTER);
        fireAll(board, [STERN, MIDDLE, BOW]);
        expect(fireAll(board, [BOW, STERN, MIDDLE, BOW])).toEqual([2, 2, 2, 2]);
      });

      it("follows the same rules once every ship is sunk", () => {
        const board = boardWith(CUTTER);
        expect(fireAll(board, [STERN, MIDDLE, BOW, ["g", 5]])).toEqual([1, 1, 2, 0]);
        board.addShip("Latecomer", 2, "c", 9, false);
        expect(fireAll(board, [["c", 9], BOW, ["d", 9]])).toEqual([1, 2, 2]);
      });

      it("damages only the ship that it hits, when ships touch", () => {
        const [[ahead, aheadEnd], [below, belowEnd]] = TOUCHING.slice(1).map(squaresOf);
        expectAnswers(TOUCHING, [BOW, ahead, below, MIDDLE, aheadEnd, BOW, STERN, below, belowEnd]);
      });

      it("damages only the ship that it hits, when ships share a name", () => {
        expectAnswers(NAMESAKES, [BOW, ...squaresOf(NAMESAKES[1]), STERN, MIDDLE]);
      });

      it("finds every ship on a full board", () => {
        expectAnswers(raftsOrFleet(), SQUARES);
      });

      it("goes on as before when a ship is added between shots", () => {
        const board = boardWith(CUTTER, ["Tug", 2, "b", 6, true]);
        fireAll(board, [BOW, STERN, ["b", 6], ["b", 7]]);
        board.addShip("Latecomer", 2, "d", 8, false);
        expect(fireAll(board, [BOW, ["d", 8], MIDDLE, ["e", 8], ["b", 7]])).toEqual([1, 1, 2, 2, 2]);
      });

      it("reports no error for a valid square, shot before or not", () => {
        const board = boardWith(CUTTER);
        const squares = [STERN, STERN, MIDDLE, BOW, BOW, ...SQUARES, SQUARES[0]];
        expect(
          errorsFrom(() => expect(fireAll(board, squares)).toEqual(expect.arrayContaining([0, 1]))),
        ).toEqual([]);
        expect(errorsFrom(() => boardWith().shot("e", 5))).toEqual([]);
      });

      it("keeps the shots of two boards apart", () => {
        const [first, second, empty] = [boardWith(CUTTER), boardWith(CUTTER), boardWith()];
        expect(fireAll(first, [STERN, MIDDLE])).toEqual([1, 1]);
        expect(fireAll(second, [BOW, MIDDLE, STERN])).toEqual([1, 1, 2]);
        expect([fire(empty, BOW), fire(first, MIDDLE), fire(first, BOW)]).toEqual([0, 1, 2]);
      });

      it("gives the right answer all through a long game", () => {
        for (const { ships, shots } of GAMES) expectAnswers(ships, shots);
      });
    });
  });
});
