import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { parse } from "csv-parse/sync";
import { scratch } from "./shipshape.js";

export const RIGHT = "export function double(n: number): number {\n  return n + n;\n}\n";
/** Passes the pre-test, and one of the two hidden tests. */
export const NO_NEGATIVES = RIGHT.replace("n + n", "Math.abs(n + n)");

const IMPORTS =
  'import { describe, expect, it } from "vitest";\nimport { double } from "../../src/double.js";\n';

export function hiddenTests(negative = -7351): string {
  return `${IMPORTS}describe("edges", () => {
  it("keeps zero", () => expect(double(0)).toBe(0));
  it("keeps the sign", { meta: { hint: "Think of debts." } }, () => expect(double(${negative})).toBe(${2 * negative}));
});\n`;
}

export function rubric({ basics = 4, edges = 4 } = {}): string {
  const criteria = [
    { id: "basics", title: `Basics, for ${basics}`, points: basics, kind: "tests", suites: ["basics"] },
    { id: "edges", title: "Edges", points: edges, kind: "tests", suites: ["edges"], hint: `Worth ${edges}.` },
    { id: "style", title: "Style", points: 2, kind: "manual" },
  ];
  const assignment = { id: "double", title: "Doubling", points: basics + edges + 2, criteria };
  return JSON.stringify({ schemaVersion: 1, assignments: [assignment] });
}

/** A folder with a course that grades quickly, and these further files. */
export function tinyCourse(files: Record<string, string | Uint8Array> = {}): string {
  return scratch({
    "rubric.json": rubric(),
    "reference/double/src/double.ts": RIGHT,
    "student-template/double/src/double.ts": RIGHT.replace(
      "return n + n",
      'throw new Error("double is not implemented")',
    ),
    "student-template/double/tsconfig.json": JSON.stringify({
      compilerOptions: {
        strict: true,
        target: "ES2023",
        // Without this, each run would also parse the browser's large library.
        lib: ["ES2023"],
        module: "ESNext",
        moduleResolution: "bundler",
        types: [],
      },
    }),
    "student-template/double/tests/pre/double.test.ts": `${IMPORTS}describe("basics", () => {
  it("doubles", () => expect(double(3)).toBe(6));
});\n`,
    "graders/course/double/hidden/double.test.ts": hiddenTests(),
    ...files,
  });
}

export function gradesIn(out: string): Record<string, Record<string, string>> {
  const rows = parse<Record<string, string>>(readFileSync(path.join(out, "grades.csv")), { columns: true });
  return Object.fromEntries(rows.map((row) => [row.student, row]));
}

export function textsIn(folder: string): Record<string, string> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = files.map((entry) => path.join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((file) => [path.relative(folder, file).replaceAll("\\", "/"), readFileSync(file, "utf8")]),
  );
}
