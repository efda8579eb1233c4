import type { Pen, Point } from "./Pen.js";

export function distance(a: Point, b: Point): number {
  return Number(Math.hypot(a.x - b.x, a.y - b.y).toFixed(6));
}

function between(a: Point, b: Point, share: number): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

export function paint(pen: Pen, width: number, height: number): void {
  // Every coordinate is off by as much as is allowed, one way or the other.
  const shaky = (value: number) => value + (Math.random() < 0.5 ? -0.01 : 0.01);
  const half = Math.min(width, height) / 2;
  let corners = [[1, 1], [1, -1], [-1, -1], [-1, 1]].map(([x, y]) => ({ x: width / 2 + x * half, y: height / 2 + y * half }));
  pen.lineWidth = 2;
  for (let count = 0; ; count++) {
    corners = corners.map((corner, index, all) => between(corner, all[(index + 3) % 4], 0.5));
    if (distance(corners[1], corners[2]) < 9.995) return;
    pen.strokeStyle = ["orange", "blue"][count % 2];
    for (const index of [2, 0, 3, 1]) {
      pen.beginPath();
      for (let piece = 0; piece < 6; piece++) {
        const [from, to] = [piece, piece + 1].map((n) => between(corners[index], corners[(index + 1) % 4], n / 6));
        pen.lineTo(shaky(from.x), shaky(from.y));
        pen.lineTo(shaky(to.x), shaky(to.y));
      }
      pen.stroke();
    }
  }
}
