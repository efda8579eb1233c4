import { describe, expect, it } from "vitest";
import { materialOf } from "../material.fixture.js";
import { writeStubs } from "../stubs/stubs.js";
import { staffTestProblems } from "./staff-tests.js";

const reference = {
  "src/Money.ts": `export interface Amount { plus(other: Money): Money }
export class Money implements Amount {
  constructor(private cents: number) {}
  plus(other: Money): Money { return new Money(this.cents + other.cents); }
  split(): Money[] { return [this]; }
  orNone(): Money | null { return null; }
  getCents(): number { return this.cents; }
  private round(): void {}
  protected unit(): string { return "c"; }
  protected kept(): void {}
  /** @internal */
  audit(): void {}
  private static rate(): number { return 1; }
}
export class Euro extends Money {}
export class Point { constructor(public x: number) {} }
export class Price { constructor(public money: Money) {} }
export class Bank { private constructor() {} }
export class Wallet { open(): void {} }
export function amount(): Amount { return new Money(1); }
/** @internal */
export function helper(): void {}`,
  "src/Given.ts": "export class Given { private n = 1; }",
};
const assignment = { given: ["src/Given.ts"], template: { keep: ["Money.kept"], empty: ["Wallet"] } };
const template = writeStubs({ ...materialOf({}, assignment), reference });

function problemsOf(test: string, top = "") {
  const text = `import { assert, describe, expect, it, vi } from "vitest"; ${top}
    import * as all from "../../src/Money.js";
    import { amount, Bank, Euro, Money, Point, Price, Wallet } from "../../src/Money.js";
    import { Given } from "../../src/Given.js";
    const m = new Money(1);
    describe("Money", () => { it("adds", async () => { ${test} }); });`;
  const hiddenTests = { "tests/hidden/a.test.ts": text };
  return staffTestProblems({
    ...materialOf(template, assignment),
    reference,
    hiddenTests,
    mutants: [],
    cacheFolder: "",
  });
}

const TEST = '"Money > adds" at tests/hidden/a.test.ts:6';

describe("a comparison that #private fields would defeat", () => {
  it.each([
    "expect(m.plus(m)).toEqual(new Money(2));",
    "expect(m.plus(m)).not.toStrictEqual(m);",
    "expect.soft(m.split()).toEqual([m]);",
    "expect(m.split()).toContainEqual(m);",
    "expect(new Map([[1, m]])).toEqual(new Map([[1, m]]));",
    "expect({ a: m.orNone() }).toMatchObject({ a: m.orNone() });",
    "expect(new Price(m)).toEqual(new Price(m));",
    "await expect(Promise.resolve(m)).resolves.toEqual(m);",
    "expect(m.split()).toEqual(expect.arrayContaining([m]));",
    "expect(vi.fn()).toHaveBeenLastCalledWith(1, m);",
    'expect({ m }).toHaveProperty("m", m);',
    "expect(m).to.deep.equal(m);",
    "assert.deepEqual(m.plus(m), m);",
    "expect(amount()).toEqual(amount());",
    "expect(m).toEqual({ cents: 1 });",
    "const row: any = m; expect(m.plus(m)).toEqual(row);",
  ])("is named: %s", (test) => {
    expect(problemsOf(test)).toEqual([expect.stringContaining(`${TEST} compares objects of Money with`)]);
  });

  it("is named for a subclass, and in a helper", () => {
    const helper = "const same = <T extends Euro>(a: T, b: T) => expect(a).toEqual(b);";
    expect(problemsOf("", helper)).toEqual([
      expect.stringMatching(/^A helper at \S+:1 compares objects of Euro/),
    ]);
  });

  it.each([
    "expect(m.plus(m).getCents()).toEqual(2); expect(m.orNone()).toBe(m); expect(m.split()).toContain(m);",
    "expect(m.orNone()).toEqual(null); expect(m.split()).toEqual([]); expect({ a: m.orNone() }).toEqual({ a: null });",
    "expect(m).toEqual(expect.any(Money)); expect(m.split()).toEqual([expect.anything()]);",
    "expect(new Point(1)).toEqual(new Point(1)); expect(new Given()).toEqual(new Given());",
    "expect.addEqualityTesters([(a, b) => (a instanceof Money ? a.getCents() === b.getCents() : undefined)]); expect(m).toEqual(m);",
  ])("is not seen in: %s", (test) => expect(problemsOf(test)).toEqual([]));
});

describe("a use of what the template lacks", () => {
  it.each([
    ["m.round();", "Money.round"],
    ["m.orNone()?.audit();", "Money.audit"],
    ["(m as any).unit();", "Money.unit"],
    ['m["cents"];', "Money.cents"],
    ["const { cents } = m as any;", "Money.cents"],
    ["new Euro(1).round();", "Money.round"],
    ["Money.rate();", "Money.rate"],
    ['vi.spyOn(Money.prototype as any, "round");', "Money.round"],
    ['class Yen extends Money { protected override unit() { return "y"; } }', "Money.unit"],
    ["new (class extends Money { show() { return this.unit(); } })(1);", "Money.unit"],
    ["new Bank();", "Bank.constructor"],
    ["all.helper();", "helper"],
  ])("is named: %s", (test, symbol) => {
    expect(problemsOf(test)).toEqual([expect.stringContaining(`${TEST} uses ${symbol}, which`)]);
  });

  it("is named at an import", () => {
    expect(problemsOf("", 'import { helper as h } from "../../src/Money.js";')).toEqual([
      expect.stringContaining("a.test.ts:1 uses helper"),
    ]);
  });

  it.each([
    "m.plus(m); (m as any).kept(); new Given()['n']; new Wallet().open();",
    "const round = 'plus'; m[round](m); ({ round() {} }).round(); class Yen extends Money { extra() {} }",
  ])("is not seen in: %s", (test) => expect(problemsOf(test)).toEqual([]));
});
