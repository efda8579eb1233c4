import { expect, it } from "vitest";
import { check, HERE, testRule } from "../rule-tester.fixture.js";

const template = `export class Point { plus(other: Point): Point { throw 1; } copy(): Point { throw 1; } }
export class Stamp { cells(origin?: Point): Set<Point> { throw 1; } outline(origin?: Point): Point[] { throw 1; } }`;

const loop = (at: string, mark = "") =>
  `{ const all = new Set<Point>();\n for (const dot of this.dots) all.add(dot.plus(${at})); ${mark}\n return all; }`;
const helper = (name: string, mark = "") => `${name}(at: Point) ${loop("at", mark)}`;
const COPY = loop("this.home!", HERE);
const MAIN = loop("origin!");

testRule({
  use: { rule: "delegates", in: "Stamp.cells", parameter: "origin" },
  template,
  around: (snippet) => {
    const [members, rest = ""] = snippet.split("---");
    return `export class Point {
      parts = [0, 0];
      plus(other: Point) { const sum = new Point(); for (const i of [0, 1]) sum.parts[i] = this.parts[i] + other.parts[i]; return sum; }
      copy() { return this.plus(new Point()); }
    }
    export class Stamp {
      dots: Point[] = []; home: Point | null = null;
      outline(origin?: Point) { return origin ? this.dots.map((d) => d.plus(origin)) : this.dots.map((d) => d.plus(this.home!)); }
      ${members}
    }${rest}`;
  },
  passes: {
    "calling itself": `cells(origin?: Point): Set<Point> { if (origin === undefined) return this.cells(this.home!); ${MAIN} }`,
    "calling itself behind a null guard": `cells(): Set<Point>; cells(origin: Point): Set<Point>;
      cells(origin?: Point) { if (!origin) { return this.home === null ? new Set() : this.cells(this.home.copy()); } ${MAIN} }`,
    "a default value": `cells(origin = this.home) { if (origin == null) return new Set(); ${MAIN} }`,
    "??, with another name": `cells(p?: Point) { const origin = p?.copy() ?? this.home; if (!origin) return new Set(); ${MAIN} }`,
    reassigning: `cells(origin?: Point) { if (!origin) { if (!this.home) return new Set(); origin = this.home; } if (origin) ${MAIN} }`,
    "??=": `cells(origin?: Point | null) { origin ??= this.home; if (origin === null) return new Set(); else ${MAIN} }`,
    "a variable set in both branches": `cells(p?: Point) { let origin; if (p) origin = p; else origin = this.home; if (origin) ${MAIN} }`,
    "one helper for both": `cells(origin?: Point) { return origin ? this.at(origin) : this.home ? this.at(this.home) : new Set(); } ${helper("at")}`,
    "passing it on": `cells(origin?: Point) { return this.at(origin); } at(p?: Point) { const origin = p || this.home; ${MAIN} }`,
    "passing it on to a method with a fault of its own":
      "cells(origin?: Point) { return new Set(this.outline(origin)); }",
    "arguments.length": `cells(): Set<Point> { if (arguments.length === 0) return this.cells.call(this, this.home); const origin = arguments[0]; ${MAIN} }`,
    "a rest parameter": `cells(...args: [] | [Point]) { const [origin = this.home] = args; if (!origin) return new Set(); ${MAIN} }`,
    "a rest parameter that is filled up": `cells(...args: any[]) { if (!args.length) args.push(this.home); const origin = args[0]; if (origin) ${MAIN} }`,
    "an arrow property and a generator": `cells = (origin?: Point) => new Set(origin ? this.walk(origin) : this.walk(this.home!));
      *walk(at: Point) { for (const dot of this.dots) yield dot.plus(at); }`,
    "a choice inside one loop":
      "cells(origin?: Point) { return new Set(this.dots.map((dot) => (origin ? dot.plus(origin) : dot.plus(this.home!)))); }",
    "the other way round": `cells(origin?: Point): Set<Point> {
      if (!origin) ${loop("this.home!")} const saved = this.home; this.home = origin; const all = this.cells(); this.home = saved; return all; }`,
    "a search for the default": `cells(origin?: Point) { if (!origin) for (const dot of this.dots) if (dot.parts[0] > 0) { origin = dot; break; } ${MAIN} }`,
    "a look-up of the default": `cells(p?: Point) { let i = 0; if (!p) while (this.dots[i] !== this.home) i++;
      const origin = p ?? this.dots.filter((dot) => dot === this.home)[i]; ${MAIN} }`,
    "the parts of the parameter, read in each case": `cells(p?: Point) { const origin = new Point();
      if (p) for (const i of [0, 1]) origin.parts[i] = p.parts[i]; else for (const i of [0, 1]) origin.parts[i] = this.home!.parts[i]; ${MAIN} }`,
    "a default that takes a loop": `cells(origin?: Point) { origin = origin ?? this.centre(); ${MAIN} }
      centre(): Point { let sum = new Point(); for (const dot of this.dots) sum = sum.plus(dot); return sum; }`,
    "a check and a log in one case": `cells(origin?: Point) {
      if (origin) { origin.parts.every((n) => n > 0); for (const n of origin.parts) console.log(n); } else origin = this.home!; ${MAIN} }`,
    "a conversion in each case": `cells(origin?: Point) {
      if (origin) return new Set([...this.at(origin)].map((p) => p.copy()));
      const all = new Set(); for (const p of this.at(this.home!)) all.add(p); return all; } ${helper("at")}`,
    "a shifted result of itself": `cells(origin?: Point): Set<Point> {
      if (origin) ${MAIN} return new Set([...this.cells(new Point())].map((p) => p.plus(this.home!))); }`,
    "a dead copy": `cells(origin = this.home) { ${MAIN} if (!origin) ${loop("this.home!")} }`,
  },
  fails: {
    "a copy in the method": `cells(origin?: Point) { if (origin === undefined) ${COPY} ${MAIN} }`,
    "a copy in else": `cells(origin?: Point) { if (origin != null) ${MAIN} else if (this.home) ${COPY} return new Set(); }`,
    "a copy in another helper": `cells(origin?: Point) { return origin ? this.at(origin) : this.atHome(this.home!); }
      ${helper("at")} ${helper("atHome", HERE)}`,
    "copies that share small helpers": `cells(origin?: Point) { const all = new Set<Point>();
      if (origin) for (const dot of this.inked()) this.put(all, dot, origin);
      else for (const dot of this.inked()) this.put(all, dot, this.home!); ${HERE}
      return all; }
      inked() { return this.dots.filter((dot) => dot.parts[0] > 0); } put(all: Set<Point>, a: Point, b: Point) { all.add(a.plus(b)); }`,
    "copies that add with a method named like a set's": `cells(p?: Sum) { const all = new Set(); const home = new Sum();
      if (p) for (const dot of this.inked()) all.add(p.add(dot));
      else for (const dot of this.inked()) all.add(home.add(dot)); ${HERE}
      return all; } inked() { return this.dots.filter((dot) => dot.parts[0] > 0); } --- class Sum { add(p: Point) { return p; } }`,
    "a copy as callbacks": `cells(origin?: Point) { const own = () => this.dots.map((d) => d.plus(this.home!)); ${HERE}
      return new Set(origin ? this.dots.map((d) => d.plus(origin)) : own()); }`,
    "copies given to one loop": `cells(origin?: Point) { const all = new Set<Point>();
      if (origin) this.each((d) => all.add(d.plus(origin)));
      else this.each((d) => all.add(d.plus(this.home!))); ${HERE}
      return all; } each(visit: (d: Point) => void) { for (const d of this.dots) visit(d); }`,
    "a copy behind arguments.length": `cells(origin?: Point) { switch (arguments.length) { case 0: ${COPY} } ${MAIN} }`,
    "a copy behind a rest parameter": `cells(...args: Point[]) { if (args.length < 1) ${COPY} const origin = args[0]; ${MAIN} }`,
    "a copy behind typeof": `cells(origin?: Point) { if (typeof origin === "undefined" && this.home) ${COPY} ${MAIN} }`,
    "a copy behind instanceof": `cells(origin?: Point) { if (origin instanceof Point) ${MAIN} ${loop("this.home!")} }`,
    "a copy behind a flag": `cells(origin?: Point) { let own = false; if (!origin) own = true; if (own) ${COPY} ${MAIN} }`,
    "a copy behind a predicate": `cells(origin?: Point) { if (isMissing(origin)) ${COPY} ${MAIN} } --- const isMissing = (v: unknown) => v === undefined;`,
    "a copy behind a longer predicate": `cells(...args: Point[]) { const origin = args.at(0); if (!this.has(origin)) ${COPY} ${MAIN} }
      has(p?: Point) { if (p === undefined) { return false; } return true; }`,
    "a copy behind a null default": `cells(origin: Point | null = null) { if (origin === null) ${COPY} ${MAIN} }`,
    "a copy behind a comparison with the default": `cells(origin = this.home) { if (origin === this.home) ${loop("this.home!")} ${MAIN} }`,
    "a copy behind a comparison with the fallback": `cells(p?: Point) { const origin = p ?? this.home; if (this.home !== origin) ${MAIN} ${loop("this.home!")} }`,
    "a copy further down": `cells(origin?: Point) { return this.at(origin ?? null); } at(origin: Point | null) { if (!origin) ${COPY} ${MAIN} }`,
    "a copy chosen as a function": `cells(origin?: Point) { const run = origin ? this.at : this.atHome; return run.call(this, origin ?? this.home!); }
      ${helper("at")} ${helper("atHome", HERE)}`,
    "a copy after a call for show": `cells(origin?: Point): Set<Point> { if (!origin) { this.cells(this.home!); ${COPY} } ${MAIN} }`,
    "a copy after a ?? for show": `cells(p?: Point) { const origin = p ?? this.home; if (!p) ${COPY} ${MAIN} }`,
    "a stored answer": `kept = new Set<Point>(); cells(origin?: Point) { if (!origin) return this.kept; ${loop("origin", HERE)} }`,
    "a required parameter": `cells(origin: Point) ${MAIN}`,
    "no parameter": `cells() ${loop("this.home!")}`,
    "a stub": 'cells(origin?: Point): Set<Point> { throw new Error("not implemented"); }',
  },
});

const PRICE = "export function price(net: number, rate?: number): number { throw 1; }";

testRule({
  use: { rule: "delegates", in: "price", parameter: "rate" },
  template: PRICE,
  around: (body) => `export function price(net: number, rate?: number): number { ${body} }`,
  passes: {
    "one formula": "return net + net * (rate ?? 1 / 5);",
    "one more step": "const whole = net * 100; return rate === undefined ? whole : whole * rate;",
  },
  fails: { "two formulas": "if (rate === undefined) return net + net * 0.2; return net + net * rate;" },
});

it("refuses a parameter that the template does not have", async () => {
  const checked = check(
    { rule: "delegates", in: "price", parameter: "rat" },
    "export const price = () => 1;",
    PRICE,
  );
  await expect(checked).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringContaining('Did you mean "rate"?'),
  });
});
