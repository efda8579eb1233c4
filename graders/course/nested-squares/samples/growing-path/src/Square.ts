import type { Pen, Point } from "./Pen.js";

export enum Tint { Tilted = "orange", Upright = "#00f" }

export class Square {
  constructor(private readonly points: Point[], readonly tint: Tint) {}

  get side(): number {
    return Math.hypot(this.points[0].x - this.points[3].x, this.points[0].y - this.points[3].y);
  }

  inner(): Square {
    const middles = this.points.map((p, i) => ({ x: (p.x + this.points.at(i - 1)!.x) / 2, y: (p.y + this.points.at(i - 1)!.y) / 2 }));
    return new Square(middles, this.tint === Tint.Tilted ? Tint.Upright : Tint.Tilted);
  }

  /** After closePath the pen is back at the first corner, so the last side is drawn from there. */
  trace(pen: Pen): void {
    const [a, b, c, d] = this.points;
    pen.moveTo(a.x, a.y);
    pen.lineTo(b.x, b.y);
    pen.closePath();
    for (const point of [d, c, b]) pen.lineTo(point.x, point.y);
  }
}
