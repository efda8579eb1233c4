import { isWithin, square, type Cell } from "./cells.js";

interface ModelShip {
  symbol: string;
  cells: Cell[];
  intact: number;
}

interface Square {
  ship?: ModelShip;
  isShot?: boolean;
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

/** The rules of the game once more, by distances and counts, sharing no code with a solution. */
export class Model {
  readonly ships: ModelShip[] = [];
  private readonly squares: Square[][];

  constructor(readonly size: number) {
    this.squares = Array.from({ length: size }, () => Array.from({ length: size }, () => ({})));
  }

  allows(cells: readonly Cell[]): boolean {
    return cells.every(
      (cell) => isWithin(cell, this.size) && this.ships.every((ship) => distanceTo(ship.cells, cell) > 1),
    );
  }

  add(cells: Cell[], symbol = "#"): void {
    const ship = { symbol, cells, intact: cells.length };
    this.ships.push(ship);
    for (const cell of cells) this.squareAt(cell).ship = ship;
  }

  /** The place in `ships` of the ship on a cell, or -1. */
  indexAt(cell: Cell): number {
    const { ship } = this.squareAt(cell);
    return ship ? this.ships.indexOf(ship) : -1;
  }

  fire(cell: Cell): "WATER" | "HIT" | "DESTROYED" {
    const target = this.squareAt(cell);
    const { ship, isShot } = target;
    target.isShot = true;
    if (!ship) return "WATER";
    if (!isShot) ship.intact--;
    return ship.intact === 0 ? "DESTROYED" : "HIT";
  }

  isSeen(cell: Cell): boolean {
    return (
      this.squareAt(cell).isShot ??
      this.ships.some((ship) => ship.intact === 0 && distanceTo(ship.cells, cell) === 1)
    );
  }

  sunkCount(): number {
    return this.ships.filter((ship) => ship.intact === 0).length;
  }

  drawing(unveil: boolean, isSeen = (cell: Cell) => this.isSeen(cell)): string {
    const mark = (cell: Cell) => (unveil || isSeen(cell) ? this.mark(cell, unveil) : "?");
    return this.squares.map((row, y) => row.map((_, x) => mark([x, y])).join("")).join("\n");
  }

  private mark(cell: Cell, unveil: boolean): string {
    const { ship, isShot } = this.squareAt(cell);
    if (!ship) return " ";
    if (!isShot) return unveil ? ship.symbol : "?";
    return !unveil && ship.intact === 0 ? ship.symbol : "•";
  }

  /** Off the board this is a throw-away, so that a shot there leaves no mark. */
  private squareAt(cell: Cell): Square {
    return this.squares[cell[1]]?.[cell[0]] ?? {};
  }
}
