import { Coordinate, grid } from "./Coordinate.js";
import { Craft } from "./Craft.js";
import { Orientation } from "./Orientation.js";
import { HIT_SYMBOL, WATER_SYMBOL } from "./symbols.js";

export class Ship extends Craft {
  static readonly BOUNDING_SQUARE_SIZE = 5;
  static readonly CRAFT_VALUE = 1;
  static readonly HIT_VALUE = -1;
  protected shape: number[][] = [
    [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
  ];

  private get cells(): number[] {
    return this.shape[this.getOrientation()];
  }

  private *parts(origin: Coordinate | null): Generator<{ index: number; cell: Coordinate }> {
    if (origin === null) return;
    for (const [index, value] of this.cells.entries()) {
      const column = index % Ship.BOUNDING_SQUARE_SIZE;
      if (value !== 0) yield { index, cell: origin.add(new Coordinate(column, (index - column) / Ship.BOUNDING_SQUARE_SIZE)) };
    }
  }

  getShape(): number[][] {
    return [...this.shape];
  }

  getShapeIndex(c: Coordinate): number {
    const [x, y] = c;
    return y * Ship.BOUNDING_SQUARE_SIZE + x;
  }

  getAbsolutePositions(position?: Coordinate): Set<Coordinate> {
    return new Set(Array.from(this.parts(position || this.getPosition()), (part) => part.cell));
  }

  hit(c: Coordinate): boolean {
    for (const { index, cell } of this.parts(this.getPosition())) {
      if (this.cells[index] === Ship.CRAFT_VALUE && cell.equals(c)) {
        this.cells[index] = Ship.HIT_VALUE;
        return true;
      }
    }
    return false;
  }

  isShotDown(): boolean {
    return !this.cells.some((value) => value > 0);
  }

  isHit(c: Coordinate): boolean {
    return [...this.parts(this.getPosition())].some(({ index, cell }) => this.cells[index] < 0 && cell.equals(c));
  }

  override toString(): string {
    const marks = new Map([
      [Ship.CRAFT_VALUE, this.getSymbol()],
      [Ship.HIT_VALUE, HIT_SYMBOL],
    ]);
    const rows = new Array<string>(Ship.BOUNDING_SQUARE_SIZE).fill("");
    for (const c of grid(rows.length)) rows[c.get(1)] += marks.get(this.cells[this.getShapeIndex(c)]) ?? WATER_SYMBOL;
    const dashes = "-".repeat(rows.length);
    return `${this.getName()} (${Orientation[this.getOrientation()]})
 ${dashes}
|${rows.join("|\n|")}|
 ${dashes}`;
  }
}
