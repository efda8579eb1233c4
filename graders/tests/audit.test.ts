import { expect, it } from "vitest";
import { waiversSchema } from "../engine/model/audit.js";
import { scratch, shipshape, writeFiles } from "./support/shipshape.js";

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

async function course(tests: string): Promise<string> {
  const criteria = [{ id: "clamp", title: "Clamping", kind: "tests", points: 1, suites: ["clamp"] }];
  const cwd = scratch({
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
    [HIDDEN]: suite(tests),
  });
  await shipshape(["template"], { cwd });
  return cwd;
}

it("lists the changes that pass, until a test or a pasted waiver covers each", async () => {
  const cwd = await course("");
  const weak = await shipshape(["verify", "--audit"], { cwd });
  expect(weak.code).toBe(1);
  expect(weak.stdout).toContain("reference/clamp/src/clamp.ts:2: moved boundary in clamp");
  expect(weak.stdout).toMatch(/- +if \(value > most\) return most;\n +\+ +if \(true\) return most;/);
  expect(weak.stdout).toContain("3 changes to the reference, 1 caught, 0 waived, 2 not caught");

  const pasted = JSON.parse(/To waive: (.*>=.*)/.exec(weak.stdout)?.[1] ?? "");
  expect(() => waiversSchema.parse(JSON.parse(waivers(pasted)))).toThrow("Say why");
  writeFiles(cwd, {
    [HIDDEN]: suite('it("keeps a small value", () => expect(clamp(1, 5)).toBe(1));'),
    [WAIVERS]: waivers({ ...pasted, reason: "Both return the same number." }),
  });
  const strong = await shipshape(["verify", "--audit"], { cwd });
  expect(strong).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("2 caught, 1 waived, 0 not caught"),
  });
});

async function auditUnsound(luck: number) {
  const cwd = await course(`let shared = 0;
    it("sets up", () => expect((shared = clamp(1, 5))).toBe(1));
    it("leans on the last", () => expect(clamp(shared, 5)).toBe(1));
    it("trusts its luck", () => expect(clamp(Math.floor(Math.random() * 2), 5)).toBe(${luck}));
    it("wants a function", () => expect(typeof clamp).toBe("function"));`);
  writeFiles(cwd, {
    [WAIVERS]: waivers(
      { in: "clamp", find: "value < most", replace: "true", reason: "Gone." },
      { in: "clamp", find: "value > most", replace: "false", reason: "Caught." },
    ),
  });
  return shipshape(["verify", "--audit"], { cwd });
}

it("names unsound tests, and waivers that waive nothing", async () => {
  // Only the guess that comes true with the usual seed gets as far as the audit.
  const first = await auditUnsound(0);
  const { code, stdout } = first.stdout.includes("Audit of") ? first : await auditUnsound(1);
  expect(code).toBe(1);
  expect(stdout).toMatch(/Flaky.*\n {2}clamp > trusts its luck .*\n\n/);
  expect(stdout).toMatch(/another order.*\n {2}clamp > leans on the last .*\n\n/);
  expect(stdout).toMatch(/bare template.*\n {2}clamp > wants a function .*\n\n/);
  expect(stdout).toMatch(/waivers\[0\].*Did you mean `value > most`/);
  expect(stdout).toMatch(/waivers\[1\].*A test catches this change/);
});
