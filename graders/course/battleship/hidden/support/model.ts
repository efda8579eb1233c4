import { isWithin, square, text, type Cell } from "./cells.js";

interface ModelShip {
  symbol: string;
  cells: Cell[];
}

/** The number of king's moves from `cell` to the nearest of `cells`. */
function distanceTo(cells: readonly Cell[], cell: Cell): number {
  let nearest = Infinity;
  for (const each of cells) {
    nearest = Math.min(nearest, Math.max(Math.abs(each[0] - cell[0]), Math.abs(each[1] - cell[1])));
  }
  return nearest;
}

/** The cells of a board of `size` that touch `cells` and are none of them. */
export function around(cells: readonly Cell[], size: number): Cell[] {
  return square(0, size - 1).filter((cell) => distanceTo(cells, cell) === 1);
}

/** The rules of the game once more, by distances and a list of shots, sharing no code with a solution. */
export class Model {
  readonly ships: ModelShip[] = [];
  private readonly shots = new Set<string>();

  constructor(readonly size: number) {}

  allows(cells: readonly Cell[]): boolean {
    return cells.every(
      (cell) => isWithin(cell, this.size) && this.ships.every((ship) => distanceTo(ship.cells, cell) > 1),
    );
  }

  shipAt([x, y]: Cell): ModelShip | undefined {
    return this.ships.find(({ cells }) => cells.some((cell) => cell[0] === x && cell[1] === y));
  }

  fire(cell: Cell): "WATER" | "HIT" | "DESTROYED" {
    this.shots.add(text(cell));
    const ship = this.shipAt(cell);
    if (!ship) return "WATER";
    return this.isSunk(ship) ? "DESTROYED" : "HIT";
  }

  isSeen(cell: Cell): boolean {
    if (!isWithin(cell, this.size)) return false;
    return (
      this.isShot(cell) || this.ships.some((ship) => distanceTo(ship.cells, cell) === 1 && this.isSunk(ship))
    );
  }

  sunkCount(): number {
    return this.ships.filter((ship) => this.isSunk(ship)).length;
  }

  rows(unveil: boolean): string[] {
    const line = Array.from({ length: this.size }, (_, index) => index);
    return line.map((y) => line.map((x) => this.mark([x, y], unveil)).join(""));
  }

  private mark(cell: Cell, unveil: boolean): string {
    const ship = this.shipAt(cell);
    if (!ship) return unveil || this.isSeen(cell) ? " " : "?";
    if (!this.isShot(cell)) return unveil ? ship.symbol : "?";
    return !unveil && this.isSunk(ship) ? ship.symbol : "•";
  }

  private isShot(cell: Cell): boolean {
    return this.shots.has(text(cell));
  }

  private isSunk({ cells }: ModelShip): boolean {
    return cells.every((cell) => this.isShot(cell));
  }
}
