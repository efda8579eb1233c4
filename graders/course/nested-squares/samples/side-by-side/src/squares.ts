import { Pen, Point } from "./Pen";

export function distance(a: Point, b: Point): number {
  return Math.pow(Math.pow(a.x - b.x, 2) + Math.pow(a.y - b.y, 2), 0.5);
}

function line(pen: Pen, x1: number, y1: number, x2: number, y2: number, colour: string) {
  pen.beginPath();
  pen.moveTo(x1, y1);
  pen.lineTo(x2, y2);
  pen.strokeStyle = colour;
  pen.lineWidth = 2;
  pen.stroke();
}

export function paint(pen: Pen, width: number, height: number): void {
  let x = width / 2;
  let y = height / 2;
  let r = width < height ? x : y;
  while (true) {
    if (r * Math.sqrt(2) <= 10) break;
    console.log("radius", r);
    line(pen, x - r, y, x, y + r, "ORANGE");
    line(pen, x + r, y, x, y - r, "Orange");
    line(pen, x + r, y, x, y + r, "#FFA500");
    line(pen, x - r, y, x, y - r, "#ffa500");
    if (r <= 10) break;
    r = r / 2;
    line(pen, x - r, y - r, x + r, y - r, "BLUE");
    line(pen, x - r, y + r, x + r, y + r, "#00f");
    line(pen, x - r, y - r, x - r, y + r, "#0000FF");
    line(pen, x + r, y - r, x + r, y + r, "#00F");
  }
}
