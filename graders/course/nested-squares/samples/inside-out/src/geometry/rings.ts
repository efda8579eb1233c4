import type { Point } from "../Pen.ts";

export function* rings(centre: Point, size: number): Generator<Point[]> {
  let depth = 0;
  do depth++;
  while (size / Math.SQRT2 ** depth >= 10);
  while (--depth > 0) {
    const radius = size / Math.SQRT2 ** (depth + 1);
    const turn = ((depth + 1) * Math.PI) / 4;
    yield [0, 1, 2, 3, 4].map((quarter) => ({
      x: centre.x + radius * Math.cos(turn - (quarter * Math.PI) / 2),
      y: centre.y + radius * Math.sin(turn - (quarter * Math.PI) / 2),
    }));
  }
}
