import { Ship } from "./Ship";

const { log, error } = console;

const rowIndex = (row: string) => (row.length === 1 ? "abcdefghij".indexOf(row) : -1);
const inRange = (n: number) => Number.isInteger(n) && 0 <= n && n < 10;

export class Board {
  testMode = true;
  #fired = Array.from({ length: 10 }, () => Array.from({ length: 10 }, (): boolean => false));
  #ocean = Array.from({ length: 10 }, () => new Array<Ship | null>(10).fill(null));
  #fleet: Ship[] = [];

  #say = (text: string) => this.testMode && log(text);
  #complain = (text: string) => this.testMode && error(new RangeError(text));

  addShip = (name: string, length: number, row: string, column: number, horizontal: boolean): boolean => {
    const [r, c] = [rowIndex(row), column - 1];
    const cells = inRange(length - 1) ? [...Array(length).keys()].map((i) => (horizontal ? [r, c + i] : [r + i, c])) : [];
    if (cells.length === 0 || !cells.every(([y, x]) => inRange(y) && inRange(x) && !this.#ocean[y][x])) {
      this.#complain(`${name} does not fit`);
      return false;
    }
    const ship = new Ship(name, length, `${row}${column}`, horizontal);
    cells.forEach(([y, x]) => (this.#ocean[y][x] = ship));
    this.#fleet.push(ship);
    return true;
  };

  shot = (row: string, column: number): number => {
    const [r, c] = [rowIndex(row), column - 1];
    if (!inRange(r) || !inRange(c)) {
      this.#complain("off the board");
      return -1;
    }
    const ship = this.#ocean[r][c];
    if (!this.#fired[r][c]) ship?.damage();
    this.#fired[r][c] = true;
    if (ship?.sunk) this.#say(`Boom!\nYou have sunk my ${ship.name}\n`);
    return ship ? (ship.sunk ? 2 : 1) : 0;
  };

  printBoard = (): void => {
    const rows = this.#fired.map((row, r) => row.map((fired, c) => (fired ? (this.#ocean[r][c] ? 2 : 1) : 0)).join(" "));
    this.#say(`\n${rows.join("\r\n")}\n`);
  };

  printShips = (): void => {
    this.#say(this.#fleet.map((ship) => ship.describe()).join("\n\n"));
  };
}
