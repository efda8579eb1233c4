import { describe, expect, it } from "vitest";
import { errorCalls } from "../pre/errors.js";
import { textOf } from "../pre/helpers.js";
import type { Ship } from "../../src/Ship.js";
import { attempt } from "./support/attempt.js";
import { at, disturb, listed, lookalikes, plus, square, where, without, type Cell } from "./support/cells.js";
import { hint, SUBCLASS_HINT } from "./support/hint.js";
import {
  BLOCK,
  cellsAt,
  damage,
  drawnRows,
  EAST,
  EVERY_PLAN,
  LOPSIDED,
  NORTH,
  placed,
  STANDARD,
  SUBCLASSES,
} from "./support/plans.js";
import { expectShipUnchanged } from "./support/traces.js";

const HERE: Cell = [3, 8];
const POSITIONS: Cell[] = [[0, 0], HERE, [-3, -4], [19, -2]];
const KINDS = [
  ["a standard ship", STANDARD, {}],
  ["a ship of any shape", SUBCLASSES, SUBCLASS_HINT],
] as const;

const SQUARE = square(0, 4).map((cell) => plus(cell, HERE));
const OUTSIDE = without(
  [
    ...square(-5, 9).map((cell) => plus(cell, HERE)),
    ...lookalikes(plus(HERE, [2, 2]), 25),
    [15, 8],
    [-5, 12],
  ],
  SQUARE,
);
const OUTSIDE_HINT = hint(
  "Check both components against the square before you work out an index. A cell outside it can give the index of a cell inside, or no index at all.",
);

function damagedShip(): Ship {
  const { ship, cells } = placed(NORTH, HERE);
  ship.hit(at(cells[0]));
  return ship;
}

describe("Ship", () => {
  describe("hit", () => {
    for (const [kind, plans, options] of KINDS) {
      it(`is true for each intact cell of ${kind}, wherever the ship is`, options, () => {
        for (const plan of plans) {
          for (const position of POSITIONS) {
            const { ship, cells } = placed(plan, position);
            expect(damage(ship, cells)).not.toContain(false);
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
        const { ship } = placed(plan, HERE);
        expect(where(OUTSIDE, (c) => ship.hit(c))).toEqual([]);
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
      expect(cells.map((cell) => [ship.isShotDown(), ship.hit(at(cell))])).toEqual(
        cells.map(() => [false, true]),
      );
    });
  });

  describe("toString", () => {
    const rowsOf = (ship: Ship) => ship.toString().split(/\r?\n/).slice(2, 7);

    it(
      "starts with the name and the orientation in words",
      hint("Orientation[value] gives the name of an enum's value."),
      () => {
        const titles = STANDARD.map((plan) => plan.build("#", "La Niña 10").toString().split(/\r?\n/)[0]);
        expect(titles).toEqual(["NORTH", "EAST", "SOUTH", "WEST"].map((word) => `La Niña 10 (${word})`));
      },
    );

    it(
      "has exact borders, and no newline at the end",
      hint("A border is one space and then dashes, with nothing after them."),
      () => {
        const { ship: sunk, cells } = placed(NORTH, HERE);
        attempt(() => damage(sunk, cells));
        for (const ship of [EAST.build(), sunk]) {
          expect(ship.toString()).toMatch(/^.+\n -----\n(.+\n){5} -----$/);
        }
        expect(sunk.toString().split("\n")[0]).toBe(NORTH.build().toString().split("\n")[0]);
      },
    );

    for (const [kind, plans, options] of KINDS) {
      it(`draws ${kind} that has no position`, options, () => {
        for (const plan of plans) expect(rowsOf(plan.build("K"))).toEqual(drawnRows(plan, "K"));
      });
    }

    it("draws hit cells as HIT_SYMBOL, also once the ship is sunk, wherever it is", () => {
      for (const plan of [...STANDARD, ...LOPSIDED]) {
        const { ship, cells } = placed(plan, HERE, "K");
        for (let hits = 0; hits <= cells.length; hits++) {
          damage(ship, cells.slice(0, hits));
          expect(rowsOf(ship).join("\n")).toBe(drawnRows(plan, "K", hits).join("\n"));
        }
      }
    });

    it(
      "draws any character as the ship's symbol",
      hint(
        "Choose each cell's character from its value. Replacing text afterwards can change the wrong characters.",
      ),
      () => {
        for (const symbol of "01-$|,a") {
          const { ship, cells } = placed(EAST, HERE, symbol);
          ship.hit(at(cells[0]));
          expect(rowsOf(ship)).toEqual(drawnRows(EAST, symbol, 1));
        }
      },
    );

    it("changes nothing", () => {
      for (const setUp of [NORTH.build, damagedShip]) {
        expectShipUnchanged(setUp, (ship) => expect(ship.toString()).toContain("Argo"));
      }
    });
  });

  describe("errors", () => {
    const ANYWHERE = [...SQUARE, ...OUTSIDE.filter((_, index) => index % 9 === 0)];
    const askEverything = (ship: Ship) => {
      const questions = [
        () => [ship.getName(), ship.getSymbol(), ship.getOrientation()],
        () => ship.getShape(),
        () => ship.getPosition(),
        () => square(0, 4).map((cell) => ship.getShapeIndex(at(cell))),
        () => [ship.getAbsolutePositions(), ship.getAbsolutePositions(at([-4, 30]))],
        () => ANYWHERE.map((cell) => ship.isHit(at(cell))),
        () => ship.isShotDown(),
        () => ship.toString(),
      ];
      return questions.map(attempt);
    };

    it("no hit is an error: not a miss, a far cell or a repeat", () => {
      const { ship } = placed(NORTH, HERE);
      expect(errorCalls(() => damage(ship, [...ANYWHERE, ...ANYWHERE]))).toEqual([]);
    });

    it("having no position is never an error", () => {
      const ship = NORTH.build();
      expect(errorCalls(() => [askEverything(ship), attempt(() => damage(ship, SQUARE))])).toEqual([]);
    });

    it("making, placing and asking a ship report no error", () => {
      const { ship: sunk, cells } = placed(NORTH, HERE);
      attempt(() => damage(sunk, cells));
      const calls = errorCalls(() => {
        askEverything(sunk);
        for (const [index, plan] of STANDARD.entries()) {
          const { ship } = placed(plan, HERE);
          ship.setPosition(at(POSITIONS[index]));
          askEverything(ship);
        }
      });
      expect(calls).toEqual([]);
    });
  });
});
