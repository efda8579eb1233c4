import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Item } from "../../model/item.js";
import type { Result } from "../../model/result.js";
import { isFailure, scoreCriterion, sumPoints, unscoredResult } from "../../model/scoring.js";
import { studentView } from "../../model/student-view.js";
import { withFindings, type DraftFinding } from "./findings.js";

const item = (id: string, more: Partial<Item> = {}): Item => ({ id, name: id, status: "failed", ...more });
const criterion = (id: string, points: number, items: Item[]) =>
  scoreCriterion({ id, title: id, kind: "tests", points } as never, items);
const resultOf = (more: Partial<Result>) => ({
  ...unscoredResult({ id: "queue", title: "Queue", points: 10 } as never, "student01", "graded"),
  ...more,
});
const bug = (items: string[], more: Partial<DraftFinding> = {}): DraftFinding => ({
  key: "bug/Queue.take",
  kind: "bug",
  title: "Queue.take gives a wrong result",
  items,
  criteria: [],
  places: [{ file: "src/Queue.ts", line: 4, member: "Queue.take" }],
  ...more,
});
const brief = ({ findings }: Result) => findings.map(({ kind, cost, items }) => [kind, cost, ...items]);

describe("findings", () => {
  const causes = [{ id: "c", kind: "missing" as const, title: "Queue.size is missing", advice: "Add it." }];
  const criteria = [
    criterion("take", 4, [item("a"), item("b")]),
    criterion("size", 6, [item("c", { cause: "c" }), item("d"), item("e", { status: "passed" })]),
  ];

  it("puts causes first, then bugs, then what is left of each criterion", () => {
    expect(brief(withFindings(resultOf({ causes, criteria }), [bug(["a", "d"])]))).toEqual([
      ["cause", 2, "c"],
      ["bug", 4, "a", "d"],
      ["criterion", 2, "b"],
    ]);
  });

  it("prices them again after items are overruled, and keeps their ids", () => {
    const before = withFindings(resultOf({ causes, criteria }), [bug(["a", "d"])]);
    const overruled = [
      criterion("take", 4, [item("a", { status: "passed" }), item("b", { status: "passed" })]),
      criterion("size", 6, [item("c", { cause: "c" }), item("d"), item("e")]),
    ];
    const after = withFindings({ ...before, criteria: overruled });
    expect(brief(after)).toEqual([
      ["cause", 2, "c"],
      ["bug", 2, "d"],
      ["criterion", 2, "e"],
    ]);
    expect(after.findings[1]).toMatchObject({ id: before.findings[1]?.id, criteria: ["size"] });
    expect(JSON.stringify(withFindings(after))).toBe(JSON.stringify(after));
  });

  it("serves a result whose items have no ids, and a criterion that lost points with no items", () => {
    const old = [criterion("take", 4, [{ name: "a", status: "failed" }]), criterion("empty", 1, [])];
    expect(brief(withFindings(resultOf({ criteria: old })))).toEqual([
      ["criterion", 4, "take/e40c292c"],
      ["criterion", 1],
    ]);
  });

  it("gives each failure to one finding, and the costs add up to the points lost", () => {
    const drawn = fc.record({ passes: fc.boolean(), credit: fc.nat(9), bug: fc.nat(3) });
    const rubric = fc.array(fc.tuple(fc.integer({ min: 1, max: 999 }), fc.array(drawn)), { maxLength: 5 });
    const property = fc.property(rubric, (rows) => {
      const bugs: string[][] = [[], [], [], []];
      const scored = rows.map(([points, items], row) =>
        criterion(
          `c${row}`,
          points / 100,
          items.map((each, index) => {
            bugs[each.bug]?.push(`${row}/${index}`);
            return item(`${row}/${index}`, each.passes ? { status: "passed" } : { credit: each.credit / 10 });
          }),
        ),
      );
      const { findings } = withFindings(
        resultOf({ criteria: scored }),
        bugs.slice(1).map((items) => bug(items)),
      );
      const failing = scored.flatMap(({ items }) => items.filter(isFailure).map(({ id }) => id));
      expect(findings.flatMap(({ items }) => items).sort()).toEqual(failing.sort());
      expect(new Set(findings.map(({ id }) => id)).size).toBe(findings.length);
      expect(sumPoints(findings.map(({ cost }) => cost))).toBe(
        sumPoints(scored.map(({ score, maxScore }) => maxScore - (score ?? 0))),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it("keeps an example from a hidden test out of the student's view", () => {
    const example = { calls: ["take([7]);"], expected: "7", actual: "8" };
    const found = [bug(["a"], { example }), bug(["b"], { example: { ...example, hidden: true } })];
    const { findings } = studentView(withFindings(resultOf({ criteria: criteria.slice(0, 1) }), found));
    expect(findings.map((finding) => finding.example)).toEqual([example, undefined]);
  });
});
