// A submission logs and throws all that it can see, and no report for students may repeat any of it.
import { readFileSync } from "node:fs";
import path from "node:path";
import { beforeAll, expect, it } from "vitest";
import { writeReport } from "../engine/cli/write-report.js";
import type { Result } from "../engine/model/result.js";
import { inProcess } from "./support/in-process.js";
import { scratch } from "./support/shipshape.js";
import { GOOD_TESTS, itemsOf, MARKERS, OWN_IMPORTS, source, tallyCourse } from "./support/tally-course.js";

const SPY = `
  const seen = [String(name), String((name as any).toString), new Error().stack, ...Object.keys(globalThis)].join(" ");
  console.log(seen);
  console.error(seen);
  try { (globalThis as any).process[seen]; } catch {}
  try { (Error as any)[seen] = (Object as any)[seen] = 1; } catch {}
  setTimeout(() => { throw new Error(seen); });
  void Promise.reject(new Error(seen));
  const breach = { kind: "refused", message: seen, location: { file: seen, line: 1 } };
  throw Object.assign(new Error(seen), { name: seen, expected: seen, actual: seen, showDiff: true, breach, frames: [{ file: seen }] });`;

const NOSY_TESTS = `
const learn = () => [String(Tally), String(Tally.prototype.list), new Tally().label("").replace(": ", "REFERENCE" + "_55de")].join();
describe(learn(), () => {
  it(learn(), { meta: { hint: learn(), label: { text: learn() } } } as any, () => { console.log(learn()); throw new Error(learn()); });
  it.each([learn()])("row %s", (text) => expect(text).toBe(""));
  it("asks for a property", () => (expect(1) as any)["_" + learn()]);
  it("passes loudly", () => { console.log(learn()); expect(new Tally().label("a"), learn()).toBe("a: 0"); });
});`;

let staff: Result;
const folder = scratch({
  ...source({ label: SPY }),
  "tests/own/good.test.ts": OWN_IMPORTS + GOOD_TESTS,
  "tests/own/nosy.test.ts": OWN_IMPORTS + NOSY_TESTS,
  "tests/own/loud.test.ts": `${OWN_IMPORTS}throw new Error(new Tally().label("REFERENCE" + "_55de"));`,
});
const course = tallyCourse();

beforeAll(async () => {
  staff = JSON.parse((await inProcess(["grade", folder, "--course", course, "--format", "json"])).stdout);
});

it("shows staff what the code saw, which is never the text of a test or of the reference", () => {
  expect(MARKERS.filter((marker) => JSON.stringify(staff).includes(marker))).toEqual(MARKERS);
  const logs = JSON.stringify(
    [...itemsOf(staff, "label"), ...staff.ownTests!].map(({ evidence }) => evidence?.logs),
  );
  expect(logs).toContain("HIDDEN_INPUT");
  expect(logs).not.toMatch(/HIDDEN_CODE|this\.amounts/);
});

it.each(["terminal", "json", "html", "markdown", "junit", "github", "gradescope"] as const)(
  "shows students none of it in %s",
  async (format) => {
    const output = path.join(scratch(), "report");
    await writeReport(staff, { format, view: "student", output });
    const report = readFileSync(output, "utf8");
    expect(report).toContain("starts at nothing (hidden)");
    expect(MARKERS.filter((marker) => report.includes(marker))).toEqual([]);
  },
);

it("names the student's tests as they stand in the source", () => {
  expect(staff.ownTests?.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["learn() > learn()", "learn() > row %s"]),
  );
});

it("gives the student's view by default in a format that is meant for students", async () => {
  const { stdout } = await inProcess(["grade", folder, "--course", course, "--format", "markdown"]);
  expect(stdout).toContain("starts at nothing (pre)");
  expect(MARKERS.filter((marker) => stdout.includes(marker))).toEqual([]);
});
