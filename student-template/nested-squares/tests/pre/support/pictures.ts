// Draws lines as SVG, so that a report can show your drawing beside the expected one.
import type { Point } from "../../../src/Pen.js";
import { isWanted, RULES } from "./faults.js";
import type { Line } from "./pen.js";
import { sidesOf, type Survey } from "./survey.js";

const LONGEST_EDGE = 400;
const MARGIN = 4;
const MOST_LINES = 2000;

export function expectedLines({ plan, squares }: Survey): Line[] {
  return squares.filter(isWanted).flatMap(({ isUpright }, index) => {
    const colour = isUpright ? RULES.upright : RULES.onCorner;
    return sidesOf(plan.squares[index]).map(({ from, to }) => ({ from, to, colour, width: RULES.lineWidth }));
  });
}

/** A large area is scaled down, but its lines keep their width. */
export function pictureOf(lines: Line[], { width, height }: { width: number; height: number }): string {
  const scale = Math.min(1, LONGEST_EDGE / Math.max(width, height));
  const scaled = (value: number) => Number((value * scale).toFixed(2));
  const place = ({ x, y }: Point) => `${scaled(x)} ${scaled(y)}`;
  const [across, down] = [scaled(width) + 2 * MARGIN, scaled(height) + 2 * MARGIN];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${across}" height="${down}" viewBox="${-MARGIN} ${-MARGIN} ${across} ${down}">`,
    `<rect width="${scaled(width)}" height="${scaled(height)}" fill="white" stroke="#cccccc"/>`,
    ...lines
      .slice(0, MOST_LINES)
      .map(
        (line) =>
          `<path d="M${place(line.from)}L${place(line.to)}" stroke="${line.colour}" stroke-width="${line.width}"/>`,
      ),
    "</svg>\n",
  ].join("\n");
}
