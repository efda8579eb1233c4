import { describe, expect, it } from "vitest";
import { errorCalls } from "./errors.js";
import { textOf, textsOf } from "./helpers.js";
import { Coordinate } from "../../src/Coordinate.js";
import { Orientation } from "../../src/Orientation.js";
import { Ship } from "../../src/Ship.js";

/** A NORTH ship at (0, 0). It fills (2, 1), (2, 2) and (2, 3). */
function northShipAtOrigin(): Ship {
  const ship = new Ship(Orientation.NORTH, "#", "Kontiki");
  ship.setPosition(new Coordinate(0, 0));
  return ship;
}

describe("Ship", () => {
  describe("name, symbol and orientation", () => {
    it("a new ship remembers all three", () => {
      const ship = new Ship(Orientation.EAST, "#", "Kontiki");
      expect(ship.getName()).toBe("Kontiki");
      expect(ship.getSymbol()).toBe("#");
      expect(ship.getOrientation()).toBe(Orientation.EAST);
    });
  });

  describe("getShape", () => {
    it("shows a hit as HIT_VALUE", () => {
      const ship = northShipAtOrigin();
      ship.hit(new Coordinate(2, 2));
      expect(ship.getShape()[Orientation.NORTH][12]).toBe(Ship.HIT_VALUE);
    });
  });

  describe("position", () => {
    it("is null until it is set", () => {
      const ship = new Ship(Orientation.NORTH, "#", "Kontiki");
      expect(ship.getPosition()).toBe(null);
      ship.setPosition(new Coordinate(4, 1));
      expect(textOf(ship.getPosition())).toBe("(4, 1)");
    });
  });

  describe("getShapeIndex", () => {
    it("(3, 2) has index 13", () => {
      const ship = new Ship(Orientation.NORTH, "#", "Kontiki");
      expect(ship.getShapeIndex(new Coordinate(3, 2))).toBe(13);
    });
  });

  describe("getAbsolutePositions", () => {
    it("an EAST ship at (4, 1) would fill three cells of row 3", () => {
      const ship = new Ship(Orientation.EAST, "#", "Kontiki");
      const cells = ship.getAbsolutePositions(new Coordinate(4, 1));
      expect(textsOf(cells)).toEqual(["(5, 3)", "(6, 3)", "(7, 3)"]);
    });

    it("a NORTH ship placed at (0, 0) fills three cells of column 2", () => {
      const ship = northShipAtOrigin();
      expect(textsOf(ship.getAbsolutePositions())).toEqual(["(2, 1)", "(2, 2)", "(2, 3)"]);
    });
  });

  describe("hit", () => {
    it("a cell can be hit once", () => {
      const ship = northShipAtOrigin();
      expect(ship.hit(new Coordinate(2, 1))).toBe(true);
      expect(ship.hit(new Coordinate(2, 1))).toBe(false);
    });

    it("(7, 0) is outside the square of a ship at (0, 0), so it is a miss", () => {
      const ship = northShipAtOrigin();
      expect(ship.hit(new Coordinate(7, 0))).toBe(false);
      expect(ship.hit(new Coordinate(2, 1))).toBe(true);
    });
  });

  describe("isHit", () => {
    it("tells a hit cell from an intact one", () => {
      const ship = northShipAtOrigin();
      ship.hit(new Coordinate(2, 1));
      expect(ship.isHit(new Coordinate(2, 1))).toBe(true);
      expect(ship.isHit(new Coordinate(2, 2))).toBe(false);
    });
  });

  describe("isShotDown", () => {
    it("the third hit sinks a ship of three cells", () => {
      const ship = northShipAtOrigin();
      ship.hit(new Coordinate(2, 1));
      ship.hit(new Coordinate(2, 2));
      expect(ship.isShotDown()).toBe(false);
      ship.hit(new Coordinate(2, 3));
      expect(ship.isShotDown()).toBe(true);
    });
  });

  describe("toString", () => {
    it("draws a ship that is hit in the middle", () => {
      const ship = northShipAtOrigin();
      ship.hit(new Coordinate(2, 2));
      const square = "|     |\n|  #  |\n|  •  |\n|  #  |\n|     |";
      expect(ship.toString()).toBe(`Kontiki (NORTH)\n -----\n${square}\n -----`);
    });
  });

  describe("errors", () => {
    it("after a hit, a miss at (0, 0) is no error", () => {
      const ship = northShipAtOrigin();
      expect(ship.hit(new Coordinate(2, 1))).toBe(true);
      const calls = errorCalls(() => expect(ship.hit(new Coordinate(0, 0))).toBe(false));
      expect(calls, "console.error should not be called").toEqual([]);
    });
  });
});
