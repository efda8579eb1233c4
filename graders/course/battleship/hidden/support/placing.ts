import { expect } from "vitest";
import { Board } from "../../../src/Board.js";
import { launch } from "./boards.js";
import { listed, where, type Cell } from "./cells.js";
import { Model } from "./model.js";
import { cellsAt, EAST, NORTH, type Plan } from "./plans.js";

/** Tries a ship at each position, on a fresh board that holds `first`, and expects what the rules say. */
export function expectLegalPositions(
  size: number,
  plan: Plan,
  positions: Cell[],
  first?: [Plan, Cell],
): void {
  const model = new Model(size);
  if (first) model.add(cellsAt(...first));
  const accepted = where(positions, (position) => {
    const board = new Board(size);
    if (first) launch(board, ...first, "F");
    return board.addShip(plan.build(), position);
  });
  expect(accepted).toEqual(listed(positions.filter((position) => model.allows(cellsAt(plan, position)))));
}

/** Tries a ship in each corner of an empty board, and one step over each edge. */
export function expectEdgesFound(size: number, plan: Plan): void {
  const [xs, ys] = [0, 1].map((axis) => plan.pattern.map((cell) => cell[axis]));
  const [left, top] = [0 - Math.min(...xs), 0 - Math.min(...ys)];
  const [right, bottom] = [size - 1 - Math.max(...xs), size - 1 - Math.max(...ys)];
  const corners: Cell[] = [
    [left, top],
    [right, top],
    [left, bottom],
    [right, bottom],
  ];
  const overEdges: Cell[] = [
    [left - 1, bottom],
    [right + 1, top],
    [right, top - 1],
    [left, bottom + 1],
  ];
  expectLegalPositions(size, plan, [...corners, ...overEdges]);
}

/** Why a ship is refused on a board of 10 that has a NORTH ship at (0, 0). */
export const REFUSALS: Record<string, [Plan, Cell][]> = {
  "is off the board": [
    [NORTH, [-3, 5]],
    [NORTH, [8, 5]],
    [EAST, [5, -3]],
    [NORTH, [5, 7]],
    [EAST, [30, 30]],
  ],
  "is on taken cells": [
    [NORTH, [0, 0]],
    [EAST, [0, 0]],
  ],
  "touches another": [
    [NORTH, [1, 0]],
    [NORTH, [0, 3]],
    [EAST, [2, 2]],
  ],
};
