const { error } = console;

export class Coordinate {
  #x: number;
  #y: number;

  constructor(x: number, y: number);
  constructor(other: Coordinate);
  constructor(...args: [number, number] | [Coordinate]) {
    [this.#x, this.#y] = args.length === 2 ? args : [args[0].#x, args[0].#y];
  }

  get = (component: number): number => {
    switch (component) {
      case 0: return this.#x;
      case 1: return this.#y;
      default:
        error(new RangeError(`component ${component}`));
        return -1;
    }
  };

  set = (component: number, value: number): void => {
    switch (component) {
      case 0: this.#x = value; break;
      case 1: this.#y = value; break;
      default: error(new RangeError(`component ${component}`));
    }
  };

  add = (other: Coordinate): Coordinate => new Coordinate(this.#x + other.#x, this.#y + other.#y);
  subtract = (other: Coordinate): Coordinate => new Coordinate(this.#x - other.#x, this.#y - other.#y);
  equals = (other: unknown): boolean =>
    typeof other === 'object' && other !== null && #x in other && other.#x === this.#x && other.#y === this.#y;
  toString = (): string => '(' + this.#x + ', ' + this.#y + ')';
  copy = (): Coordinate => new Coordinate(this);

  adjacentCoordinates = (): Set<Coordinate> => {
    const compass = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];
    return new Set(compass.map(([dx, dy]) => new Coordinate(this.#x + dx, this.#y + dy)));
  };
}
