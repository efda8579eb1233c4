import { expect } from "vitest";
import type { Ship } from "../../../src/Ship.js";
import { textOf } from "../../pre/helpers.js";
import { attempt } from "./attempt.js";
import { valuesOf } from "./plans.js";

export function stateOfShip(ship: Ship): unknown[] {
  return [
    attempt(() => valuesOf(ship).join(" | ")),
    attempt(() => textOf(ship.getPosition())),
    attempt(() => ship.isShotDown()),
    attempt(() => ship.toString()),
  ];
}

/**
 * Sets the same ship up twice, acts on one, and expects them to look alike. Comparing twins, and not right
 * values, keeps a slip in the methods that do the looking from being charged here.
 */
export function expectShipUnchanged(setUp: () => Ship, act: (ship: Ship) => unknown): void {
  const untouched = stateOfShip(setUp());
  const ship = setUp();
  act(ship);
  expect(stateOfShip(ship)).toEqual(untouched);
}
