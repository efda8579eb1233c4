import { describe, expect, it } from "vitest";
import { Coordinate } from "../../src/Coordinate.js";
import { Orientation } from "../../src/Orientation.js";
import { Ship } from "../../src/Ship.js";

/** A NORTH ship placed at (0, 0), so that it fills (2, 1), (2, 2) and (2, 3). @given */
function placedShip(): Ship {
  const ship = new Ship(Orientation.NORTH, "#", "Kontiki");
  ship.setPosition(new Coordinate(0, 0));
  return ship;
}

/** The cells of a set as sorted text, such as ["(0, 1)", "(2, 3)"], ready for toEqual. @given */
function textsOf(cells: Set<Coordinate>): string[] {
  return Array.from(cells, String).sort();
}

describe("Ship", () => {
  // Make a new ship and do not place it. Check that getPosition() is null.
  it("has no position at first", () => {
    const ship = new Ship(Orientation.NORTH, "#", "Kontiki");
    expect(ship.getPosition()).toBeNull();
  });

  // Keep the coordinate (4, 1) in a variable, and pass it to setPosition.
  // Set that variable's x to 9, and check that getPosition() is still (4, 1).
  // Then set x to 9 on what getPosition() returns, and check that a new call still gives (4, 1).
  it("shares its position with nobody", () => {
    const ship = new Ship(Orientation.NORTH, "#", "Kontiki");
    const position = new Coordinate(4, 1);
    ship.setPosition(position);

    position.set(0, 9);
    expect(ship.getPosition()?.toString()).toBe("(4, 1)");

    ship.getPosition()?.set(0, 9);
    expect(ship.getPosition()?.toString()).toBe("(4, 1)");
  });

  // Check that getShapeIndex gives 13 for (3, 2) and 24 for (4, 4).
  it("numbers the cells of its square row after row", () => {
    const ship = placedShip();
    expect(ship.getShapeIndex(new Coordinate(3, 2))).toBe(13);
    expect(ship.getShapeIndex(new Coordinate(4, 4))).toBe(24);
  });

  // Use placedShip(). Check that getAbsolutePositions() is exactly (2, 1), (2, 2) and (2, 3).
  // Check that with the argument (4, 1) it is exactly (6, 2), (6, 3) and (6, 4).
  it("fills three cells of a column when it faces NORTH", () => {
    const ship = placedShip();
    expect(textsOf(ship.getAbsolutePositions())).toEqual(["(2, 1)", "(2, 2)", "(2, 3)"]);
    expect(textsOf(ship.getAbsolutePositions(new Coordinate(4, 1)))).toEqual(["(6, 2)", "(6, 3)", "(6, 4)"]);
  });

  // Use placedShip(). Check that hit is false for (1, 1), an empty cell of the square,
  // and false for (7, 0), which is outside the square.
  it("is not hit by a miss", () => {
    const ship = placedShip();
    expect(ship.hit(new Coordinate(1, 1))).toBe(false);
    expect(ship.hit(new Coordinate(7, 0))).toBe(false);
  });

  // Use placedShip(). Check that hit is true for (2, 2) the first time, and false the second time.
  // Check that toString() then contains the row "|  •  |".
  it("is hit only once on each cell", () => {
    const ship = placedShip();
    expect(ship.hit(new Coordinate(2, 2))).toBe(true);
    expect(ship.hit(new Coordinate(2, 2))).toBe(false);
    expect(ship.toString()).toContain("|  •  |");
  });

  // Use placedShip(). Hit (2, 1), (2, 2) and (2, 3) in turn, and check isShotDown() after each:
  // it is false, false and then true.
  it("sinks when its last cell is hit", () => {
    const ship = placedShip();
    ship.hit(new Coordinate(2, 1));
    expect(ship.isShotDown()).toBe(false);
    ship.hit(new Coordinate(2, 2));
    expect(ship.isShotDown()).toBe(false);
    ship.hit(new Coordinate(2, 3));
    expect(ship.isShotDown()).toBe(true);
  });

  // Use placedShip() and hit (2, 1). Check that isHit is true for (2, 1),
  // false for the intact cell (2, 2), and false for the empty cell (1, 1).
  it("knows which cells are hit", () => {
    const ship = placedShip();
    ship.hit(new Coordinate(2, 1));
    expect(ship.isHit(new Coordinate(2, 1))).toBe(true);
    expect(ship.isHit(new Coordinate(2, 2))).toBe(false);
    expect(ship.isHit(new Coordinate(1, 1))).toBe(false);
  });
});
