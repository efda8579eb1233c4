import { appendFileSync, cpSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { entry, record } from "../../gradebook/class.fixture.js";
import { codedWork, ITEMS, marking } from "../marking/marking.fixture.js";
import { TestClass } from "./class.fixture.js";
import { mergeShards } from "./merge-shards.js";

const student = "student01";
const mark = (value) => ({ kind: "mark", student, criterion: "style", value, reason: "Read" }) as const;
const type = (graded, row) => appendFileSync(graded.out.pathOf("adjustments.csv"), `${row}\n`);
const deleteRows = (graded, pattern) =>
  graded.write("adjustments.csv", graded.read("adjustments.csv").replace(pattern, ""));

function copyOf(graded) {
  const copy = new TestClass();
  cpSync(graded.out.root, copy.out.root, { recursive: true });
  return copy;
}

async function merged(parts, into = new TestClass()) {
  const { warnings } = await mergeShards(
    parts.map(({ out }) => out.root),
    into.out.root,
    () => undefined,
  );
  return { into, warnings, grade: (await into.exported())[student] };
}

describe("merge, of copies that were marked apart", () => {
  it("joins what each decided, also from a session that was killed, and changes nothing the second time", async () => {
    const { graded: first } = await marking();
    await first.decide(mark(0));
    const second = copyOf(first);
    await first.decide({ kind: "item", student, item: ITEMS[3], verdict: "pass", reason: "Fine" });
    await (await second.session()).record([mark(1)], "marker2");
    const { into, grade, warnings } = await merged([first, second]);
    expect([grade.score, grade.withheld, warnings]).toEqual([9, undefined, []]);
    const files = () => ["decisions.jsonl", "adjustments.csv", "grades.csv"].map((each) => into.read(each));
    const once = files();
    await merged([second, first], into);
    expect(files()).toEqual(once);
  });

  it.each([
    ["logged", (graded, value) => graded.decide(mark(value), `marker${value}`)],
    ["typed", (graded, value) => type(graded, `student01,mark,style,${value},Typed`)],
  ])("shows a conflict between %s marks, until one is undone", async (_, give) => {
    const { graded: first } = await marking();
    const second = copyOf(first);
    await give(first, 1);
    await give(second, 2);
    for (const outcome of [await merged([first, second]), await merged([second], first)]) {
      expect(outcome.warnings[0]).toMatch(/conflict for student01: .*style=1.*style=2/);
      expect(outcome.grade.withheld).toMatch(/decided differently/);
      const [{ decisions }] = await (await outcome.into.session()).conflicts();
      await outcome.into.decide({ kind: "undo", decision: decisions[1].id });
      expect((await merged([second], outcome.into)).grade).toMatchObject({ score: 7, withheld: undefined });
    }
  });

  it("holds everyone who has a deduction whose points are in conflict", async () => {
    const { graded: first, session } = await marking();
    const define = (points) => ({ kind: "define", deduction: "names", points, text: "Names" }) as const;
    await session.record([define(1), { kind: "deduct", student, deduction: "names" }], "marker1");
    const second = copyOf(first);
    await first.decide(define(0.5));
    await second.decide(define(2), "marker2");
    expect((await merged([first, second])).grade.withheld).toMatch(/decided differently on "Style"/);
  });

  it("takes the results of the first, and flags what the other decided on older files", async () => {
    const { graded: first } = await marking({ student01: codedWork(3) });
    const second = copyOf(first);
    await second.decide({ kind: "score", student, value: 5, reason: "Read" });
    await first.batch(record(), { student01: codedWork(4, "second") });
    const { grade, warnings } = await merged([first, second]);
    expect(warnings).toEqual([expect.stringContaining("were graded differently")]);
    expect(grade.withheld).toMatch(/submission has changed since staff decided on the score/);
  });
});

describe("merge, of a row that has gone", () => {
  async function copiesWithPoints() {
    const { graded: kept } = await marking({ student01: codedWork(3) });
    await kept.decide(mark(2));
    const { receipt } = await kept.adjust(student, { value: "1" });
    return { kept, changed: copyOf(kept), id: /--undo (\w+)/.exec(receipt)[1] };
  }

  it("leaves it out if one copy deleted it, in either order, and can still restore it", async () => {
    const { kept, changed } = await copiesWithPoints();
    deleteRows(changed, /.*points.*\n/);
    await changed.applyEdits();
    for (const parts of [
      [kept, changed],
      [changed, kept],
    ]) {
      const { into, grade } = await merged(parts);
      expect(grade).toMatchObject({ score: 8, withheld: undefined });
      await into.applyEdits(true);
      expect(into.result(student).score).toBe(9);
    }
  });

  it("holds the grade if nobody has confirmed the deletion", async () => {
    const { kept, changed } = await copiesWithPoints();
    deleteRows(changed, /.*points.*\n/);
    for (const parts of [[changed], [kept, changed]])
      expect((await merged(parts)).grade.withheld).toMatch(/has gone.*points 1/);
  });

  it("takes it from the folder that is merged into only for an undo", async () => {
    const { kept, changed, id } = await copiesWithPoints();
    const undone = copyOf(changed);
    deleteRows(changed, /.*points.*\n/);
    expect(await merged([changed], kept)).toMatchObject({
      grade: { score: 9 },
      warnings: [expect.stringContaining(`--undo ${id}`)],
    });
    await undone.decide({ kind: "undo", decision: id });
    expect(await merged([undone], kept)).toMatchObject({
      grade: { score: 8, withheld: undefined },
      warnings: [],
    });
  });

  it("does not bring a shard's row back once the merged folder has deleted it", async () => {
    const entries = [entry("student01"), entry("student02")];
    const shards = [new TestClass(), new TestClass()];
    for (const [index, shard] of shards.entries())
      await shard.batch(record({ entries, shard: { index: index + 1, count: 2 } }), {
        [entries[index].id]: codedWork(3),
      });
    type(shards[0], "student01,mark,style,2,Typed\nstudent01,points,,1,Typed");
    const { into, grade } = await merged(shards);
    expect(grade.score).toBe(9);
    deleteRows(into, /.*points.*\n/);
    await into.applyEdits();
    expect((await merged(shards, into)).grade).toMatchObject({ score: 8, withheld: undefined });
  });
});
