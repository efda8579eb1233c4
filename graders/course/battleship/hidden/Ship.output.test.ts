import { describe, expect, it } from "vitest";
import { errorCalls } from "../pre/errors.js";
import type { Ship } from "../../src/Ship.js";
import { attempt } from "./support/attempt.js";
import { at, square } from "./support/cells.js";
import { hint } from "./support/hint.js";
import { damagedShip, HERE, OUTSIDE, POSITIONS, SQUARE } from "./support/lone-ship.js";
import { damage, drawnRows, EAST, LOPSIDED, KINDS, NORTH, placed, STANDARD } from "./support/plans.js";
import { expectShipsToRespond, expectShipUnchanged } from "./support/traces.js";

function expectQuiet(action: () => unknown): void {
  expectShipsToRespond();
  expect(errorCalls(action)).toEqual([]);
}

describe("Ship", () => {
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
      expectQuiet(() => damage(ship, [...ANYWHERE, ...ANYWHERE]));
    });

    it("having no position is never an error", () => {
      const ship = NORTH.build();
      expectQuiet(() => [askEverything(ship), attempt(() => damage(ship, SQUARE))]);
    });

    it("making, placing and asking a ship report no error", () => {
      const { ship: sunk, cells } = placed(NORTH, HERE);
      attempt(() => damage(sunk, cells));
      expectQuiet(() => {
        askEverything(sunk);
        for (const [index, plan] of STANDARD.entries()) {
          const { ship } = placed(plan, HERE);
          ship.setPosition(at(POSITIONS[index]));
          askEverything(ship);
        }
      });
    });
  });
});
