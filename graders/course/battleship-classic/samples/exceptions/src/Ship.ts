export class Ship {
  private hits = 0;

  constructor(public name: string, private length: number, private place: string) {
    if (!(length >= 1) || Math.trunc(length) !== length || length > 10) throw new Error(`bad length ${length}`);
  }

  strike() { this.hits += 1; }
  afloat() { return this.hits < this.length; }
  line() { return this.name + " " + this.length + " " + this.place; }
}
