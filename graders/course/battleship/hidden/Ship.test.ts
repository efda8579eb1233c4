import { describe, expect, it } from "vitest";
import { textOf } from "../pre/helpers.js";
import { Ship } from "../../src/Ship.js";
import { at, cellList, contentsOf, disturb, listed, spoil, square, text } from "./support/cells.js";
import { FRESH_HINT, hint, ONCE_HINT, SUBCLASS_HINT } from "./support/hint.js";
import {
  cellsAt,
  damage,
  EAST,
  EVERY_PLAN,
  LOPSIDED,
  KINDS,
  NORTH,
  placed,
  STANDARD,
  SUBCLASSES,
  valuesOf,
} from "./support/plans.js";
import { expectShipUnchanged } from "./support/traces.js";

const POSITIONS = cellList("(0,0) (3,8) (-1,-1) (-6,2) (4,-9) (18,27)");

describe("Ship", () => {
  describe("name, symbol and orientation", () => {
    it("each ship keeps its own name, exactly as given", () => {
      const names = ["Argo", "the Flying DUTCHMAN", " Niña ", "x"];
      expect(names.map((name) => NORTH.build("#", name)).map((ship) => ship.getName())).toEqual(names);
    });

    it("each ship keeps its own symbol, exactly as given", () => {
      const symbols = ["#", "a", "Z", "0", "Ω"];
      expect(symbols.map((symbol) => NORTH.build(symbol)).map((ship) => ship.getSymbol())).toEqual(symbols);
    });

    it("each ship keeps its own orientation, whichever of the four it is", () => {
      const ships = STANDARD.map((plan) => plan.build());
      expect(ships.map((ship) => ship.getOrientation())).toEqual(STANDARD.map((plan) => plan.orientation));
    });
  });

  describe("getShape", () => {
    it("a new ship has the template's constants and its four patterns", () => {
      for (const plan of STANDARD) expect(valuesOf(plan.build())).toEqual(plan.shape);
      expect([Ship.BOUNDING_SQUARE_SIZE, Ship.CRAFT_VALUE, Ship.HIT_VALUE]).toEqual([5, 1, -1]);
    });

    it("shows the shape that a subclass has set", SUBCLASS_HINT, () => {
      for (const plan of SUBCLASSES) expect(valuesOf(plan.build())).toEqual(plan.shape);
    });

    it("a hit changes one value, in the row of the ship's orientation only", () => {
      for (const plan of [...STANDARD, ...LOPSIDED]) {
        const { ship, cells } = placed(plan, [3, 8]);
        const expected = valuesOf(ship);
        for (const [index, [x, y]] of plan.pattern.entries()) {
          ship.hit(at(cells[index]));
          expected[plan.orientation][y * 5 + x] = -1;
          expect(valuesOf(ship).join(" | ")).toBe(expected.join(" | "));
        }
      }
    });

    it(
      "each ship has a shape of its own",
      hint("Ships that get the same array, or the same inner arrays, share their damage."),
      () => {
        for (const plan of STANDARD) {
          const [target, bystander] = [placed(plan, [0, 0]), placed(plan, [0, 0])];
          damage(target.ship, target.cells);
          expect([valuesOf(bystander.ship), valuesOf(plan.build())]).toEqual([plan.shape, plan.shape]);
        }
      },
    );
  });

  describe("position", () => {
    it("getPosition gives the position that was set last, wherever it is", () => {
      const ship = NORTH.build();
      for (const position of POSITIONS) {
        ship.setPosition(at(position));
        expect(textOf(ship.getPosition())).toBe(text(position));
      }
    });

    it("each ship has a position of its own", () => {
      const ships = [placed(NORTH, [3, 8]).ship, EAST.build(), placed(NORTH, [6, 1]).ship, NORTH.build()];
      expect(ships.map((ship) => textOf(ship.getPosition()))).toEqual(["(3, 8)", null, "(6, 1)", null]);
    });

    it(
      "setPosition keeps a copy",
      hint("The caller may change its coordinate afterwards. That must not move the ship."),
      () => {
        const ship = NORTH.build();
        const [first, second] = [at([3, 8]), at([6, 1])];
        ship.setPosition(first);
        ship.setPosition(second);
        expect([textOf(first), textOf(second)]).toEqual(["(3, 8)", "(6, 1)"]);
        disturb(second);
        expect(textOf(ship.getPosition())).toBe("(6, 1)");

        const fresh = NORTH.build();
        fresh.setPosition(first);
        disturb(first);
        expect(textOf(fresh.getPosition())).toBe("(3, 8)");
      },
    );

    it(
      "getPosition returns a copy",
      hint("The caller may change what you return. That must not move the ship."),
      () => {
        const { ship } = placed(NORTH, [3, 8]);
        const earlier = ship.getPosition()!;
        disturb(ship.getPosition()!);
        expect(textOf(ship.getPosition())).toBe("(3, 8)");
        ship.setPosition(at([6, 1]));
        expect(textOf(earlier)).toBe("(3, 8)");
      },
    );
  });

  describe("getShapeIndex", () => {
    const indices = (ship: Ship) => square(0, 4).map((cell) => ship.getShapeIndex(at(cell)) + 0);
    const inOrder = square(0, 4).map((_, index) => index);

    it("numbers the cells of the square row after row, in every orientation", () => {
      for (const plan of STANDARD) expect(indices(plan.build())).toEqual(inOrder);
    });

    it(
      "does not depend on where the ship is",
      hint("The argument already counts from the corner of the square."),
      () => {
        expect(indices(placed(EAST, [3, 8]).ship)).toEqual(inOrder);
      },
    );

    it("changes neither the ship nor its argument", () => {
      const c = at([2, 1]);
      expectShipUnchanged(
        () => placed(NORTH, [3, 8]).ship,
        (ship) => ship.getShapeIndex(c),
      );
      expect(textOf(c)).toBe("(2, 1)");
    });
  });

  describe("getAbsolutePositions", () => {
    for (const [kind, plans, options] of KINDS) {
      it(`gives the cells of ${kind} at any position, on a board or off it`, options, () => {
        for (const plan of plans) {
          const ship = plan.build();
          const answers = POSITIONS.map((position) => contentsOf(ship.getAbsolutePositions(at(position))));
          expect(answers).toEqual(POSITIONS.map((position) => listed(cellsAt(plan, position))));
        }
      });

      it(`with no argument, gives the cells of ${kind} at its current position`, options, () => {
        for (const plan of plans) {
          const ship = plan.build();
          const answers = POSITIONS.map((position) => {
            ship.setPosition(at(position));
            return contentsOf(ship.getAbsolutePositions());
          });
          expect(answers).toEqual(POSITIONS.map((position) => listed(cellsAt(plan, position))));
        }
      });
    }

    it("with no argument, is an empty set for a ship without a position", () => {
      for (const plan of STANDARD) expect(plan.build().getAbsolutePositions().size).toBe(0);
      expect(placed(NORTH, [0, 0]).ship.getAbsolutePositions().size).toBeGreaterThan(0);
    });

    it("prefers the given position to the ship's own", () => {
      const { ship } = placed(NORTH, [5, 2]);
      for (const position of POSITIONS) {
        expect(contentsOf(ship.getAbsolutePositions(at(position)))).toEqual(listed(cellsAt(NORTH, position)));
      }
    });

    it(
      "includes cells that are hit",
      hint("A hit cell holds HIT_VALUE, and is still part of the ship."),
      () => {
        const { ship, cells } = placed(EAST, [3, 8]);
        for (const cell of cells) {
          ship.hit(at(cell));
          expect(contentsOf(ship.getAbsolutePositions())).toEqual(listed(cells));
          expect(contentsOf(ship.getAbsolutePositions(at([6, 1])))).toEqual(listed(cellsAt(EAST, [6, 1])));
        }
      },
    );

    it("returns a set that holds each cell once", ONCE_HINT, () => {
      for (const plan of EVERY_PLAN) {
        const { ship } = placed(plan, [3, 8]);
        for (const cells of [ship.getAbsolutePositions(), ship.getAbsolutePositions(at([6, 1]))]) {
          expect(cells.size).toBe(Math.max(1, contentsOf(cells).length));
        }
      }
    });

    it(
      "does not move or change the ship, or its argument",
      hint("It only answers a question, so it must not call setPosition."),
      () => {
        const position = at([6, 1]);
        for (const setUp of [() => NORTH.build(), () => placed(NORTH, [3, 8]).ship]) {
          expectShipUnchanged(setUp, (ship) => [
            ship.getAbsolutePositions(),
            ship.getAbsolutePositions(position),
          ]);
        }
        expect(textOf(position)).toBe("(6, 1)");
      },
    );

    it("shares nothing with its result", FRESH_HINT, () => {
      for (const plan of [NORTH, LOPSIDED[0]]) {
        const { ship } = placed(plan, [0, 0]);
        const position = at([6, 1]);
        const first = ship.getAbsolutePositions();
        const before = contentsOf(first);
        spoil(ship.getAbsolutePositions(position));
        expect([contentsOf(first), textOf(position)]).toEqual([before, "(6, 1)"]);
        spoil(first);
        expect(contentsOf(ship.getAbsolutePositions())).toEqual(before);
      }
    });
  });
});
