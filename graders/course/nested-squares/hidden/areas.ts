import type { TestContext } from "vitest";
import { examine } from "../pre/support/examine.js";
import { blankFault, type FaultFinder } from "../pre/support/faults.js";
import { SPECK, type Plan } from "../pre/support/survey.js";

export type Area = [width: number, height: number];

/** Signs of the corners' offsets from the centre, in the order they are joined. */
const UPRIGHT = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const ON_CORNER = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/** From a closed formula, so that it shares no mistake with a solution that takes midpoints. */
export function planFor([width, height]: Area): Plan {
  const size = Math.min(width, height);
  const cornersAt = (depth: number) => {
    const reach = size / 2 ** (Math.floor(depth / 2) + 1);
    return (depth % 2 === 0 ? UPRIGHT : ON_CORNER).map(([x, y]) => ({
      x: width / 2 + x * reach,
      y: height / 2 + y * reach,
    }));
  };
  const length = Math.max(0, Math.floor(2 * Math.log2(size / SPECK)));
  return {
    width,
    height,
    frame: cornersAt(0),
    squares: Array.from({ length }, (_, index) => cornersAt(index + 1)),
  };
}

export const SQUARE: Area[] = [
  [400, 400],
  [600, 600],
];
export const WIDE_AND_TALL: Area[] = [
  [700, 340],
  [420, 900],
  [4000, 300],
  [360, 4000],
];
export const ODD_AND_FRACTIONAL: Area[] = [
  [333, 333],
  [501, 378],
  [402, 777],
  [412.37, 655.81],
  [710.125, 389.46],
];
export const LARGEST: Area[] = [
  [4000, 4000],
  [3999.9, 2817.3],
];

/** Big enough for several squares, even under a wrong rule for stopping. */
export const ROOMY: Area[] = [...SQUARE, ...WIDE_AND_TALL, ...ODD_AND_FRACTIONAL, ...LARGEST];
export const SNUG: Area[] = [
  [15, 15],
  [14.5, 90],
  [300, 21],
  [29, 31.5],
  [57, 41],
  [100, 100],
  [130, 170.5],
];
export const TOO_SMALL: Area[] = [
  [14, 14],
  [10, 10],
  [13.9, 800],
  [800, 12],
  [5, 7],
  [1, 1],
  [0.75, 300],
];
export const EMPTY: Area[] = [
  [0, 0],
  [0, 500],
  [500, 0],
];

/** The same size twice, and odd and even numbers of squares in turn. */
export const RESIZING: Area[] = [
  [330, 330],
  [330, 330],
  [500, 460],
  [460, 500],
  [900, 700],
  [330, 330],
];

/** Areas in which the square at one of these depths has the given side. */
export function areasWithSide(side: number): Area[] {
  return [1, 2, 3, 4, 7, 10, 15, 16, 17].map((depth) => {
    const size = side * Math.SQRT2 ** depth;
    const shapes: Area[] = [
      [size, size + 60],
      [size, size],
      [size + 45, size],
    ];
    return shapes[depth % shapes.length];
  });
}

export async function examineEach(
  test: TestContext,
  areas: Area[],
  ...finders: FaultFinder[]
): Promise<void> {
  for (const area of areas) await examine(test, planFor(area), ...finders);
}

/** For faults that a blank picture cannot have: it must not pass for lack of lines. */
export async function examineDrawn(
  test: TestContext,
  areas: Area[],
  ...finders: FaultFinder[]
): Promise<void> {
  await examineEach(test, SQUARE, blankFault);
  await examineEach(test, areas, ...finders);
}
