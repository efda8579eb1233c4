import { existsSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { keepingEarlier } from "../../gradebook/class-record.js";
import { assignment, entry, record, work } from "../../gradebook/class.fixture.js";
import { withReviewReasons } from "../../model/review.js";
import { failedResult, heldResult } from "../../model/scoring.js";
import { TestClass } from "./class.fixture.js";

function flagged(ids: string[], submission = "first") {
  const stored = work(4, submission);
  const reasons = ids.map((id) => ({ id, text: `Look at ${id}.` }));
  return { ...stored, result: withReviewReasons(stored.result, reasons) };
}

async function markedClass(stored, classRecord = record()) {
  const graded = new TestClass();
  await graded.batch(classRecord, { student01: stored });
  await graded.mark("student01", 2);
  return graded;
}

describe("adjust --dismiss", () => {
  it("clears the reasons of grading and of the roster, so that the score is exported", async () => {
    const entries = [entry("student01", { review: ["Not on the roster."] })];
    const graded = await markedClass(flagged(["cut-short"]), record({ entries }));
    expect(graded.result("student01").status).toBe("needs-review");
    expect((await graded.exported()).student01.withheld).toMatch(/Not on the roster. Look at cut-short/);

    expect((await graded.dismiss("student01")).remarks).toHaveLength(2);
    expect(graded.result("student01")).toMatchObject({
      status: "graded",
      review: [],
      notes: ["Reviewed by staff: Looked"],
      dismissed: [{ text: "Not on the roster." }, { id: "cut-short", reason: "Looked" }],
    });
    expect((await graded.exported()).student01).toMatchObject({ score: 10, withheld: undefined });
  });

  it.each([
    ["the same reason and files", flagged(["a"]), []],
    ["a new reason", flagged(["a", "b"]), ["Look at b."]],
    ["other files", flagged(["a"], "second"), ["Look at a."]],
  ])("is followed by a regrade with %s", async (_, regraded, review) => {
    const graded = await markedClass(flagged(["a"]));
    await graded.dismiss("student01");
    await graded.batch(record(), { student01: regraded });
    const status = review.length > 0 ? "needs-review" : "graded";
    expect(graded.result("student01")).toMatchObject({ status, review });
  });

  it("gives no mark, and --include-pending names a reason that stands behind a pending mark", async () => {
    const graded = new TestClass();
    await graded.batch(record(), { student01: flagged(["a"]) });
    expect((await graded.exported(true)).student01.cautions).toEqual([expect.stringContaining("Look at a")]);
    await graded.dismiss("student01");
    expect((await graded.exported()).student01.withheld).toMatch(/^A mark is pending for style \(/);
  });

  it("leaves held work held", async () => {
    const result = heldResult(assignment, "x", { kind: "held", reason: "Two src folders.", notes: [] });
    const graded = await markedClass({ ...work(0), result });
    await graded.dismiss("student01");
    expect(graded.result("student01")).toMatchObject({ score: null, review: ["Two src folders."] });
  });

  it("releases an earlier result that was kept when the grader failed, until other files fail", async () => {
    const failing = (submission) =>
      keepingEarlier(
        { ...work(0, submission), result: failedResult(assignment, "x", "No memory"), failure: "No memory" },
        work(4),
      );
    const graded = await markedClass(failing("first"));
    expect((await graded.exported()).student01.withheld).toMatch(/earlier run/);
    await graded.dismiss("student01");
    expect((await graded.exported()).student01.withheld).toBeUndefined();
    await graded.batch(record(), { student01: failing("second") });
    expect((await graded.exported()).student01.withheld).toMatch(/on other files/);
  });
});

describe("a mark", () => {
  const worth = (points: number, details = {}) => {
    const criteria = assignment.criteria.map((each) => (each.id === "style" ? { ...each, points } : each));
    return record({ assignment: { ...assignment, criteria }, ...details });
  };

  it.each([
    ["given again", (graded) => graded.mark("student01", 2)],
    ["replaced", (graded) => graded.mark("student01", 9)],
    ["dismissed", (graded) => graded.dismiss("student01")],
    ["back at its maximum", (graded) => graded.batch(worth(2), {})],
  ])("is flagged when its maximum changes, until it is %s", async (_, confirm) => {
    const graded = await markedClass(work(4));
    await graded.batch(worth(10), {});
    await graded.batch(worth(10), {});
    expect((await graded.exported()).student01.withheld).toMatch(/marked out of 2, and is now worth 10/);
    await confirm(graded);
    expect((await graded.exported()).student01.withheld).toBeUndefined();
  });

  it("keeps its flags when only its reason is reworded", async () => {
    const graded = await markedClass(work(4));
    await graded.batch(worth(10), { student01: work(4, "second") });
    graded.write("adjustments.csv", graded.read("adjustments.csv").replace("Read", "R?ad"));
    await graded.applyEdits();
    expect(graded.result("student01")).toMatchObject({
      status: "needs-review",
      adjustments: [{ stale: true }],
    });
  });

  it("keeps its flag while the student is out of the class, and under a new id", async () => {
    const graded = await markedClass(work(4));
    await graded.batch(record({ entries: [entry("student02")] }), { student02: work(1) });
    const entries = [entry("1001", { otherIds: ["student01"] })];
    await graded.batch(record({ entries }), { 1001: work(4, "second") });
    expect(graded.result("1001").adjustments).toMatchObject([{ value: 2, stale: true }]);
    expect((await graded.dismiss("1001")).remarks).toEqual([expect.stringMatching(/^Confirmed/)]);
    expect(graded.result("1001").adjustments?.[0].stale).toBeUndefined();
  });

  it("that the first release stored is followed too", async () => {
    const graded = await markedClass(work(4));
    const released = {
      ...JSON.parse(graded.read("state/class.json")),
      seen: undefined,
      markMaxima: undefined,
    };
    graded.write("state/class.json", JSON.stringify(released));
    await graded.batch(worth(10), {});
    expect(graded.result("student01").review).toEqual([expect.stringContaining("out of 2")]);
  });
});

describe("a row that has gone from adjustments.csv", () => {
  async function withOlderCopy(decide = (graded) => graded.adjust("student01", { value: "1" })) {
    const graded = await markedClass(work(3));
    const copy = graded.read("adjustments.csv");
    await decide(graded);
    graded.write("adjustments.csv", copy);
    return graded;
  }

  it("is named, keeps the grade out of every export, and can be restored", async () => {
    const graded = await withOlderCopy();
    const { warnings } = await graded.batch(record(), {});
    expect(warnings).toEqual([expect.stringMatching(/student01's points 1 \("Agreed"\).*--restore/)]);
    await graded.mark("student01", 2);
    expect((await graded.exported()).student01.withheld).toMatch(/has gone.*points 1/);
    expect(graded.read("removed-adjustments.csv")).toContain("student01,points,,1,Agreed");

    await graded.applyEdits(true);
    expect((await graded.exported()).student01).toMatchObject({ score: 9, withheld: undefined });
    expect(existsSync(graded.out.pathOf("removed-adjustments.csv"))).toBe(false);
  });

  it("is noticed when the mark that it overrode comes back", async () => {
    const graded = await withOlderCopy((each) => each.mark("student01", 1));
    expect((await graded.exported()).student01.withheld).toMatch(/mark style=1/);
  });

  it("is deleted for good by `adjust <out>`, which says so, and can still be restored", async () => {
    const graded = await withOlderCopy();
    expect((await graded.applyEdits()).remarks.join()).toMatch(/student01's points 1.*--restore/);
    expect((await graded.exported()).student01).toMatchObject({ score: 8, withheld: undefined });
    await graded.applyEdits(true);
    expect(graded.result("student01").score).toBe(9);
  });

  it("is not one whose value was typed over", async () => {
    const graded = await markedClass(work(3));
    graded.write("adjustments.csv", graded.read("adjustments.csv").replace(",2,", ",1,"));
    expect((await graded.batch(record(), {})).warnings).toEqual([expect.stringContaining("is now 1")]);
    expect((await graded.exported()).student01).toMatchObject({ score: 7, withheld: undefined });
  });
});

describe("a group", () => {
  const team = (size: number, hasRoster = true) => {
    const entries = ["student01", "student02", "student03", "student04"]
      .slice(0, size)
      .map((id) => entry(id, { group: "Team A", work: "team" }));
    return record({ entries, roster: hasRoster ? entries : undefined });
  };

  it("flags a member who joins after each of the others was adjusted by id", async () => {
    const graded = new TestClass();
    await graded.batch(team(2, false), { team: work(4) });
    await graded.adjust("Team A", { value: "-1" });
    await graded.batch(team(3, false), {});
    await graded.mark("Team A", 2);
    expect(graded.result("student02").status).toBe("graded");
    expect(graded.result("student03").review).toEqual([
      expect.stringContaining("before this student joined"),
    ]);
    await graded.adjust("Team A", { value: "-1" });
    expect(graded.result("student03")).toMatchObject({ status: "graded", score: 9 });
    expect(graded.result("student02").score).toBe(9);
  });

  it("has members who differ only by what staff gave one of them", async () => {
    const step = fc.record({
      what: fc.constantFrom("join", "hand in", "mark", "points", "dismiss", "points for one"),
      n: fc.integer({ min: 0, max: 2 }),
    });
    const property = fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 7 }), async (steps) => {
      const graded = new TestClass();
      let [size, own] = [2, 0];
      await graded.batch(team(size), { team: flagged(["a"]) });
      for (const [index, { what, n }] of steps.entries()) {
        const points = { value: String(n), reason: `Step ${index}` };
        if (what === "join") await graded.batch(team((size = Math.min(4, size + 1))), {});
        if (what === "hand in") await graded.batch(team(size), { team: flagged(["a"], `files${n}`) });
        if (what === "mark") await graded.mark("Team A", n);
        if (what === "points") await graded.adjust("team-a", points);
        if (what === "dismiss") await graded.dismiss("Team A");
        if (what === "points for one") await graded.adjust("student01", points).then(() => (own += n));
      }
      const [first, second, ...others] = team(size).entries.map(({ id }) => ({
        ...graded.result(id),
        student: "",
      }));
      for (const other of others) expect(other).toEqual(second);
      expect(first).toMatchObject({ status: second.status, score: second.score + own });
    });
    await fc.assert(property, { seed: 12, numRuns: 20 });
  }, 180_000);
});
