import { describe, expect, it } from "vitest";
import { expectNoErrorFrom } from "./errors.js";
import { distance } from "../../src/squares.js";

function expectDistance(from: { x: number; y: number }, to: { x: number; y: number }, expected: number) {
  const call = `distance(${JSON.stringify(from)}, ${JSON.stringify(to)})`;
  const actual = distance(from, to);
  expect(actual, call).toBeTypeOf("number");
  expect(Math.abs(actual - expected), `${call} is ${actual}, expected ${expected}`).toBeLessThanOrEqual(1e-6);
}

/** Each pair is x and y of one point, then of the other. */
function expectDistances(pairs: number[][]) {
  for (const [x1, y1, x2, y2] of pairs) {
    expectDistance({ x: x1, y: y1 }, { x: x2, y: y2 }, Math.hypot(x1 - x2, y1 - y2));
  }
}

describe("distance", () => {
  it("is right in every direction, and for negative coordinates", () => {
    expectDistances([
      [2, 3, 7, 15],
      [7, 15, 2, 3],
      [2, 15, 7, 3],
      [7, 3, 2, 15],
      [-8, -1, 7, -9],
      [3, -20, -4, 4],
    ]);
  });

  it("is right along a row, along a column, and from a point to itself", () => {
    expectDistances([
      [9, 4, 2, 4],
      [2, 4, 9, 4],
      [6, 1, 6, 12],
      [6, 12, 6, 1],
      [-9, -4, -2, -4],
      [-2, -4, -9, -4],
      [-6, -1, -6, -12],
      [-6, -12, -6, -1],
      [5, 8, 5, 8],
      [0, 0, 0, 0],
    ]);
  });

  it("is not rounded, however near or far the points are", () => {
    expectDistances([
      [0, 0, 1, 1],
      [0.25, 1.7, 3.1, -0.45],
      [1, 1, 1.00003, 1.00004],
      [0.1, 0.2, 3999.7, 3100.9],
      [-70000, 5, 90001, 123456],
    ]);
  });

  it("gives the same answer when it is asked about the same points again", () => {
    const [from, to] = [
      { x: 10, y: 1 },
      { x: 30, y: 22 },
    ];
    expectDistance(from, to, 29);
    expectDistance(from, to, 29);
    expectDistance(to, from, 29);
    expectDistance(to, to, 0);
  });

  it("gives its answer without reporting an error", async () => {
    await expectNoErrorFrom(() =>
      expectDistances([
        [1, 5, 9, 11],
        [-1, -5, -9, 1],
        [3, 3, 3, 3],
      ]),
    );
  });
});
