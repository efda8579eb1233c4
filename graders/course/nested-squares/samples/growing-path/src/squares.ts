import type { Pen, Point } from "./Pen.js";
import { Square, Tint } from "./Square.js";

function lengthBetween(a: Point, b: Point): number {
  return Math.hypot(b.x - a.x, b.y - a.y);
}

function pass(pen: Pen, outer: Square, tint: Tint): void {
  pen.beginPath();
  pen.strokeStyle = tint;
  for (let square = outer.inner(); square.side >= 10; square = square.inner()) {
    if (square.tint !== tint) continue;
    square.trace(pen);
    pen.stroke();
  }
}

function paint(pen: Pen, width: number, height: number): void {
  const margin = Math.abs(width - height) / 2;
  const [x0, y0] = width > height ? [margin, 0] : [0, margin];
  const [x1, y1] = [width - x0, height - y0];
  const outer = new Square([{ x: x0, y: y0 }, { x: x0, y: y1 }, { x: x1, y: y1 }, { x: x1, y: y0 }], Tint.Upright);
  pen.lineWidth *= 2;
  pass(pen, outer, Tint.Upright);
  pass(pen, outer, Tint.Tilted);
}

export { lengthBetween as distance, paint };
