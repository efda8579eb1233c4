import { beforeAll, expect, it } from "vitest";
import { Analyst } from "../engine/analysis/analyst.js";
import { loadCourse } from "../engine/course/course.js";
import { loadMaterial } from "../engine/course/material.js";
import { auditAssignment } from "../engine/grading/audit/audit.js";
import { waiversSchema } from "../engine/model/audit.js";
import { inProcess } from "./support/in-process.js";
import { scratch, writeFiles } from "./support/shipshape.js";

const WAIVERS = "graders/course/clamp/waivers.json";
const HIDDEN = "graders/course/clamp/hidden/clamp.test.ts";

function suite(tests: string): string {
  return `import { describe, expect, it } from "vitest";
import { clamp } from "../../src/clamp.js";
describe("clamp", () => {
  it("lowers a large value", () => expect(clamp(9, 5)).toBe(5));
  ${tests}
});`;
}

function waivers(...list: object[]): string {
  return JSON.stringify({ schemaVersion: 1, waivers: list });
}

function course(): string {
  const criteria = [{ id: "clamp", title: "Clamping", kind: "tests", points: 1, suites: ["clamp"] }];
  return scratch({
    "rubric.json": JSON.stringify({
      schemaVersion: 1,
      assignments: [{ id: "clamp", title: "Clamp", points: 1, criteria }],
    }),
    "reference/clamp/src/clamp.ts": `export function clamp(value: number, most: number): number {
  if (value > most) return most;
  return value;
}
`,
    "student-template/clamp/README.md": "# Clamp",
    "student-template/clamp/tsconfig.json": '{ "compilerOptions": { "strict": true, "lib": ["ES2023"] } }',
    [WAIVERS]: waivers(
      { in: "clamp", find: "value < most", replace: "true", reason: "Gone." },
      { in: "clamp", find: "value > most", replace: "false", reason: "Caught." },
    ),
  });
}

// An audit is slow, so this one finds every kind of flaw. installed.test.ts has one that finds none.
const cwd = course();
let report: string;

function auditWith(luck: number) {
  writeFiles(cwd, {
    [HIDDEN]: suite(`let shared = 0;
      it("sets up", () => expect((shared = clamp(1, 5))).toBe(1));
      it("leans on the last", () => expect(clamp(shared, 5)).toBe(1));
      it("trusts its luck", () => expect(clamp(Math.floor(Math.random() * 2), 5)).toBe(${luck}));
      it("wants a function", () => expect(typeof clamp).toBe("function"));`),
  });
  return inProcess(["verify", "--audit"], { cwd });
}

beforeAll(async () => {
  await inProcess(["template"], { cwd });
  // Only the guess that comes true with the usual seed gets as far as the audit.
  const first = await auditWith(0);
  const { code, stdout, stderr } = first.stdout.includes("Audit of") ? first : await auditWith(1);
  expect(code, stdout + stderr).toBe(1);
  report = stdout;
});

it("lists the changes that pass", () => {
  expect(report).toContain("reference/clamp/src/clamp.ts:2: moved boundary in clamp");
  expect(report).toMatch(/- +if \(value > most\) return most;\n +\+ +if \(value >= most\) return most;/);
  expect(report).toContain("3 changes to the reference, 2 caught, 0 waived, 1 not caught");
});

it("names unsound tests, and waivers that waive nothing", () => {
  expect(report).toMatch(/Flaky.*\n {2}clamp > trusts its luck .*\n\n/);
  expect(report).toMatch(/another order.*\n {2}clamp > leans on the last .*\n\n/);
  expect(report).toMatch(/bare template.*\n {2}clamp > wants a function .*\n\n/);
  expect(report).toMatch(/waivers\[0\].*Did you mean `value > most`/);
  expect(report).toMatch(/waivers\[1\].*A test catches this change/);
});

it("takes a pasted waiver, once it has a reason, for that change alone", async () => {
  const pasted = JSON.parse(/To waive: (.*>=.*)/.exec(report)?.[1] ?? "");
  expect(() => waiversSchema.parse(JSON.parse(waivers(pasted)))).toThrow("Say why");
  writeFiles(cwd, { [WAIVERS]: waivers({ ...pasted, reason: "Both return the same number." }) });

  const loaded = await loadCourse(cwd);
  const material = await loadMaterial(loaded, loaded.rubric.assignments[0]);
  const { text } = await Analyst.use((analyst) =>
    auditAssignment(loaded, material, { analyst, runTests: async () => [] }),
  );
  expect(text).toContain("0 caught, 1 waived, 2 not caught");
  expect(text).not.toContain("value >= most");
});
