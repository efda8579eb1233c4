import { expect } from "vitest";
import type { Ship } from "../../../src/Ship.js";
import { textOf } from "../../pre/helpers.js";
import { attempt } from "./attempt.js";
import { EAST, NORTH, placed, valuesOf } from "./plans.js";

export function stateOfShip(ship: Ship): unknown[] {
  return [
    attempt(() => valuesOf(ship).join(" | ")),
    attempt(() => textOf(ship.getPosition())),
    attempt(() => ship.isShotDown()),
    attempt(() => ship.toString()),
  ];
}

/** A class that does nothing changes nothing and reports nothing. That earns no points. */
export function expectShipsToRespond(): void {
  const ship = NORTH.build();
  expect(stateOfShip(placed(EAST, [1, 2]).ship), "two different ships must look different").not.toEqual(
    stateOfShip(ship),
  );
}

/**
 * Sets the same ship up twice, acts on one, and expects them to look alike. Comparing twins, and not right
 * values, keeps a slip in the methods that do the looking from being charged here.
 */
export function expectShipUnchanged(setUp: () => Ship, act: (ship: Ship) => unknown): void {
  expectShipsToRespond();
  const untouched = stateOfShip(setUp());
  const ship = setUp();
  act(ship);
  expect(stateOfShip(ship)).toEqual(untouched);
}
