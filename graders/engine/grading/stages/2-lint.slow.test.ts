import { afterAll, describe, expect, it } from "vitest";
import { scratch } from "../../../tests/support/shipshape.js";
import { Analyst } from "../../analysis/analyst.js";
import { readLintMaterial } from "../../course/lint-material.js";
import { assignmentSchema } from "../../criteria/rubric-schema.js";
import { checkSubmission } from "../pipeline.js";
import { StageCache } from "../stage-cache.js";
import { StageRunner } from "../stage-runner.js";

const analyst = new Analyst();
afterAll(() => analyst.close());

const CONFIGS = "graders/course/sums";
const TSCONFIG = JSON.stringify({ compilerOptions: { strict: true, target: "ES2023", lib: ["ES5"] } });
const STUB = "export function same(a: unknown, b: unknown): boolean {\n  throw new Error();\n}\n";
const LOOSE = STUB.replace("throw new Error()", "return a == b");
const root = scratch({
  "node_modules/eslint-plugin-house/package.json": '{ "name": "eslint-plugin-house", "version": "1.2.3" }',
  "node_modules/eslint-plugin-house/index.js": `exports.rules = {
    "no-same": { create: (context) => ({ "Identifier[name=same]"(node) { context.report({ node, message: "Rename it" }); } }) },
    throws: { create: () => ({ DebuggerStatement() { throw new Error("Not expected"); } }) },
  };`,
  [`${CONFIGS}/eslint.config.js`]: `import js from "@eslint/js";
    import { defineConfig } from "eslint/config";
    import tseslint from "typescript-eslint";
    import shared from "../shared.cjs";
    export default defineConfig({ ignores: ["src/generated/"] }, {
      files: ["**/*.ts"],
      extends: [js.configs.recommended, tseslint.configs.recommendedTypeChecked, shared],
      languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    });`,
  "graders/course/shared.cjs": `module.exports = { plugins: { house: require("eslint-plugin-house") }, rules: { "house/no-same": "warn" } };`,
  [`${CONFIGS}/typed.ts`]: `const rules: object = { eqeqeq: 2 };\nexport default [{ rules }];`,
  [`${CONFIGS}/broken.js`]: "export default [{ rules: }];",
  [`${CONFIGS}/lacking.js`]: 'import plugin from "eslint-plugin-absent"; export default [plugin];',
  [`${CONFIGS}/old.cjs`]: 'module.exports = { extends: "eslint:recommended", env: { node: true } };',
  [`${CONFIGS}/elsewhere.js`]: 'export default [{ files: ["lib/**"], rules: { eqeqeq: 2 } }];',
});

async function linted(options: object, files: Record<string, string>, given: string[] = []) {
  const criteria = [{ id: "style", title: "Style", points: 4, kind: "lint", ...options }];
  const assignment = assignmentSchema.parse({ id: "sums", title: "Sums", points: 4, criteria, given });
  const material = {
    assignment,
    template: { "src/same.ts": STUB, ...Object.fromEntries(given.map((file) => [file, LOOSE])) },
    preTests: {},
    typeSettings: { "tsconfig.json": TSCONFIG },
    customRules: {},
    lint: await readLintMaterial(root, assignment, root),
    packagesFrom: root,
  };
  const stages = new StageRunner({ runner: {}, analyst, environment: { sandbox: [] } }, new StageCache());
  const tests = { preTests: { tests: [], testFiles: {} }, withOwnTests: false };
  const result = await checkSubmission(material, tests, { kind: "ready", notes: [], files }, stages);
  const { items, score } = result.criteria[0];
  const failed = items.filter(({ status }) => status !== "passed");
  const places = failed.map(({ name, location }) => `${name} ${location?.file}:${location?.line}`);
  return { result, items, score, failed, places };
}

describe("a lint criterion with rules", () => {
  const rules = { eqeqeq: "error", "no-var": "off", "@typescript-eslint/no-explicit-any": ["warn", {}] };

  it("has an item for each rule that is on, with the place and what to do", async () => {
    const { items, score } = await linted({ rules }, { "src/same.ts": LOOSE });
    expect(score).toBe(2);
    expect(items).toMatchObject([
      {
        name: "eqeqeq",
        reason: expect.stringContaining("Expected '===' and instead saw '=='."),
        hint: expect.stringContaining("https://eslint.org/docs/latest/rules/eqeqeq"),
        location: { file: "src/same.ts", line: 2 },
      },
      { name: "@typescript-eslint/no-explicit-any", status: "passed" },
    ]);
  });

  it.each(["/* eslint-disable */", "/* eslint eqeqeq: off */", "// eslint-disable-next-line eqeqeq"])(
    "is not turned off by %s",
    async (comment) => {
      const { failed } = await linted({ rules }, { "src/same.ts": LOOSE.replace("{\n", `{ ${comment}\n`) });
      expect(failed).toMatchObject([
        { name: "eqeqeq", reason: expect.stringContaining("does not turn a rule off") },
      ]);
    },
  );

  it.each([
    ["src/same.ts", "export function same( {"],
    ["src/extra.js", "let a; let a;"],
  ])("passes nothing while %s does not parse", async (file, text) => {
    const { score, result } = await linted({ rules: { eqeqeq: 2 } }, { "src/same.ts": STUB, [file]: text });
    expect([score, result.causes[0].title]).toEqual([
      0,
      expect.stringContaining(`${file} has a syntax error`),
    ]);
  });

  it("gives the template nothing, and leaves out given files and tests", async () => {
    expect((await linted({ rules }, { "src/same.ts": `${STUB}\n` })).score).toBe(0);
    const work = { "src/same.ts": LOOSE.replace("==", "==="), "tests/own/same.test.ts": LOOSE };
    expect((await linted({ rules }, work, ["src/given.ts"])).score).toBe(4);
  });

  it("reads JavaScript, CommonJS and JSX as they are written", async () => {
    const { places } = await linted(
      { rules: { "no-undef": 2, "no-unused-vars": 2, "no-redeclare": 2 } },
      {
        "src/a.js":
          'const crypto = require("node:crypto");\nmodule.exports = () => console.log(crypto, lost);',
        "src/b.jsx": "const Box = () => null;\nexport const Page = () => <Box />;",
        "src/c.mjs": "const spare = 1;",
      },
    );
    expect(places).toEqual(["no-undef src/a.js:2", "no-unused-vars src/c.mjs:1"]);
  });

  it("gives types to the rules that need them, from each submission's own files", async () => {
    const typed = { rules: { "@typescript-eslint/no-for-in-array": "error" } };
    const loop = 'import { all } from "./all.js";\nfor (const key in all) console.log(key);';
    const work = (all: string) => ({
      "src/same.ts": loop,
      "src/b.js": loop,
      "src/all.ts": `export const all = ${all};`,
    });
    const { failed } = await linted(typed, work("[1]"));
    expect(failed).toMatchObject([
      { location: { file: "src/b.js" }, others: [{ location: { file: "src/same.ts" } }] },
    ]);
    expect((await linted(typed, work("{ a: 1 }"))).score).toBe(4);
  });

  it("uses the course's plugin, and asks for a review where a rule throws", async () => {
    const house = { rules: { "house/no-same": 2, "house/throws": 2 } };
    expect((await linted(house, { "src/same.ts": LOOSE })).places).toEqual(["house/no-same src/same.ts:1"]);
    const { result, score } = await linted(house, { "src/same.ts": "debugger;" });
    expect([score, result.reviewIds]).toEqual([0, ["not-linted"]]);
  });
});

describe("a lint criterion with a config", () => {
  it("loads its imports, keeps its ignores, and is not escaped by another ending", async () => {
    const { places, items } = await linted(
      { config: "eslint.config.js", rules: { eqeqeq: "error" } },
      { "src/same.ts": LOOSE, "src/generated/a.ts": "debugger;" },
    );
    expect(places.sort()).toEqual(["eqeqeq src/same.ts:2", "house/no-same src/same.ts:1"]);
    expect(items.map(({ name }) => name)).toContain("@typescript-eslint/no-floating-promises");
    const moved = await linted({ config: "eslint.config.js" }, { "src/b.js": "debugger;" });
    expect(moved.places).toEqual(["no-debugger src/b.js:1"]);
  });

  it("may be TypeScript, and named from the course's root", async () => {
    const { places } = await linted({ config: `${CONFIGS}/typed.ts` }, { "src/same.ts": LOOSE });
    expect(places).toEqual(["eqeqeq src/same.ts:2"]);
  });
});

it.each([
  [{}, 'needs "rules" or "config"'],
  [{ rules: { eqeqe: 2 } }, 'There is no rule "eqeqe". Did you mean "eqeqeq"?'],
  [
    { rules: { "@typescript-eslint/no-explicit-an": 2 } },
    'Did you mean "@typescript-eslint/no-explicit-any"?',
  ],
  [{ rules: { "react/jsx-key": 2 } }, "npm install eslint-plugin-react"],
  [{ rules: { eqeqeq: [2, "often"] } }, /in rubric.json\. .*"often"/],
  [{ rules: { eqeqeq: "off" } }, "No rule is on"],
  [{ config: "absent.js" }, "absent.js, which is missing"],
  [{ config: "broken.js" }, `must be fixed in ${CONFIGS}/broken.js. Unexpected token`],
  [{ config: "lacking.js" }, 'Run "npm install eslint-plugin-absent"'],
  [{ config: "old.cjs" }, "flat config"],
  [{ config: "elsewhere.js" }, "No rule is on"],
])("refuses %j", async (options, message) => {
  const refusal = linted(options, { "src/same.ts": LOOSE });
  await expect(refusal).rejects.toThrow(message);
  await expect(refusal).rejects.toMatchObject({ name: "InputError" });
});
