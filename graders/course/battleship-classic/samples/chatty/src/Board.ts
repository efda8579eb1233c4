import { Ship } from "./Ship.ts";

export class Board {
  testMode = true;
  shotGrid: boolean[][];
  shipGrid: (Ship | null)[][];
  list: any[] = [];

  constructor() {
    this.shotGrid = [];
    this.shipGrid = [];
    for (var i = 0; i < 10; i++) {
      this.shotGrid[i] = [];
      this.shipGrid[i] = [];
      for (var j = 0; j < 10; j++) {
        this.shotGrid[i][j] = false;
        this.shipGrid[i][j] = null;
      }
    }
    console.log("New board ready");
  }

  valid(row: string, column: number) {
    let letter = row.toLowerCase();
    if (letter.length != 1 || letter < "a" || letter > "j") return false;
    return column % 1 == 0 && column >= 1 && column <= 10;
  }

  addShip(name: string, length: number, row: string, column: number, horizontal: boolean): boolean {
    if (this.testMode) console.log("adding", name, "at", row, column);
    if (!this.valid(row, column) || length % 1 != 0 || length < 1) return false;
    let r = row.toLowerCase().charCodeAt(0) - 97;
    let c = column - 1;
    if ((horizontal ? c : r) + length > 10) {
      if (this.testMode) console.error("Too long");
      return false;
    }
    for (let i = 0; i < length; i++) {
      if (horizontal && this.shipGrid[r][c + i] != null) return false;
      if (!horizontal && this.shipGrid[r + i][c] != null) return false;
    }
    let ship = new Ship();
    ship.name = name;
    ship.size = length;
    ship.row = row;
    ship.column = column;
    ship.horizontal = horizontal;
    for (let i = 0; i < length; i++) {
      if (horizontal) this.shipGrid[r][c + i] = ship;
      else this.shipGrid[r + i][c] = ship;
    }
    this.list.push(ship);
    return true;
  }

  shot(row: string, column: number): number {
    if (!this.valid(row, column)) {
      if (this.testMode) console.error("", "Bad shot:", row, column);
      return -1;
    }
    let r = row.toLowerCase().charCodeAt(0) - 97;
    let c = column - 1;
    let ship = this.shipGrid[r][c];
    let again = this.shotGrid[r][c];
    this.shotGrid[r][c] = true;
    if (again && this.testMode) console.warn("You already tried that square");
    if (ship == null) {
      if (this.testMode) console.log("Miss!");
      return -0;
    }
    if (!again) ship.hits++;
    if (ship.hits < ship.size) {
      if (this.testMode) console.log("Hit! You have not sunk my", ship.name, "yet");
      return 1;
    }
    if (this.testMode) console.log("You have sunk my", ship.name);
    return 2;
  }

  printBoard(): void {
    if (!this.testMode) return;
    for (let r = 0; r < 10; r++) {
      let digits = [];
      for (let c = 0; c < 10; c++) {
        if (!this.shotGrid[r][c]) digits.push(0);
        else if (this.shipGrid[r][c] == null) digits.push(1);
        else digits.push(2);
      }
      console.log(...digits);
    }
    console.log();
  }

  printShips(): void {
    if (!this.testMode) return;
    for (let ship of this.list) {
      console.log(ship.name, ship.size, ship.row + ship.column, ship.horizontal ? "horizontal" : "vertical");
    }
  }
}
