import fc from "fast-check";
import { expect, it } from "vitest";
import { idSchema, ownersOf } from "../../model/rubric.js";
import { sumPoints } from "../../model/scoring.js";
import { draftCriteria, shareOut } from "./criteria.js";

const test = (file: string, ...path: string[]) => ({ file, path, passesOnStubs: false });

it("makes a criterion of each top-level suite, and of each file's loose tests", () => {
  const tests = [
    test("a.test.js", "isLeap", "x"),
    test("b.test.js", "isLeap", "y", "z"),
    test("t/b.test.js", "loose"),
  ];
  expect(draftCriteria(tests, 100, () => [])).toEqual([
    { id: "is-leap", title: "isLeap", points: 67, kind: "tests", suites: ["isLeap"] },
    { id: "b", title: "t/b.test.js", points: 33, kind: "tests", suites: ["t/b.test.js"] },
  ]);
});

it("says which file a suite grades only where it is about one, and needs some work there", () => {
  const tests = [test("a", "A", "x"), test("b", "B", "x"), { ...test("a", "C", "x"), passesOnStubs: true }];
  const subjects = { a: ["a.js"], b: ["a.js", "b.js"] };
  expect(draftCriteria(tests, 3, (file) => subjects[file]).map(({ grades }) => grades)).toEqual([
    ["a.js"],
    undefined,
    undefined,
  ]);
});

it("uses hundredths where whole points would leave a suite with none", () => {
  expect(shareOut(2, [1, 1, 1])).toEqual([0.67, 0.67, 0.66]);
  expect(shareOut(1, [1000, 1])).toEqual([0.99, 0.01]);
});

it("puts every test in exactly one criterion, with ids of their own and points that add up", () => {
  const name = fc.constantFrom("a", "A", "b", "a > b", "", "é", "日本", "a.js");
  const one = fc.record({
    file: fc.constantFrom("x.test.js", "y.test.js"),
    path: fc.array(name, { minLength: 1, maxLength: 3 }),
  });
  const named = one.filter(({ path }) => path.at(-1) !== "");
  fc.assert(
    fc.property(fc.array(named, { minLength: 1 }), fc.integer({ min: 1, max: 20000 }), (tests, cents) => {
      const criteria = draftCriteria(tests, cents / 100, () => []);
      for (const each of tests)
        expect(ownersOf(each, new Map(criteria.map(({ id, suites }) => [id, suites])))).toHaveLength(1);
      expect(new Set(criteria.map(({ id }) => idSchema.parse(id))).size).toBe(criteria.length);
      expect(sumPoints(criteria.map(({ points }) => points))).toBe(cents / 100);
    }),
    { seed: 1, numRuns: 200 },
  );
});
