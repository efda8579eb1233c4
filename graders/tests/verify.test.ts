import { describe, expect, it } from "vitest";
import { inProcess } from "./support/in-process.js";
import { GOOD_TESTS, OWN_IMPORTS, tallyCourse } from "./support/tally-course.js";
import { hiddenTests, rubric, tinyCourse } from "./support/tiny-class.js";

async function failure(course: string): Promise<string> {
  const { code, stdout, stderr } = await inProcess(["verify", "--course", course]);
  expect(code, stdout + stderr).toBe(1);
  return stdout;
}

function mutants(...edits: [id: string, where: string, find: string, replace: string][]) {
  const list = edits.map(([id, where, find, replace]) => ({ id, in: where, find, replace, hint: "A hint." }));
  return { "graders/course/tally/mutants.json": JSON.stringify({ schemaVersion: 1, mutants: list }) };
}

describe("verify names", () => {
  it("each way in which the rubric and the tests disagree", async () => {
    const extra = `describe("stray", () => it("has no home", () => expect(1).toBe(1)));
      describe("edges", () => {
        it("keeps zero", () => expect(1).toBe(1));
        it.skip("is skipped", () => expect(1).toBe(1));
        it("is wrong", () => expect(double(1)).toBe(3));
      });`;
    const report = await failure(
      tinyCourse({
        "rubric.json": rubric()
          .replace('"points":10', '"points":11')
          .replace('["basics"]', '["basic", "edges > keeps the sign"]'),
        "graders/course/double/hidden/double.test.ts": hiddenTests() + extra,
      }),
    );
    expect(report).toContain("add up to 10 points, but the assignment has 11");
    expect(report).toMatch(/names the suite "basic", .* Did you mean "basics"\?/);
    expect(report).toMatch(/"stray > has no home" .* is in no criterion/);
    expect(report).toMatch(/"edges > keeps zero" .* has the same name as another/);
    expect(report).toMatch(/"edges > keeps the sign" .* more than one criterion: basics and edges/);
    expect(report).toMatch(/"edges > is skipped" .* does not run/);
    expect(report).toMatch(/"edges > is wrong" .* fails on the reference: expected 2 to be 3/);
  });

  it("a faulty version that has gone stale, or cannot be switched", async () => {
    const report = await failure(
      tallyCourse(
        {},
        mutants(
          ["stale", "double", "n * 3", "n"],
          ["renames", "double", "function double", "function twice"],
        ),
      ),
    );
    expect(report).toContain('"stale" in mutants.json does not apply');
    expect(report).toContain('"renames" must change one function\'s body');
  });

  it("an uncaught faulty version, a stale template, tests of private state, and samples that go wrong", async () => {
    const breaks = [{ in: "double", find: "n * 2", replace: "n" }];
    const samples = [
      { id: "really-right", description: "x", base: "reference", loses: ["double"] },
      { id: "really-wrong", description: "x", base: "reference", edits: breaks },
      { id: "as-expected", description: "x", base: "reference", edits: breaks, loses: ["double"] },
    ];
    const report = await failure(
      tallyCourse(
        {},
        {
          "reference/tally/tests/own/tally.test.ts":
            OWN_IMPORTS + GOOD_TESTS.replace("double(5)).toBe(10", "double(2)).toBe(4"),
          "student-template/tally/src/double.ts": "export const double = (n: number) => n * 2;",
          "student-template/tally/src/Tally.ts": "export class Tally {}",
          "graders/course/tally/hidden/inside.test.ts": `import { describe, expect, it } from "vitest";
            import { Tally } from "../../src/Tally.js";
            describe("Tally", () => describe("list", () => {
              it("is equal", () => expect(new Tally()).toEqual(new Tally()));
              it("peeks", () => expect(new Tally()["amounts"]).toEqual([]));
              it("drops a promise", () => { Promise.resolve(new Tally().list()).then((all) => expect(all).toEqual([])); });
              it("does not wait", () => { expect(Promise.resolve(new Tally().list())).resolves.toEqual([]); });
            }));`,
          "graders/course/tally/samples/samples.json": JSON.stringify({ schemaVersion: 1, samples }),
        },
      ),
    );
    expect(report).toMatch(/-double" is not caught/);
    expect(report).toContain('src/double.ts is not what the reference gives. Run "shipshape template".');
    expect(report).toContain('It earns 10 in "double"');
    expect(report).toContain('"really-right" should lose points in "double"');
    expect(report).toContain('"really-wrong" should lose nothing in "double"');
    expect(report).not.toContain("as-expected");
    expect(report).toMatch(/"Tally > list > is equal" .* compares objects of Tally with toEqual/);
    expect(report).toMatch(/"Tally > list > peeks" .* uses Tally.amounts, which is private/);
    expect(report).toContain("tests/hidden/inside.test.ts:6 can end before the assertion");
    expect(report).toMatch(/"Tally > list > does not wait" .* was not awaited/);
  });
});
