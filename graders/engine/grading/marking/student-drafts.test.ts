import { expect, it } from "vitest";
import { record, work } from "../../gradebook/class.fixture.js";
import { TestClass } from "../class/class.fixture.js";
import { courseOf, graded } from "../pipeline.fixture.js";

async function marking(source: string) {
  const { result, items } = await graded({ source });
  const folder = new TestClass();
  await folder.batch(record({ assignment: courseOf().material.assignment }), {
    student01: { ...work(0), result },
  });
  const session = await folder.session();
  return async (criterion: string, verdict: "pass" | "fail") => {
    const item = items(criterion)[0].id;
    const request = { kind: "item", student: "student01", item, verdict, reason: "Checked" } as const;
    const { remarks } = await session.record([request], "marker1");
    const { concerns } = await session.student("student01");
    return { remarks, concerns: concerns.map(({ detail }) => detail) };
  };
}

it("says which criteria an overruling leaves blocked, until staff have seen to them", async () => {
  const overrule = await marking("loop");
  const nothing = { remarks: [], concerns: [] };
  expect(await overrule("behaviour", "fail")).toEqual(nothing);
  expect(await overrule("behaviour", "pass")).toEqual({
    remarks: [expect.stringMatching(/^student01: "Types" was blocked .* Overrule its blocked items too/)],
    concerns: [expect.stringContaining('"Types" was blocked')],
  });
  expect(await overrule("types", "pass")).toEqual(nothing);
});

it("says nothing where the need was met before the overruling", async () => {
  const overrule = await marking("take loop");
  expect(await overrule("behaviour", "pass")).toEqual({ remarks: [], concerns: [] });
});
