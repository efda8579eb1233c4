import { rings } from "./geometry/rings.ts";
import type { Pen, Point } from "./Pen.ts";

export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

export const paint = (pen: Pen, width: number, height: number): void => {
  const all = [...rings({ x: width / 2, y: height / 2 }, Math.min(width, height))];
  ["blue", "orange"].forEach((colour, odd) => {
    pen.beginPath();
    all
      .filter((_, index) => (all.length - index) % 2 === odd)
      .forEach(([first, ...rest]) => {
        pen.moveTo(first.x, first.y);
        rest.forEach(({ x, y }) => pen.lineTo(x, y));
      });
    Object.assign(pen, { strokeStyle: colour, lineWidth: 2 }).stroke();
  });
};
