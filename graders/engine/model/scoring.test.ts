import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Item } from "./item.js";
import { assignmentSchema, criterionSchema } from "../criteria/rubric-schema.js";
import { scoreCriterion, totalled, unscoredResult } from "./scoring.js";

const criterion = (points: number, more = {}) =>
  criterionSchema.parse({ id: "a", title: "A", kind: "tests", suites: ["a"], points, ...more });
const items = (passed: number, failed = 0): Item[] => [
  ...Array(passed).fill({ name: "", status: "passed" }),
  ...Array(failed).fill({ name: "", status: "failed" }),
];

describe("scoreCriterion", () => {
  it("gives exactly the points when all pass, however they divide", () => {
    expect(scoreCriterion(criterion(30), items(7)).score).toBe(30);
  });

  it("gives a share, to two decimals", () => {
    expect(scoreCriterion(criterion(10), items(2, 1)).score).toBe(6.67);
    expect(scoreCriterion(criterion(3), [{ name: "", status: "failed", credit: 0.5 }]).score).toBe(1.5);
  });

  it("never rounds a miss up to full marks", () => {
    const cases = [
      fc.integer({ min: 1, max: 10_000 }),
      fc.nat(5000),
      fc.integer({ min: 1, max: 3 }),
    ] as const;
    fc.assert(
      fc.property(...cases, (cents, passed, failed) => {
        const { score } = scoreCriterion(criterion(cents / 100), items(passed, failed));
        expect(score).toBeLessThan(cents / 100);
        expect(score).toBeGreaterThanOrEqual(0);
      }),
      { seed: 1 },
    );
  });

  it("gives all or nothing where asked", () => {
    expect(scoreCriterion(criterion(5, { allOrNothing: true }), items(9, 1)).score).toBe(0);
  });

  it("takes 0 as a value", () => {
    expect(scoreCriterion(criterion(0), items(1, 1)).score).toBe(0);
    expect(scoreCriterion(criterion(4), []).score).toBe(0);
  });
});

describe("a result", () => {
  const manual = { id: "style", title: "Style", kind: "manual", points: 2 };
  const assignment = (points: number) =>
    assignmentSchema.parse({
      id: "x",
      title: "X",
      points: points + 2,
      criteria: [criterion(points), manual],
    });
  const result = totalled({
    ...unscoredResult(assignment(8), "student01", "graded"),
    criteria: assignment(8).criteria.map((each) =>
      scoreCriterion(each, each.id === "style" ? [{ name: "", status: "pending" }] : items(3, 1)),
    ),
  });

  it("needs review while a mark is pending, with the subtotal so far", () => {
    expect(result).toMatchObject({ status: "needs-review", score: 6, maxScore: 10 });
  });
});
