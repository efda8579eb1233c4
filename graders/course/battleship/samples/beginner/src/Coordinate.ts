export class Coordinate {
  private col = 0;
  private row = 0;

  constructor(x: number, y: number);
  constructor(other: Coordinate);
  constructor(xOrOther: any, y?: any) {
    if (y === undefined) {
      this.col = xOrOther.get(0);
      this.row = xOrOther.get(1);
    }
    else {
      this.col = xOrOther;
      this.row = y;
    }
  }

  get(component: number): number {
    var answer = -1;
    if (component == 0) {
      answer = this.col;
    }
    else if (component == 1) {
      answer = this.row;
    }
    else {
      console.log("uh oh");
      console.error("wrong component");
    }
    return answer;
  }

  set(component: number, value: number): void {
    if (component != 0 && component != 1) {
      console.error("wrong component");
      return;
    }
    if (component == 0) this.col = value;
    if (component == 1) this.row = value;
  }

  add(other: Coordinate): Coordinate {
    var newCol = this.col + other.col;
    var newRow = this.row + other.row;
    var answer = new Coordinate(newCol, newRow);
    return answer;
  }

  subtract(other: Coordinate): Coordinate {
    var newCol = this.col - other.col;
    var newRow = this.row - other.row;
    var answer = new Coordinate(newCol, newRow);
    return answer;
  }

  equals(other: unknown): boolean {
    if (other instanceof Coordinate) {
      if (other.col == this.col) {
        if (other.row == this.row) {
          return true;
        }
      }
    }
    return false;
  }

  toString(): string {
    return "(" + this.col + ", " + this.row + ")";
  }

  copy(): Coordinate {
    // return new Coordinate(this.col, this.row);   <- the handout says not like this
    return new Coordinate(this);
  }

  adjacentCoordinates(): Set<Coordinate> {
    var s = new Set<Coordinate>();
    s.add(new Coordinate(this.col - 1, this.row - 1));
    s.add(new Coordinate(this.col, this.row - 1));
    s.add(new Coordinate(this.col + 1, this.row - 1));
    s.add(new Coordinate(this.col - 1, this.row));
    s.add(new Coordinate(this.col + 1, this.row));
    s.add(new Coordinate(this.col - 1, this.row + 1));
    s.add(new Coordinate(this.col, this.row + 1));
    s.add(new Coordinate(this.col + 1, this.row + 1));
    return s;
  }
}
