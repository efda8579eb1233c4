import { Direction, Ship } from "./Ship.js";
import { Grid, locate, makeGrid, Row } from "./util/grid.js";

type Cell = null | Ship;

export class Board {
  testMode = true;
  private readonly shots: Grid<boolean> = makeGrid(false);
  private readonly cells: readonly Cell[][] = makeGrid<Cell>(null);
  private readonly ships: Ship[] = [];

  addShip(name: string, length: number, row: string, column: number, horizontal: boolean): boolean {
    const start = locate(row, column);
    if (!start || !Number.isSafeInteger(length) || length <= 0) return false;
    const spots = [];
    while (spots.length < length) {
      const step: number = spots.length;
      const spot = horizontal ? locate(row, column + step) : locate(Row[start.y + step] ?? "", column);
      if (!spot || this.cells[spot.y][spot.x] !== null) return false;
      spots.push(spot);
    }
    const ship = new Ship(name, length, row, column, horizontal ? Direction.Across : Direction.Down);
    for (const { y, x } of spots) this.cells[y][x] = ship;
    return this.ships.push(ship) > 0;
  }

  shot(row: string, column: number): number {
    const spot = locate(row, column);
    if (!spot) {
      this.write("error", "%s%d is not on the board", row, column);
      return -1;
    }
    const first = !this.shots[spot.y][spot.x];
    this.shots[spot.y][spot.x] = true;
    const ship = this.cells[spot.y][spot.x];
    if (!ship) return 0;
    if (!ship.wound(row + column)) return 1;
    if (first) this.write("log", "%cYou have sunk my %s", "color: red", ship);
    return 2;
  }

  printBoard(): void {
    this.shots.forEach((line, y) => {
      this.write("log", "%d".repeat(10), ...line.map((fired, x) => +fired + +(fired && !!this.cells[y][x])));
    });
  }

  printShips(): void {
    for (const ship of this.ships) {
      this.write("log", "%s %i %s%d", ship, ship.length, ship.row, ship.column, ship.direction);
    }
  }

  private write(stream: "log" | "error", ...parts: unknown[]): void {
    if (this.testMode) console[stream](...parts);
  }
}
