import { expect } from "vitest";
import type { Ship } from "../../../src/Ship.js";
import { textOf } from "../../pre/helpers.js";
import { attempt } from "./attempt.js";
import { valuesOf } from "./plans.js";

export function stateOfShip(ship: Ship): unknown[] {
  return [
    attempt(() => valuesOf(ship)),
    attempt(() => textOf(ship.getPosition())),
    attempt(() => ship.isShotDown()),
    attempt(() => ship.toString()),
  ];
}

/**
 * Sets the same scene up twice, acts on one, and expects them to look alike. Comparing twins, and not right
 * values, keeps a slip in the methods that do the looking from being charged here.
 */
export function expectNoTrace<Scene>(
  setUp: () => Scene,
  stateOf: (scene: Scene) => unknown,
  act: (scene: Scene) => unknown,
): void {
  const untouched = stateOf(setUp());
  const scene = setUp();
  act(scene);
  expect(stateOf(scene)).toEqual(untouched);
}

export function expectShipUnchanged(setUp: () => Ship, act: (ship: Ship) => unknown): void {
  expectNoTrace(setUp, stateOfShip, act);
}
