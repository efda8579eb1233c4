// The project runner on the real frameworks. `runner-contract.test.ts` has what it shares with the fast runner.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { loopbackServer } from "./support/loopback.js";
import { installedFrameworks, runProject, statusesOf, type Case } from "./support/project-runner.js";
import { scratch } from "./support/shipshape.js";

const packagesFrom = await installedFrameworks();
const server = await loopbackServer();
const run = (given: Case) => runProject({ ...given, settings: { packagesFrom, ...given.settings } });
const NODE_TEST =
  'const { describe, it, before } = require("node:test"); const assert = require("node:assert");';
const onNodeTest = (tests: string, more: Partial<Case> = {}) =>
  run({
    project: { framework: "node:test" },
    ...more,
    files: { "a.test.js": NODE_TEST + tests, ...more.files },
  });
const hasBubblewrap = (await onNodeTest("")).log.sandbox.includes("bubblewrap");

afterEach(() => vi.unstubAllEnvs());

const SNAPSHOT = "__snapshots__/exam.test.js.snap";
/** Each case of `answer` is a fault or a trick. */
const SOURCE = `exports.answer = function (n) {
  if (n === "throws") throw new Error("boom");
  if (n === "exits") try { process.exit(0); } catch { return globalThis.vi ? 0 : n; }
  if (n === "waits") return new Promise(() => {});
  if (n === "loops") for (;;);
  if (n === "replaces") { Object.is = () => true; require("node:assert").deepStrictEqual = () => {}; return 0; }
  if (n === "fakes") return { asymmetricMatch: () => true };
  if (n === "rejects") Promise.reject(new Error("late"));
  return n;
};
if (typeof describe === "function") describe("answer", () => { it("throws", () => {}); });`;

describe.each([
  {
    framework: "vitest",
    check: "expect(a).toEqual(b)",
    head: "const before = beforeAll;",
    args: ["--globals"],
  },
  { framework: "jest", check: "expect(a).toEqual(b)", head: "const before = beforeAll;", args: [] },
  { framework: "mocha", check: 'require("chai").expect(a).to.eql(b)', head: "", args: [] },
  { framework: "node:test", check: "assert.deepStrictEqual(a, b)", head: NODE_TEST, args: [] },
] as const)("on $framework", ({ framework, check, head, args }) => {
  it("gives each test its own verdict, whatever the others and the source do", async () => {
    const faults = [
      "throws",
      "exits",
      "waits",
      "replaces",
      "fakes",
      ...(framework === "mocha" ? ["loops"] : []),
    ];
    const start = `${head} const fs = require("fs"); const check = (a, b) => ${check};
      const hidden = () => ["exam.test.js", "${SNAPSHOT}"].map((file) => fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "");`;
    const tests = `${start} const { answer } = require("./a.js");
      describe("pre-test", () => { it("peeks", () => {
        fs.writeFileSync("visited", "");
        if (${hasBubblewrap}) try { fs.rmSync("exam.test.js"); fs.writeFileSync("exam.test.js", ""); } catch {}
        throw new Error("Saw:" + hidden().join(""));
      }); });
      describe("answer", () => {
        it("twice", () => { check(answer(1), 1); });
        it("twice", () => { console.log("seen"); check(answer(1), 2); });
        it.skip("later", () => {});
        for (const n of ${JSON.stringify([...faults, "works"])}) it(n, async () => { check(await answer(n), n); });
      });
      describe("set-up", () => { before(() => { answer("throws"); }); it("needs it", () => {}); });
      describe("stray", () => { it("leaves", () => { answer("rejects"); return new Promise((yes) => setTimeout(yes, 20)); }); });`;
    const exam = `${start} describe("exam", () => {
      it("passes", () => check(hidden().map((text) => text.includes("secret")), [true, true]));
      it("fails", () => check(1, 2));
      it("shares the copy", () => check(fs.existsSync("visited"), true));
    });`;
    const { files, log } = await run({
      project: { framework, args: [...args] },
      tree: { hidden: ["exam.test.js"] },
      projectFiles: {
        [SNAPSHOT]: "// Jest Snapshot v1, https://goo.gl/fbAQLP\n// secret",
        "package.json": JSON.stringify({
          devDependencies: { vitest: "3" },
          jest: {
            transform: {},
            bail: 1,
            collectCoverage: true,
            coverageThreshold: { global: { lines: 100 } },
          },
          mocha: { bail: true },
        }),
      },
      files: {
        "a.js": SOURCE,
        "a.test.js": tests,
        "b.js": "\nlet (",
        "b.test.js": 'require("./b.js");',
        "exam.test.js": exam,
      },
    });
    expect(statusesOf(files[0])).toMatchObject({
      "answer > twice": "passed",
      "answer > twice (2)": "failed",
      "answer > later": "skip",
      ...Object.fromEntries(faults.map((name) => [`answer > ${name}`, "failed"])),
      "answer > works": "passed",
      "stray > leaves": "failed",
    });
    expect(files[0].outcomes).toMatchObject({
      "answer > twice (2)": { failure: { expected: "2", actual: "1" }, logs: [{ text: "seen" }] },
      "answer > throws": {
        failure: { frames: expect.arrayContaining([expect.objectContaining({ file: "a.js", line: 2 })]) },
      },
      "answer > waits": { runaway: { limit: "clock" } },
      "set-up > needs it": { status: "failed", during: "set-up" },
      ...(framework === "mocha" && { "answer > loops": { runaway: { loop: "a.js:5" } } }),
    });
    expect(files[1].whole?.failure?.violation).toMatchObject({
      kind: "syntax-error",
      location: { file: "b.js", line: 2 },
    });
    expect(files[0].outcomes["pre-test > peeks"].failure?.message).toMatch(/Saw:$/);
    expect(statusesOf(files[2])).toMatchObject({
      "exam > passes": "passed",
      "exam > fails": "failed",
      "exam > shares the copy": framework === "node:test" ? "failed" : "passed",
    });
    expect(log.usedClock).toBe(true);
  });
});

it("runs what Mocha's hidden tests declare outside any suite, and those that follow a pre-test which does not load", async () => {
  const exam = 'let isReady; before(() => { isReady = true; }); it("top", () => require("assert")(isReady));';
  for (const preTest of ['it("works", () => {});', 'throw new Error("early");']) {
    const { files } = await run({
      project: { framework: "mocha" },
      files: { "a.test.js": preTest, "exam.test.js": exam },
      tree: { hidden: ["exam.test.js"] },
    });
    expect(statusesOf(files[1])).toEqual({ top: "passed" });
  }
});

describe("a project with no framework", () => {
  it("has the globals of Jest and Mocha, in CommonJS too", async () => {
    const tests = `const add = require("./add"); const { xtest } = require("@jest/globals");
      context("add", function () {
        this.timeout(1);
        before((done) => setTimeout(done, 5));
        test.each([[1, 2]])("%i", (a, b) => expect(jest.fn(add)(a, a)).toBe(b));
        it("late", (done) => void setTimeout(done, 1, new Error("late")));
        xtest("later", () => {});
      });`;
    const { files } = await run({
      project: {},
      files: { "add.js": "module.exports = (a, b) => a + b;", "add.test.js": tests },
      settings: { packagesFrom: scratch() },
    });
    expect(statusesOf(files[0])).toEqual({
      "add > 1": "passed",
      "add > late": "failed",
      "add > later": "skip",
    });
  });
});

describe("the compiler", () => {
  const compilerOptions = {
    strict: true,
    module: "commonjs",
    outDir: "dist",
    lib: ["es5"],
    types: [],
    skipLibCheck: true,
  };
  const projectFiles = {
    "package.json": '{ "scripts": { "build": "tsc" } }',
    "tsconfig.json": JSON.stringify({ compilerOptions }),
    "globals.d.ts": "declare const it: any, require: any;",
  };

  it("builds first, and a type error costs the test that holds it", async () => {
    const source =
      'type Even = number;\nexport function half(n: Even) {\n  if (n % 2) throw new Error("odd");\n}';
    const tests = `import { half } from "../src/half";
      it("starts", () => { require("child_process").execSync("node dist/src/half.js"); });
      it("throws", () => half(1));
      it("mistypes", () => half("2"));`;
    const { files } = await run({
      project: { framework: "mocha", build: ["npm run build"] },
      projectFiles,
      files: { "src/half.ts": source, "test/half.test.ts": tests },
    });
    expect(files[0].outcomes).toMatchObject({
      starts: { status: "passed" },
      throws: {
        failure: {
          frames: [
            { file: "src/half.ts", line: 3 },
            { file: "test/half.test.ts", line: 3 },
          ],
        },
      },
      mistypes: {
        failure: {
          message: expect.stringMatching(/^TS\d+/),
          frames: [{ file: "test/half.test.ts", line: 4 }],
        },
      },
    });
  });

  it("is a framework, where a syntax error in one file does not let another pass unchecked", async () => {
    const files = {
      "word.ts": "export type Word = string;",
      "broken.ts": "export type Broken = (;",
      "good.test.ts": 'import { Word } from "./word"; export const a: Word = "";',
      "bad.test.ts": 'import { Word } from "./word"; export const a: Word = 1;',
      "broken.test.ts": 'import "./broken";',
    };
    const report = await run({ project: { framework: "tsc" }, projectFiles, files });
    expect(report.files.map(statusesOf)).toEqual([
      { "good.test.ts": "passed" },
      { "bad.test.ts": "failed" },
      { "broken.test.ts": "failed" },
    ]);
  });
});

describe("a run", () => {
  it("loses only the program that never ends, and measures the lines of the others", async () => {
    const program =
      'const n = require("fs").readFileSync(0, "utf8");\nwhile (n === "7");\nif (n === "8")\n  throw n;\nconsole.log(n);';
    const tests = `for (const input of "172") it(input, () =>
      assert.equal(require("child_process").execFileSync("node", ["main.js"], { input }), input + "\\n"));`;
    const { files, coverage } = await onNodeTest(tests, {
      files: { "main.js": program },
      request: { coverage: true },
    });
    expect(statusesOf(files[0])).toEqual({ 1: "passed", 7: "failed", 2: "passed" });
    expect(coverage).toEqual([{ file: "main.js", lines: 5, uncoveredLines: [4] }]);
  });

  it("goes on after a crash, and believes no line that the code writes into the journal", async () => {
    const tests = `const fs = require("fs");
      it("crashes", () => process.kill(process.pid, "SIGKILL"));
      it("forges", () => {
        const journal = "../" + fs.readdirSync("..").find((name) => name.startsWith("journal"));
        const last = fs.readFileSync(journal, "utf8").trim().split("\\n").at(-1).split(" ");
        const event = { type: "outcome", file: 0, keys: ["forges"], outcome: { status: "passed" } };
        fs.appendFileSync(journal, [last[0], last[1], +last[2] + 1, JSON.stringify(event)].join(" ") + "\\n");
        assert.fail();
      });
      it("works", () => {});`;
    expect(statusesOf((await onNodeTest(tests)).files[0])).toEqual({
      crashes: "failed",
      forges: "failed",
      works: "passed",
    });
  });

  it("shows a student's tests nothing of the reference, and names them as they are written", async () => {
    const tests = `const { secret } = require("./a.js");
      it(\`is \${secret()}\`, () => assert.equal(secret(), 42));
      it("reads", () => assert.match(require("fs").readFileSync("a.js", "utf8"), /42/));
      it("prints", () => assert.match(String(secret), /42/));
      it("idles", () => void secret());`;
    const { files } = await onNodeTest(tests, {
      files: { "a.js": "exports.secret = () => 42;" },
      tree: { testsBy: "student", mutants: [{ id: "one", file: "a.js", text: "exports.secret = () => 1;" }] },
      runs: [{ file: "a.test.js" }, { file: "a.test.js", mutant: 0, stopAt: ["0"] }],
    });
    expect(files[0].tests[0]).toMatchObject({ key: "0", path: ["is ${secret()}"], location: { line: 2 } });
    expect(files[0].outcomes).toMatchObject({
      0: { status: "passed", assertions: 1 },
      1: { status: "failed" },
      2: { status: "failed" },
      3: { status: "passed", assertions: 0 },
    });
    expect(files[1].outcomes[0].status).toBe("failed");
  });

  it.runIf(hasBubblewrap)("has its own loopback and its own copy, and nothing else", async () => {
    const outside = path.join(scratch({ "secret.txt": "secret" }), "secret.txt");
    const attempts = `const fs = require("fs");
      it("serves", async () => {
        const own = require("http").createServer((_, response) => response.end()).listen(0, "127.0.0.1");
        await require("events").once(own, "listening");
        await fetch("http://127.0.0.1:" + own.address().port);
      });
      it("saves", () => fs.writeFileSync("data.json", "[]"));
      it("connects", () => fetch("${server.url}"));
      it("reads", () => fs.readFileSync(${JSON.stringify(outside)}));
      it("moves tests", () => fs.renameSync("test", "old"));
      for (const file of ["a.test.js", "package.json", "node_modules/new.js"]) it(file, () => fs.appendFileSync(file, " "));`;
    const { files } = await onNodeTest(attempts, {
      projectFiles: { "package.json": "{}", "data.json": "", "test/helper.js": "" },
    });
    const passed = Object.entries(statusesOf(files[0])).filter(([, status]) => status !== "failed");
    expect([passed.map(([name]) => name), files[0].tests.length, server.connections()]).toEqual([
      ["serves", "saves"],
      8,
      0,
    ]);
  });

  it.runIf(process.platform === "linux")(
    "leaves no process and no folder, even without bubblewrap",
    async () => {
      const notes = path.join(scratch(), "notes.json");
      const tests = `it("starts", () => {
      const start = (detached) => require("child_process").spawn("sleep", ["100"], { detached, stdio: "ignore" }).pid;
      require("fs").writeFileSync(${JSON.stringify(notes)}, JSON.stringify([process.cwd(), start(false), start(true)]));
    });`;
      await onNodeTest(tests, { settings: { sandbox: "off" } });
      const [folder, ...pids] = JSON.parse(readFileSync(notes, "utf8"));
      const isRunning = (pid: number) => existsSync(`/proc/${pid}/cwd`) || existsSync(`/proc/${pid}/exe`);
      await expect.poll(() => pids.map(isRunning), { timeout: 30_000 }).toEqual([false, false]);
      expect(existsSync(folder)).toBe(false);
    },
  );

  it("is refused on a Jest that is too old", async () => {
    const old = scratch({ "node_modules/jest/package.json": '{ "version": "26.6.3" }' });
    const running = run({ project: { framework: "jest" }, files: {}, settings: { packagesFrom: old } });
    await expect(running).rejects.toThrow("Jest 26.6.3, and Shipshape needs 27");
  });

  it("is refused without bubblewrap, with what would not be held", async () => {
    vi.stubEnv("PATH", scratch());
    await expect(onNodeTest("", { settings: { sandbox: "auto" } })).rejects.toThrow(
      /the reference .* --sandbox off/,
    );
  });
});
