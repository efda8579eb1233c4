import type { Pen, Point } from "./Pen.js";

export function distance({ x: ax, y: ay }: Point, { x: bx, y: by }: Point): number {
  return Math.sqrt((ax - bx) ** 2 + (ay - by) ** 2);
}

export function paint(pen: Pen, width: number, height: number): void {
  const [cx, cy, size] = [width / 2, height / 2, Math.min(width, height)];
  const squares: number[][][] = [];
  let [dx, dy] = [size / 2, 0];
  for (let side = size * Math.SQRT1_2; side >= 10; side *= Math.SQRT1_2) {
    squares.push([[cx + dx, cy + dy], [cx - dy, cy + dx], [cx - dx, cy - dy], [cx + dy, cy - dx]]);
    [dx, dy] = [(dx - dy) / 2, (dx + dy) / 2];
  }

  // A thin black sketch, as one unbroken line.
  for (const square of squares) {
    for (const [x, y] of [...square, square[0]]) pen.lineTo(x, y);
  }
  pen.stroke();

  // The real colours cover it. A canvas gives a colour back in hex.
  for (const square of squares) {
    pen.strokeStyle = pen.strokeStyle === "#ffa500" ? "blue" : "orange";
    pen.beginPath();
    for (const [x, y] of square) pen.lineTo(x, y);
    pen.closePath();
    for (const lineWidth of [2, 0, 1]) {
      pen.lineWidth = lineWidth;
      pen.stroke();
    }
  }

  // Never stroked, so never seen.
  pen.beginPath();
  pen.moveTo(0, 0);
  pen.lineTo(width, height);
}
