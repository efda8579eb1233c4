import { afterAll, expect, it } from "vitest";
import { hasBubblewrap, scratch } from "../../../tests/support/shipshape.js";
import { countWork } from "../../analysis/count-work.js";
import { ANY_WORK } from "../../model/work.js";
import { ProjectRunner } from "./project-runner.js";

const runner = new ProjectRunner({
  allow: { imports: [], globals: [] },
  limits: { steps: 1000, testSeconds: 20, memoryMegabytes: 256, outputCharacters: 100, runawaySeconds: 60 },
  project: {
    runner: "project",
    framework: "node:test",
    tests: [],
    build: [],
    args: [],
    nodeArgs: [],
    env: {},
  },
  projectFiles: { "package.json": Buffer.from("{}").toString("base64") },
  packagesFrom: scratch({ "node_modules/.keep": "" }),
  sandbox: hasBubblewrap ? "auto" : "off",
  measuresCoverage: false,
});
afterAll(() => runner.close());

const { files, sites } = countWork({
  "find.js": `#!/usr/bin/env node
"use strict";
exports.find = (length) => {
  if (length < 0) throw new Error("negative");
  return new Array(length).indexOf(1);
};
if (require.main === module) exports.find(Number(process.argv[2]));
// The end`,
});
const TESTS = `const { test } = require("node:test");
const { execFileSync } = require("node:child_process");
const { find } = require("./find.js");
test("other", () => find(5000));
test("both", () => (find(100), void execFileSync(process.execPath, ["find.js", "1000"])));
test("throws", () => find(-1));`;

it("counts one test's work in all its processes, stops it at the limit, and keeps the lines", async () => {
  const run = (name: string, mostWork: number) => ({
    tree: "main",
    file: "find.test.js",
    tests: { [name]: {} },
    mostWork,
  });
  const report = await runner.run({
    trees: { main: { files: { ...files, "find.test.js": TESTS }, testsBy: "instructor" } },
    files: [run("both", ANY_WORK), run("both", 500), run("throws", 500)],
  });
  const [measured, stopped, thrown] = report.files.map(({ outcomes }) => Object.values(outcomes)[0]);
  expect(measured).toMatchObject({ status: "passed", work: { units: 1 + 200 + (1 + 2000) } });
  expect([stopped.status, sites[stopped.work.site]]).toEqual([
    "failed",
    { file: "find.js", line: 5, what: "new Array" },
  ]);
  expect(thrown.failure.frames[0]).toMatchObject({ file: "find.js", line: 4 });
});
