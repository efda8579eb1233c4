import { expect, it } from "vitest";
import { testCommandOf } from "./test-command.js";

const ALL = { jest: "1", vitest: "1", mocha: "1" };

function commandOf(scripts: string | object, devDependencies: object = ALL, usesNodeTest = false) {
  return testCommandOf(
    { scripts: typeof scripts === "string" ? { test: scripts } : scripts, devDependencies },
    usesNodeTest,
  );
}

it.each([
  ["vitest run --coverage --reporter verbose", { framework: "vitest", args: [], patterns: [] }],
  [
    "vitest --typecheck --environment jsdom src",
    { args: ["--typecheck", "--environment", "jsdom"], patterns: ["src"] },
  ],
  ["jest --no-cache ./*", { framework: "jest", args: [], patterns: ["./*"] }],
  ["corepack pnpm jest --watchAll -c test/jest.json", { framework: "jest", args: ["-c", "test/jest.json"] }],
  ["cross-env TZ=UTC NODE_OPTIONS='--a --b' npx jest", { env: { TZ: "UTC", NODE_OPTIONS: "--a --b" } }],
  ["export MODE=test && jest || true", { env: { MODE: "test" }, build: [] }],
  [
    "node --experimental-vm-modules node_modules/jest/bin/jest.js",
    { framework: "jest", nodeArgs: ["--experimental-vm-modules"] },
  ],
  [
    "nyc --reporter=text mocha -R dot -u tdd --timeout 5000 'test/**/*.ts'",
    { args: ["-u", "tdd", "--timeout", "5000"], patterns: ["test/**/*.ts"] },
  ],
  [
    "mocha --exit test -r ts-node/register",
    { args: ["--exit", "-r", "ts-node/register"], patterns: ["test"] },
  ],
  [
    "node --import tsx --test --test-reporter=spec a.test.ts",
    { framework: "node:test", nodeArgs: ["--import", "tsx"], args: [] },
  ],
  ["tsx --test", { framework: "node:test", nodeArgs: ["--import", "tsx"] }],
  ["rm -rf dist/* && tsc && mocha dist/test", { build: ["rm -rf dist/*", "tsc"], patterns: ["dist/test"] }],
  ["vitest run && tsc --noEmit", { build: ["tsc --noEmit"] }],
  ["tsc -p tsconfig.test.json", { framework: "tsc", build: [], args: ["-p", "tsconfig.test.json"] }],
])("reads %s", (script, expected) => {
  expect(commandOf(script)).toMatchObject(expected);
});

it("follows the scripts that the test script calls, and leaves style to a criterion", () => {
  const scripts = {
    pretest: "run-s lint build",
    lint: "eslint .",
    build: "tsc",
    test: "npm run unit -- --ci",
    unit: "jest && npm test",
  };
  expect(commandOf(scripts)).toMatchObject({
    framework: "jest",
    build: ["tsc"],
    notes: [expect.stringContaining('"lint" criterion')],
  });
});

it("needs neither Yarn nor a program that only starts the other scripts", () => {
  const scripts = {
    test: "corepack yarn node run.mjs",
    types: "corepack yarn tsc --noEmit",
    tst: "yarn tstyche",
    unit: "TZ=UTC pnpm exec jest --no-cache",
  };
  const program =
    "execSync('corepack yarn types'); if (flag) execSync('yarn tst'); execSync(`npm run unit`);";
  expect(testCommandOf({ scripts, devDependencies: ALL }, false, { "run.mjs": program })).toMatchObject({
    framework: "jest",
    build: ["tsc --noEmit"],
    plainScript: "tsc --noEmit && TZ=UTC jest --no-cache",
  });
  expect(commandOf("tsc && jest").plainScript).toBeUndefined();
});

it("goes by the packages and the imports where the script names no framework", () => {
  expect(commandOf("node run-tests.mjs", { mocha: "1" })).toMatchObject({ framework: "mocha", build: [] });
  expect(commandOf({}, {}, true).framework).toBe("node:test");
  expect(commandOf('echo "no test" && exit 1', {})).toMatchObject({ framework: "vitest", usesStandIn: true });
});

it("lets Vitest stand in for a framework that is not installed", () => {
  expect(commandOf("jest --forceExit", {})).toMatchObject({
    framework: "vitest",
    usesStandIn: true,
    args: [],
  });
});

it.each([
  ["ava", "run with ava, which Shipshape cannot drive"],
  ["jest && playwright test", "run with playwright"],
  ["jest && mocha", "both jest and mocha"],
  ["cd server && jest", "changes folder"],
])("refuses %s", (script, message) => {
  expect(() => commandOf(script)).toThrow(message);
});
