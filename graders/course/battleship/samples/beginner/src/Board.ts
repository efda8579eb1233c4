import { CellStatus } from "./CellStatus.js";
import { Coordinate } from "./Coordinate.js";
import { Ship } from "./Ship.js";
import { HIT_SYMBOL, NOTSEEN_SYMBOL, WATER_SYMBOL } from "./symbols.js";

export class Board {
  static readonly MIN_BOARD_SIZE = 5;
  static readonly MAX_BOARD_SIZE = 20;
  static readonly HIT_SYMBOL = HIT_SYMBOL;
  static readonly WATER_SYMBOL = WATER_SYMBOL;
  static readonly NOTSEEN_SYMBOL = NOTSEEN_SYMBOL;

  private size: number;
  private grid: any[][] = [];
  private seen: string[] = [];
  private howMany = 0;
  private dead: Ship[] = [];

  constructor(size: number) {
    this.size = size;
    if (size < Board.MIN_BOARD_SIZE) {
      console.error("the size must be 5 or more");
      this.size = Board.MIN_BOARD_SIZE;
    }
    if (size > Board.MAX_BOARD_SIZE) {
      console.error("the size must be 20 or less");
      this.size = Board.MIN_BOARD_SIZE;
    }
    for (var x = 0; x < this.size; x++) {
      this.grid[x] = [];
      for (var y = 0; y < this.size; y++) {
        this.grid[x][y] = null;
      }
    }
  }

  getSize(): number {
    return this.size;
  }

  checkCoordinate(c: Coordinate): boolean {
    if (c.get(0) < 0) return false;
    if (c.get(1) < 0) return false;
    if (c.get(0) >= this.size) return false;
    if (c.get(1) >= this.size) return false;
    return true;
  }

  addShip(ship: Ship, position: Coordinate): boolean {
    var cells = Array.from(ship.getAbsolutePositions(position));
    var around = Array.from(this.getNeighborhood(ship, position));
    var ok = true;
    for (var i = 0; i < cells.length; i++) {
      if (this.checkCoordinate(cells[i]) == false) ok = false;
      if (this.getShip(cells[i]) != null) ok = false;
    }
    for (var j = 0; j < around.length; j++) {
      if (this.getShip(around[j]) != null) ok = false;
    }
    if (ok) {
      for (var k = 0; k < cells.length; k++) {
        this.grid[cells[k].get(0)][cells[k].get(1)] = ship;
      }
      ship.setPosition(position);
      this.howMany++;
    }
    else {
      console.error("can't put it there?");
    }
    return ok;
  }

  getShip(c: Coordinate): Ship | null {
    if (this.checkCoordinate(c)) {
      return this.grid[c.get(0)][c.get(1)];
    }
    return null;
  }

  isSeen(c: Coordinate): boolean {
    return this.seen.indexOf(c.toString()) != -1;
  }

  hit(c: Coordinate): CellStatus {
    var result = CellStatus.WATER;
    if (this.checkCoordinate(c)) {
      this.seen.push(c.toString());
      var ship = this.grid[c.get(0)][c.get(1)];
      if (ship != null) {
        ship.hit(c);
        result = CellStatus.HIT;
        if (ship.isShotDown()) {
          result = CellStatus.DESTROYED;
          if (!this.dead.includes(ship)) this.dead.push(ship);
          for (var n of this.getNeighborhood(ship)) this.seen.push(n.toString());
        }
      }
    }
    else {
      console.error("that is not on the board");
    }
    console.log(result);
    return result;
  }

  areAllCraftsDestroyed(): boolean {
    return this.dead.length == this.howMany;
  }

  getNeighborhood(ship: Ship, position?: Coordinate): Set<Coordinate> {
    var answer = new Set<Coordinate>();
    var where = position != undefined ? position : ship.getPosition();
    if (where == null) return answer;
    var used: string[] = [];
    for (var mine of ship.getAbsolutePositions(where)) used.push(mine.toString());
    for (var cell of ship.getAbsolutePositions(where)) {
      for (var n of cell.adjacentCoordinates()) {
        if (this.checkCoordinate(n) && !used.includes(n.toString())) {
          used.push(n.toString());
          answer.add(n);
        }
      }
    }
    return answer;
  }

  show(unveil: boolean): string {
    var text = "";
    for (var y = 0; y < this.size; y++) {
      for (var x = 0; x < this.size; x++) {
        var c = new Coordinate(x, y);
        var ship = this.getShip(c);
        if (unveil == true) {
          if (ship == null) text += WATER_SYMBOL;
          else if (ship.isHit(c)) text += HIT_SYMBOL;
          else text += ship.getSymbol();
        }
        else {
          if (this.isSeen(c) == false) text += NOTSEEN_SYMBOL;
          else if (ship == null) text += WATER_SYMBOL;
          else if (ship.isShotDown()) text += ship.getSymbol();
          else text += HIT_SYMBOL;
        }
      }
      text += "\n";
    }
    return text.substring(0, text.length - 1);
  }

  toString(): string {
    return "Board " + this.size + "; crafts: " + this.howMany + "; destroyed: " + this.dead.length;
  }
}
