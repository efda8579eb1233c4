// Each function looks for one kind of fault in a drawing, whatever else is wrong, and puts it into words.
import type { Point } from "../../../src/Pen.js";
import { nameOf } from "./colours.js";
import type { Line } from "./pen.js";
import { TOLERANCE, type Look } from "./side.js";
import { isDrawn, isUpright, type Square, type Survey } from "./survey.js";

export type FaultFinder = (drawing: Survey) => string | undefined;

export const RULES = { leastSide: 10, lineWidth: 2, onCorner: "#ffa500", upright: "#0000ff" };

const NOTHING = "nothing is drawn. A path shows only after stroke(), and a point with NaN in it is ignored";

function rounded(value: number): number {
  return Number(value.toFixed(2));
}

function pointText({ x, y }: Point): string {
  return `(${rounded(x)}, ${rounded(y)})`;
}

function lineText({ from, to }: { from: Point; to: Point }): string {
  return `from ${pointText(from)} to ${pointText(to)}`;
}

function squareText({ squares }: Survey, square: Square): string {
  return `square ${squares.indexOf(square) + 1} (counting from the largest)`;
}

function gapIn(drawing: Survey, square: Square): string | undefined {
  const name = squareText(drawing, square);
  if (!isDrawn(square)) {
    const corners = drawing.plan.squares[drawing.squares.indexOf(square)].map(pointText).join(", ");
    return drawing.lines.length === 0
      ? NOTHING
      : `${name} is missing or out of place. Its corners should be ${corners}`;
  }
  return square.unfinished && `${name} has a side missing or cut short, ${lineText(square.unfinished)}`;
}

/** Looks only as deep as the drawing goes, or `least` squares, since where to stop is judged apart. */
function firstGap(drawing: Survey, least: number): string | undefined {
  const depth = Math.max(least, drawing.squares.findLastIndex(isDrawn) + 1);
  return drawing.squares
    .slice(0, depth)
    .map((square) => gapIn(drawing, square))
    .find(Boolean);
}

export const firstSquareFault: FaultFinder = (drawing) => gapIn(drawing, drawing.squares[0]);
export const innerSquaresFault: FaultFinder = (drawing) => firstGap(drawing, 2);
export const gapFault: FaultFinder = (drawing) => firstGap(drawing, 0);

export const extraLineFault: FaultFinder = ({ frame, strays }) => {
  if (isDrawn(frame)) return "there is a line on the largest square that fits, which should not be drawn";
  if (strays.length === 0) return undefined;
  const others = strays.length > 1 ? `, like ${strays.length - 1} more` : "";
  return `the line ${lineText(strays[0])} is on none of the squares${others}`;
};

export const blankFault: FaultFinder = ({ lines }) => (lines.length === 0 ? NOTHING : undefined);

export function isWanted({ side }: Square): boolean {
  return side >= RULES.leastSide;
}

/** Stray lines stand for the sides of squares that are out of place, unless every square is in its place. */
function misplacedSides({ squares, strays }: Survey): Line[] {
  return squares.some((square) => isWanted(square) && square.unfinished) ? strays : [];
}

/** For squares that are out of place, and so cannot be counted. */
function smallestSideFault({ squares, strays }: Survey): string | undefined {
  const smallest = strays.reduce(
    (least, { from, to }) => Math.min(least, Math.hypot(to.x - from.x, to.y - from.y)),
    squares.findLast(isDrawn)?.side ?? Infinity,
  );
  const found = `the shortest side is ${rounded(smallest)} long`;
  if (smallest < RULES.leastSide - TOLERANCE) return `${found}, which is too short to draw`;
  const hasRoom = smallest * Math.SQRT1_2 > RULES.leastSide + TOLERANCE;
  return hasRoom ? `${found}, so there is room for another square` : undefined;
}

export const stoppingFault: FaultFinder = (drawing) => {
  if (misplacedSides(drawing).length > 0) return smallestSideFault(drawing);
  const { squares, hasSpeck } = drawing;
  const expected = squares.filter(isWanted).length;
  const reached = squares.findLastIndex(isDrawn) + 1;
  const tally = `${reached} ${reached === 1 ? "square" : "squares"}, expected ${expected}`;
  const tooShort = `a side under ${RULES.leastSide}`;
  if (hasSpeck) return `more than ${tally}: the smallest have ${tooShort}`;
  if (reached === expected) return undefined;
  if (reached === 0) return `${tally}: ${NOTHING}`;
  const off = Math.abs(reached - expected);
  const [subject, is, has] =
    off === 1 ? ["the smallest", "is", "has"] : [`the ${off} smallest`, "are", "have"];
  return `${tally}: ${subject} ${reached < expected ? `${is} missing` : `${has} ${tooShort}`}`;
};

/** What has a colour and a width to judge. */
function partsOf(drawing: Survey): { name: string; isUpright: boolean; looks: Look[] }[] {
  const strayPart = (line: Line) => ({
    name: `the line ${lineText(line)}`,
    isUpright: isUpright(line),
    looks: [{ colours: [line.colour], width: line.width }],
  });
  return [
    ...drawing.squares.filter(isDrawn).map((square) => ({ ...square, name: squareText(drawing, square) })),
    ...misplacedSides(drawing).map(strayPart),
  ];
}

function colourFault(drawing: Survey, upright: boolean, mustBeThere: boolean): string | undefined {
  const [stance, expected] = upright ? ["upright", RULES.upright] : ["on a corner", RULES.onCorner];
  const parts = partsOf(drawing).filter((part) => part.isUpright === upright);
  if (mustBeThere && parts.length === 0) return blankFault(drawing) ?? `no square is drawn ${stance}`;
  for (const { name, looks } of parts) {
    const colours = [...new Set(looks.flatMap((look) => look.colours))];
    const wrong = colours.find((colour) => colour !== expected);
    if (wrong)
      return `${name} is ${colours.length > 1 ? "partly " : ""}${nameOf(wrong)}, expected ${nameOf(expected)}`;
  }
  return undefined;
}

export const orangeFault: FaultFinder = (drawing) => colourFault(drawing, false, true);
export const blueFault: FaultFinder = (drawing) => colourFault(drawing, true, true);
export const anyColourFault: FaultFinder = (drawing) =>
  colourFault(drawing, false, false) ?? colourFault(drawing, true, false);

export const widthFault: FaultFinder = (drawing) => {
  for (const { name, looks } of partsOf(drawing)) {
    const wrong = looks.find(({ width }) => width !== RULES.lineWidth);
    if (wrong) return `${name} has a line width of ${wrong.width}, expected ${RULES.lineWidth}`;
  }
  return undefined;
};
