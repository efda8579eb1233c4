import { CellSet } from "./CellSet.js";
import { Coordinate } from "./Coordinate.js";
import { Orientation } from "./Orientation.js";
import { HIT_SYMBOL as HIT, WATER_SYMBOL as SEA } from "./symbols.js";

const NAMES = ["NORTH", "EAST", "SOUTH", "WEST"];

export class Ship {
  static readonly BOUNDING_SQUARE_SIZE = 5;
  static readonly CRAFT_VALUE = 1;
  static readonly HIT_VALUE = -1;
  protected shape: number[][] = [
    [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
  ];

  private readonly facts: { orientation: Orientation; symbol: string; name: string };
  private corner?: [number, number];

  constructor(orientation: Orientation, symbol: string, name: string) {
    this.facts = { orientation, symbol, name };
  }

  getName(): string { return this.facts.name; }
  getSymbol(): string { return this.facts.symbol; }
  getOrientation(): Orientation { return this.facts.orientation; }
  getShape(): number[][] { return JSON.parse(JSON.stringify(this.shape)); }
  getPosition(): Coordinate | null { return this.corner ? new Coordinate(...this.corner) : null; }
  setPosition({ x, y }: Coordinate): void { this.corner = [x, y]; }
  getShapeIndex({ x, y }: Coordinate): number { return y * Ship.BOUNDING_SQUARE_SIZE + x; }

  getAbsolutePositions(position?: Coordinate): Set<Coordinate> {
    position ??= this.getPosition() ?? undefined;
    const cells = new CellSet();
    const { BOUNDING_SQUARE_SIZE: n } = Ship;
    for (let i = n * n - 1; position && i >= 0; i--) {
      if (this.shape[this.facts.orientation][i]) cells.add(new Coordinate(position.x + (i % n), position.y + ~~(i / n)));
    }
    return cells;
  }

  private find(c: Coordinate, value: number): number {
    if (!this.corner) return -1;
    const x = c.x - this.corner[0], y = c.y - this.corner[1];
    if (Math.min(x, y) < 0 || Math.max(x, y) > Ship.BOUNDING_SQUARE_SIZE - 1) return -1;
    const index = this.getShapeIndex(new Coordinate(x, y));
    return this.shape[this.facts.orientation][index] === value ? index : -1;
  }

  hit(c: Coordinate): boolean {
    const index = this.find(c, Ship.CRAFT_VALUE);
    if (index !== -1) this.shape[this.facts.orientation][index] = Ship.HIT_VALUE;
    return index !== -1;
  }

  isShotDown(): boolean { return this.shape[this.facts.orientation].indexOf(Ship.CRAFT_VALUE) === -1; }
  isHit(c: Coordinate): boolean { return this.find(c, Ship.HIT_VALUE) > -1; }

  toString(): string {
    const { orientation, symbol, name } = this.facts;
    const n = Ship.BOUNDING_SQUARE_SIZE;
    const marks = this.shape[orientation].map((v) => (v === Ship.HIT_VALUE ? HIT : v ? symbol : SEA));
    const out = [`${name} (${NAMES[orientation]})`, " " + "-".repeat(n)];
    while (marks.length > 0) out.push("|" + marks.splice(0, n).join("") + "|");
    return out.concat(out[1]).join("\n");
  }
}
