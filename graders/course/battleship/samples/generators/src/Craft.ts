import type { Coordinate } from "./Coordinate.js";
import type { Orientation } from "./Orientation.js";

/** What any craft has, whatever its shape. */
export abstract class Craft {
  private anchor: Coordinate | null = null;

  constructor(
    private readonly orientation: Orientation,
    private readonly symbol: string,
    private readonly name: string,
  ) {}

  getName(): string {
    return this.name;
  }

  getSymbol(): string {
    return this.symbol;
  }

  getOrientation(): Orientation {
    return this.orientation;
  }

  getPosition(): Coordinate | null {
    return this.anchor && this.anchor.copy();
  }

  setPosition(position: Coordinate): void {
    this.anchor = position.copy();
  }
}
