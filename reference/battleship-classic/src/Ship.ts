/**
 * One ship. The design is yours: give it the fields and methods that your Board needs, such as its name,
 * its length, where it lies and how often it has been hit.
 */
export class Ship {
  private name: string;
  private length: number;
  private start: string;
  private horizontal: boolean;
  private hits: number = 0;

  constructor(name: string, length: number, start: string, horizontal: boolean) {
    this.name = name;
    this.length = length;
    this.start = start;
    this.horizontal = horizontal;
  }

  getName(): string {
    return this.name;
  }

  takeHit(): void {
    this.hits++;
  }

  isSunk(): boolean {
    return this.hits === this.length;
  }

  toString(): string {
    const direction = this.horizontal ? "horizontal" : "vertical";
    return `${this.name} ${this.length} ${this.start} ${direction}`;
  }
}
