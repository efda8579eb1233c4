import { HERE, testRule } from "../rule-tester.fixture.js";

testRule({
  use: { rule: "copy-constructor", in: "Point.copy" },
  template: `export class Point { constructor(x: number | Point, y?: number) { throw 1; } copy(): Point { throw 1; } }`,
  around: (snippet) => {
    const [members, rest = ""] = snippet.split("---");
    return `export class Point {
      private x = 0; private y = 0;
      constructor(x: number | Point, y = 0) { this.x = x instanceof Point ? x.x : x; this.y = y; }
      ${members}
    }${rest}`;
  },
  passes: {
    "a direct return": "copy() { return new Point(this); }",
    "a local": "copy() { const made: Point = new Point(this as Point)!; return (made); }",
    "a local that starts as something else":
      "copy() { let made = new Point(0, 0); made = new Point(this); return made; }",
    "an alias of this": "copy() { const self = this; return new Point(self); }",
    "an arrow property": "copy = (): Point => new Point(this);",
    "a private helper": "copy() { return this.#twin(); } #twin() { return new Point(this); }",
    "a getter": "copy() { return this.twin; } get twin() { return new Point(this); }",
    "a static helper that others use too":
      "copy() { return Point.of(this); } static of(p: Point) { return new Point(p); } far() { return Point.of(new Point(9, 9)); }",
    "a factory of both kinds": `copy() { return Point.of(this); }
      static of(a: number | Point, b = 0) { return a instanceof Point ? new Point(a) : new Point(a, b); }`,
    "a helper in another file": `copy() { return helpers.clone(this); } ---
      import * as helpers from "./helpers.js";
      // src/helpers.ts
      import { Point as P } from "./main.js";
      export const clone = (p: P) => new P(p);`,
    "this.constructor": "copy() { return new (this.constructor as any)(this); }",
    "a spread":
      "copy() { return make(this); } --- function make(...args: [Point]) { return new Point(...args); }",
    "a callback": "copy() { return [this].map((p) => new Point(p))[0]; }",
    "another object on the side": "copy() { console.log(new Point(1, 2)); return new Point(this); }",
    "the wrong way in dead code": "copy() { return new Point(this); return new Point(this.x, this.y); }",
  },
  fails: {
    "the components": `copy() {\n return new Point(this.x, this.y); ${HERE}\n }`,
    "a comment and a string": `copy() { /* new Point(this) */ "new Point(this)"; return new Point(this.x, this.y); }`,
    "a result thrown away": `copy() { new Point(this);\n return new Point(this.x, this.y); ${HERE}\n }`,
    "a result overwritten":
      "copy() { let made = new Point(this); made = new Point(this.x, this.y); return made; }",
    "a call after the return": "copy() { return new Point(this.x, this.y); return new Point(this); }",
    "a constant false condition":
      "copy() { if (OFF && this.x) return new Point(this); return new Point(this.x, this.y); } --- const OFF = 1 > 2;",
    "a helper that is never called":
      "copy() { const unused = () => new Point(this); return new Point(this.x, this.y); }",
    "one path of two": "copy() { return this.x === 1e9 ? new Point(this) : new Point(this.x, this.y); }",
    "a copy of something else": "copy() { return new Point(new Point(this.x, this.y)); }",
    "this itself": "copy() { const made = new Point(this); return this.x ? made : this; }",
    "a clone by other means":
      "copy() { return this.x ? new Point(this) : Object.assign(Object.create(Point.prototype), this); }",
    "another class": "copy() { return new Other(this); } --- class Other { constructor(p: Point) {} }",
    "a shadowing class": "copy() { class Point { constructor(p: unknown) {} } return new Point(this); }",
    "a stub": 'copy(): Point { throw new Error("not implemented"); return new Point(this); }',
    "a misspelt name": "coppy() { return new Point(this); }",
  },
});
