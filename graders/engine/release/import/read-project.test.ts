import { expect, it } from "vitest";
import { scratch } from "../../../tests/support/shipshape.js";
import { hiddenFilesOf } from "./hidden-files.js";
import { withAssignment } from "./import-project.js";
import { readProject } from "./read-project.js";

const testOf = (...imports: string[]) =>
  `${imports.map((each) => `import "${each}";\n`).join("")}it("a", () => {});`;
const BASE = { "src/a.ts": "export const a = 1;", "test/a.test.ts": testOf("../src/a") };

function read(files: object, packageFile: object = {}) {
  return readProject(scratch({ ...BASE, "package.json": JSON.stringify(packageFile), ...files }));
}

it("tells the solution from tests, helpers, configuration and what a build left", async () => {
  const project = await read({
    "src/a.ts": 'import "./rates.json"; import "./b"; import "fs"; export const a = 1;',
    "src/a.js": "compiled",
    "src/b.ts": "export const b = 1;",
    "src/rates.json": "{}",
    "src/main.ts": 'import { a } from "./a";\nconsole.log(a);',
    "src/render.tsx": 'import "@testing-library/react"; export const render = 1;',
    "src/__tests__/b.ts": testOf("../b", "../render"),
    "run-tests.mjs": 'import "node:child_process";',
    "prepare.js": "globalThis.x = 1;",
    "vitest.config.ts":
      'export default { test: { setupFiles: ["./prepare.js"], coverage: { include: ["src/b.ts"] } } };',
    "tsconfig.json": '{ "compilerOptions": { "outDir": "./lib" } }',
    "lib/b.js": "compiled",
    ".meta/proof.js": "another solution",
    ".npmrc": "//host/:_authToken=secret",
    "e2e/page.spec.ts": testOf("@playwright/test"),
    "test/helper.ts": "export const help = 1;",
  });
  expect(project).toMatchObject({
    source: ["src/a.ts", "src/b.ts"],
    given: ["src/main.ts", "src/rates.json"],
    tests: ["src/__tests__/b.ts", "test/a.test.ts"],
    unusedTests: ["e2e/page.spec.ts"],
    others: [
      "package.json",
      "prepare.js",
      "run-tests.mjs",
      "src/render.tsx",
      "test/helper.ts",
      "tsconfig.json",
      "vitest.config.ts",
    ],
    imports: ["node:fs"],
  });
});

it("gives nothing away of a program that the tests start, and builds it first", async () => {
  const files = {
    "src/main.ts": 'import { a } from "./a";\nconsole.log(a);',
    "test/a.test.ts": `${testOf("../src/a", "node:child_process")} run("dist/main.js")`,
  };
  const project = await read(files, { scripts: { build: "tsc", test: "vitest" } });
  expect(project).toMatchObject({
    source: ["src/a.ts", "src/main.ts"],
    given: [],
    command: { build: ["tsc"] },
  });
});

it("takes an exercise's word for what students write, and its task for the handout", async () => {
  const files = { solution: ["src/a.ts"], exemplar: [".meta/exemplar.ts"] };
  const project = await read(
    {
      ".meta/config.json": JSON.stringify({ files }),
      ".meta/exemplar.ts": "",
      ".docs/instructions.md": "Write a.",
      "src/api.ts": "export class Api {}",
      "__typetests__/a.tst.ts": testOf("tstyche"),
    },
    { scripts: { test: "corepack pnpm jest" }, packageManager: "pnpm@9" },
  );
  expect(project).toMatchObject({
    source: ["src/a.ts"],
    given: ["src/api.ts"],
    unusedTests: ["__typetests__/a.tst.ts"],
    exercise: { answer: files.exemplar },
  });
  expect(String(project.files["README.md"])).toBe("Write a.");
  expect(JSON.parse(String(project.files["package.json"]))).toEqual({ scripts: { test: "jest" } });
});

it("takes only the tests that the script names", async () => {
  const project = await read({ "slow/b.test.ts": testOf() }, { scripts: { test: "vitest run test/" } });
  expect(project).toMatchObject({ tests: ["test/a.test.ts"], unusedTests: ["slow/b.test.ts"] });
});

it("hides a test's snapshot and the helpers that only hidden tests import", async () => {
  const project = await read({
    "test/a.test.ts": testOf("./shared"),
    "test/b.test.ts": testOf("./shared", "./answers"),
    "test/shared.ts": "export {};",
    "test/answers.ts": "export {};",
    "test/__snapshots__/b.test.ts.snap": "",
  });
  expect(hiddenFilesOf(project, [".\\test\\b.*"])).toEqual([
    "test/b.test.ts",
    "test/__snapshots__/b.test.ts.snap",
    "test/answers.ts",
  ]);
  expect(() => hiddenFilesOf(project, ["b.test.ts"])).toThrow("--hidden b.test.ts matches no test");
});

it.each([
  [{ "test/a.test.ts": undefined }, {}, "There are no tests"],
  [{ "test/a.test.ts": testOf("@playwright/test") }, {}, "The only tests are test/a.test.ts"],
  [{ "src/a.ts": undefined }, {}, "There is no solution"],
  [{ "src/a.ts": "if (import.meta.vitest) {}" }, {}, "src/a.ts holds tests inside the solution"],
  [{}, { workspaces: ["a"] }, "npm workspaces"],
  [{}, { dependencies: { own: "file:../own" } }, 'gets own from "file:../own"'],
])("refuses %j with %j", async (changes, packageFile, message) => {
  const files = JSON.parse(
    JSON.stringify({ ...BASE, ...changes, "package.json": JSON.stringify(packageFile) }),
  );
  await expect(readProject(scratch(files))).rejects.toThrow(message);
});

it("adds an assignment to a rubric, and leaves the rest as it was typed", () => {
  expect(withAssignment('{"assignments": [{"id":"a"} ], "schemaVersion":1}', { id: "b" })).toBe(
    '{"assignments": [{"id":"a"},\n    {\n      "id": "b"\n    } ], "schemaVersion":1}',
  );
});
