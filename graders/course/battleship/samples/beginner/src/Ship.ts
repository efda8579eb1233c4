import { Board } from "./Board.js";
import { Coordinate } from "./Coordinate.js";
import { Orientation } from "./Orientation.js";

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

  private o: Orientation;
  private s: string;
  private n: string;
  private placed = false;
  private left = 0;
  private top = 0;
  private hits = 0;

  constructor(orientation: Orientation, symbol: string, name: string) {
    this.o = orientation;
    this.s = symbol;
    this.n = name;
  }

  getName(): string {
    return this.n;
  }

  getSymbol(): string {
    return this.s;
  }

  getOrientation(): Orientation {
    return this.o;
  }

  getShape(): number[][] {
    var copy: number[][] = [];
    for (var i = 0; i < 4; i++) {
      copy.push([]);
      for (var j = 0; j < this.shape[i].length; j++) {
        copy[i].push(this.shape[i][j]);
      }
    }
    return copy;
  }

  getPosition(): Coordinate | null {
    if (this.placed == false) {
      return null;
    }
    return new Coordinate(this.left, this.top);
  }

  setPosition(position: Coordinate): void {
    this.placed = true;
    this.left = position.get(0);
    this.top = position.get(1);
  }

  getShapeIndex(c: Coordinate): number {
    // the square is 5 wide, so 25 cells
    return c.get(1) * Ship.BOUNDING_SQUARE_SIZE + c.get(0);
  }

  getAbsolutePositions(position?: Coordinate): Set<Coordinate> {
    var s = new Set<Coordinate>();
    var x0 = this.left;
    var y0 = this.top;
    if (position != undefined) {
      x0 = position.get(0);
      y0 = position.get(1);
    }
    else if (this.placed == false) {
      return s;
    }
    var i = 0;
    for (var y = 0; y < Ship.BOUNDING_SQUARE_SIZE; y = y + 1) {
      for (var x = 0; x < Ship.BOUNDING_SQUARE_SIZE; x = x + 1) {
        if (this.shape[this.o][i] != 0) {
          s.add(new Coordinate(x0 + x, y0 + y));
        }
        i = i + 1;
      }
    }
    return s;
  }

  hit(c: Coordinate): boolean {
    var x = c.get(0) - this.left;
    var y = c.get(1) - this.top;
    if (this.placed && x > -1 && y > -1 && x < Ship.BOUNDING_SQUARE_SIZE && y < Ship.BOUNDING_SQUARE_SIZE) {
      var i = this.getShapeIndex(new Coordinate(x, y));
      if (this.shape[this.o][i] == Ship.CRAFT_VALUE) {
        this.shape[this.o][i] = Ship.HIT_VALUE;
        this.hits = this.hits + 1;
        return true;
      }
    }
    return false;
  }

  isShotDown(): boolean {
    var length = this.getAbsolutePositions(new Coordinate(0, 0)).size;
    if (this.hits == length) {
      return true;
    }
    else {
      return false;
    }
  }

  isHit(c: Coordinate): boolean {
    var x = c.get(0) - this.left;
    var y = c.get(1) - this.top;
    if (!this.placed) return false;
    if (x < 0 || x >= Ship.BOUNDING_SQUARE_SIZE) return false;
    if (y < 0 || y >= Ship.BOUNDING_SQUARE_SIZE) return false;
    return this.shape[this.o][y * Ship.BOUNDING_SQUARE_SIZE + x] == Ship.HIT_VALUE;
  }

  toString(): string {
    var text = this.n;
    if (this.o == Orientation.NORTH) {
      text = text + " (NORTH)";
    }
    else if (this.o == Orientation.EAST) {
      text = text + " (EAST)";
    }
    else if (this.o == Orientation.SOUTH) {
      text = text + " (SOUTH)";
    }
    else {
      text = text + " (WEST)";
    }
    var line = "\n " + "-".repeat(Ship.BOUNDING_SQUARE_SIZE);
    text = text + line;
    var i = 0;
    while (i < this.shape[this.o].length) {
      text = text + "\n|";
      do {
        if (this.shape[this.o][i] == Ship.CRAFT_VALUE) text = text + this.s;
        if (this.shape[this.o][i] == Ship.HIT_VALUE) text = text + Board.HIT_SYMBOL;
        if (this.shape[this.o][i] == 0) text = text + Board.WATER_SYMBOL;
        i++;
      } while (i % Ship.BOUNDING_SQUARE_SIZE != 0);
      text = text + "|";
    }
    return text + line;
  }
}
