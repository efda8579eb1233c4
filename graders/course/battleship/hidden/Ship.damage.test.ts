import { describe, expect, it } from "vitest";
import { textOf } from "../pre/helpers.js";
import { attempt } from "./support/attempt.js";
import { at, disturb, listed, plus, square, where, without } from "./support/cells.js";
import { hint } from "./support/hint.js";
import { damagedShip, HERE, OUTSIDE, POSITIONS, SQUARE } from "./support/lone-ship.js";
import { BLOCK, cellsAt, damage, EAST, EVERY_PLAN, KINDS, NORTH, placed } from "./support/plans.js";
import { expectShipUnchanged } from "./support/traces.js";

const OUTSIDE_HINT = hint(
  "Check both components against the square before you work out an index. A cell outside it can give the index of a cell inside, or no index at all.",
);

describe("Ship", () => {
  describe("hit", () => {
    for (const [kind, plans, options] of KINDS) {
      it(`is true for each intact cell of ${kind}, wherever the ship is`, options, () => {
        for (const plan of plans) {
          for (const position of POSITIONS) {
            const { ship, cells } = placed(plan, position);
            expect(damage(ship, [...cells, plus(position, [40, 40])])).toEqual([
              ...cells.map(() => true),
              false,
            ]);
          }
        }
      });

      it(`inside the square of ${kind}, is false for the empty cells`, options, () => {
        for (const plan of plans) {
          const { ship, cells } = placed(plan, HERE);
          expect(where(SQUARE, (c) => ship.hit(c))).toEqual(listed(cells));
        }
      });
    }

    it("is false for a cell that is already hit, afloat or sunk", () => {
      const { ship, cells } = placed(EAST, HERE);
      for (const cell of cells) expect(damage(ship, [cell, cell, cell])).toEqual([true, false, false]);
      expect(damage(ship, cells)).toEqual([false, false, false]);
    });

    it("is false for every cell outside the square, however far away", OUTSIDE_HINT, () => {
      for (const plan of [NORTH, EAST, BLOCK]) {
        const { ship, cells } = placed(plan, HERE);
        expect(where([...OUTSIDE, cells[0]], (c) => ship.hit(c))).toEqual(listed([cells[0]]));
      }
    });

    it("is false for a ship without a position, and does no damage", () => {
      expectShipUnchanged(NORTH.build, (ship) =>
        expect(where(square(-1, 5), (c) => ship.hit(c))).toEqual([]),
      );
    });

    it("a miss or a repeated hit changes nothing", () => {
      const [first, ...intact] = cellsAt(NORTH, HERE);
      expectShipUnchanged(damagedShip, (ship) =>
        damage(ship, without([...SQUARE, ...OUTSIDE], [first, ...intact])),
      );
      expectShipUnchanged(damagedShip, (ship) => damage(ship, [first]));
    });

    it("changes neither its argument nor the position", () => {
      const { ship, cells } = placed(NORTH, HERE);
      const position = attempt(() => textOf(ship.getPosition()));
      const shots = [at(cells[0]), at([4, 9])];
      for (const shot of shots) ship.hit(shot);
      expect(shots.map(textOf)).toEqual(["(5, 9)", "(4, 9)"]);
      expect(attempt(() => textOf(ship.getPosition()))).toBe(position);
    });

    it(
      "aims at where the ship is now",
      hint("Work from the current position and the shape. Damage moves with the ship."),
      () => {
        const { ship, cells } = placed(NORTH, HERE);
        ship.hit(at(cells[0]));
        ship.setPosition(at([4, 8]));
        expect(damage(ship, [...cells, ...cellsAt(NORTH, [4, 8])])).toEqual([
          false,
          false,
          false,
          false,
          true,
          true,
        ]);
      },
    );
  });

  describe("isHit", () => {
    for (const [kind, plans, options] of KINDS) {
      it(`inside the square of ${kind}, is true for the hit cells only`, options, () => {
        for (const [index, plan] of plans.entries()) {
          const position = POSITIONS[index % POSITIONS.length];
          const { ship, cells } = placed(plan, position);
          const inside = square(0, 4).map((cell) => plus(cell, position));
          for (const hits of [[], cells.slice(-1), cells]) {
            damage(ship, hits);
            expect(where(inside, (c) => ship.isHit(c))).toEqual(listed(hits));
          }
        }
      });
    }

    it("is false for every cell outside the square, however far away", OUTSIDE_HINT, () => {
      for (const plan of [NORTH, EAST, BLOCK]) {
        const { ship, cells } = placed(plan, HERE);
        damage(ship, cells);
        expect(where([...OUTSIDE, cells[0]], (c) => ship.isHit(c))).toEqual(listed([cells[0]]));
      }
    });

    it("is false for a ship without a position", () => {
      const ship = NORTH.build();
      expect(where(square(-1, 5), (c) => ship.isHit(c))).toEqual([]);
      ship.setPosition(at([0, 0]));
      ship.hit(at([2, 2]));
      expect(ship.isHit(at([2, 2]))).toBe(true);
    });

    it(
      "follows the ship, and not the coordinate that hit it",
      hint("Keep the damage in shape, and nowhere else."),
      () => {
        const { ship, cells } = placed(NORTH, HERE);
        const shot = at(cells[0]);
        ship.hit(shot);
        disturb(shot);
        expect(where(SQUARE, (c) => ship.isHit(c))).toEqual(listed([cells[0]]));
        ship.setPosition(at(plus(HERE, [1, 0])));
        expect(where(SQUARE, (c) => ship.isHit(c))).toEqual(listed([plus(cells[0], [1, 0])]));
      },
    );

    it("changes neither the ship nor its argument", () => {
      const questions = SQUARE.map(at);
      expectShipUnchanged(damagedShip, (ship) => questions.map((c) => ship.isHit(c)));
      expect(questions.map(textOf)).toEqual(SQUARE.map(at).map(textOf));
    });
  });

  describe("isShotDown", () => {
    it("is false for a new ship, with or without a position", () => {
      const ships = EVERY_PLAN.flatMap((plan) => [plan.build(), placed(plan, HERE).ship]);
      expect(ships.map((ship) => ship.isShotDown())).toEqual(ships.map(() => false));
      const { ship, cells } = placed(NORTH, HERE);
      damage(ship, cells);
      expect(ship.isShotDown()).toBe(true);
    });

    for (const [kind, plans, options] of KINDS) {
      it(`becomes true with the last cell of ${kind}, in any order of hits`, options, () => {
        for (const plan of plans) {
          const cells = cellsAt(plan, HERE);
          for (const order of [cells, cells.toReversed(), [...cells.slice(2), ...cells.slice(0, 2)]]) {
            const { ship } = placed(plan, HERE);
            const answers = order.map((cell) => [ship.hit(at(cell)), ship.isShotDown()][1]);
            expect(answers).toEqual(order.map((_, index) => index === order.length - 1));
          }
        }
      });
    }

    it(
      "misses and repeated hits neither sink a ship nor raise it",
      hint("Look at the cells. Do not count the calls to hit."),
      () => {
        const { ship, cells } = placed(EAST, HERE);
        const allButOne = without(SQUARE, [cells[1]]);
        for (const cell of [...allButOne, ...allButOne]) {
          ship.hit(at(cell));
          expect(ship.isShotDown()).toBe(false);
        }
        damage(ship, [...SQUARE, ...cells]);
        expect([ship.isShotDown(), ship.isShotDown()]).toEqual([true, true]);
      },
    );

    it("is about this ship alone, and changes nothing", () => {
      const [sunk, bystander] = [placed(NORTH, HERE), placed(NORTH, HERE)];
      damage(sunk.ship, sunk.cells);
      expect([sunk.ship.isShotDown(), bystander.ship.isShotDown()]).toEqual([true, false]);
      const { ship, cells } = bystander;
      const answers = cells.map((cell) => [ship.isShotDown(), ship.hit(at(cell))][0]);
      expect([...answers, ship.isShotDown()]).toEqual([...cells.map(() => false), true]);
      expectShipUnchanged(damagedShip, (damaged) => damaged.isShotDown());
    });
  });
});
