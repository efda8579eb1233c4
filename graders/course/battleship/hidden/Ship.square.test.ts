import { describe, expect, it } from "vitest";
import { errorCalls } from "../pre/errors.js";
import { attempt } from "./support/attempt.js";
import { at, contentsOf, listed, plus, square, where, type Cell } from "./support/cells.js";
import { damage, drawnRows, placed, SEVEN } from "./support/plans.js";
import { expectShipsToRespond } from "./support/traces.js";

const HERE: Cell = [4, -2];
const IN_AND_AROUND = square(-3, 9).map((cell) => plus(cell, HERE));

// The rubric runs this suite with other initial values in BOUNDING_SQUARE_SIZE and shape.
describe("Ship", () => {
  describe("another square", () => {
    it("getShapeIndex follows the size of the square", () => {
      const ship = SEVEN[0].build();
      const cells = square(0, 6);
      expect(cells.map((cell) => ship.getShapeIndex(at(cell)) + 0)).toEqual(cells.map((_, index) => index));
    });

    it("getAbsolutePositions covers the whole square", () => {
      for (const plan of SEVEN) {
        const { ship, cells } = placed(plan, HERE);
        expect(contentsOf(ship.getAbsolutePositions())).toEqual(listed(cells));
        expect(contentsOf(plan.build().getAbsolutePositions(at(HERE)))).toEqual(listed(cells));
      }
    });

    it("hit reaches the whole square, and no further", () => {
      for (const plan of SEVEN) {
        const { ship, cells } = placed(plan, HERE);
        expect(where(IN_AND_AROUND, (c) => ship.hit(c))).toEqual(listed(cells));
      }
    });

    it("isHit and getShape cover the whole square", () => {
      for (const plan of SEVEN) {
        const { ship, cells } = placed(plan, HERE);
        damage(ship, cells.slice(1));
        expect(where(IN_AND_AROUND, (c) => ship.isHit(c))).toEqual(listed(cells.slice(1)));
        const row = Array.from(ship.getShape()[plan.orientation], (value) => Math.abs(value));
        expect(row).toEqual(plan.shape[plan.orientation]);
      }
    });

    it("isShotDown waits for every cell of the square", () => {
      for (const plan of SEVEN) {
        const { ship, cells } = placed(plan, HERE);
        const answers = cells.map((cell) => [ship.isShotDown(), ship.hit(at(cell))][0]);
        expect([...answers, ship.isShotDown()]).toEqual([...cells.map(() => false), true]);
      }
    });

    it("toString draws the whole square, with a dash for each column", () => {
      for (const plan of SEVEN) {
        const { ship, cells } = placed(plan, HERE, "K");
        const drawing = () =>
          ship
            .toString()
            .trimEnd()
            .split(/ *\r?\n/)
            .slice(1);
        expect(drawing()).toEqual([" -------", ...drawnRows(plan, "K"), " -------"]);
        damage(ship, cells.slice(0, -1));
        expect(drawing().slice(1, -1)).toEqual(drawnRows(plan, "K", cells.length - 1));
      }
    });

    it("no cell of the square is taken for an error", () => {
      const { ship, cells } = placed(SEVEN[0], HERE);
      const calls = [
        () => square(0, 6).map((cell) => ship.getShapeIndex(at(cell))),
        () => ship.getAbsolutePositions(),
        () => cells.map((cell) => [ship.hit(at(cell)), ship.isHit(at(cell))]),
        () => ship.toString(),
      ];
      expectShipsToRespond();
      expect(errorCalls(() => calls.map(attempt))).toEqual([]);
    });
  });
});
