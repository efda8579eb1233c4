import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { endsWith } from "./support/npm.js";
import { scratch, shipshape, writeFiles } from "./support/shipshape.js";

const course = scratch({
  "package.json": '{ "scripts": { "mine": "true" } }',
  ".gitignore": "mine/",
  "README.md": "Mine",
});
const at = (name: string) => path.join(course, name);
const read = (name: string) => readFileSync(at(name), "utf8");
const release = (out: string, ...args: string[]) =>
  shipshape(["release", "--out", out, ...args], { cwd: course });

const HANDOUT = "student-template/account/README.md";
const SOLUTION = "reference/account/src/Account.ts";
const HIDDEN = "graders/course/account/hidden/Account.test.ts";

async function withAdded<Value>(name: string, text: string, act: () => Promise<Value>): Promise<Value> {
  const original = read(name);
  appendFileSync(at(name), text);
  return act().finally(() => writeFileSync(at(name), original));
}

it("init adds a course to a folder, and keeps what was there", async () => {
  await endsWith(0, shipshape(["init", course]));
  expect(JSON.parse(read("package.json")).scripts).toEqual({ mine: "true", verify: "shipshape verify" });
  expect(read(".gitignore")).toMatch(/^mine\/\nnode_modules\//);
  expect(read("README.md")).toBe("Mine");

  const taken = scratch({ [SOLUTION]: "mine" });
  expect((await endsWith(2, shipshape(["init", taken]))).stderr).toMatch(/Account\.ts would be replaced/);
  expect(readdirSync(taken)).toEqual(["reference"]);
});

describe("release", () => {
  it("leaves out what nothing links to, from kit.json too", async () => {
    writeFiles(course, { "student-template/account/solution.ts": read(SOLUTION) });
    const { stderr } = await endsWith(0, release("out/kit"));
    expect(stderr).toMatch(/solution\.ts is left out/);
    expect(existsSync(at("out/kit/solution.ts"))).toBe(false);
    expect(read("out/kit/.shipshape/kit.json")).not.toMatch(/this\.balance|accountWith|overdraft/);
  });

  it.each([
    [
      "a link to a solution",
      HANDOUT,
      () => "[x](solution.ts)",
      /solution\.ts, line \d+, repeats reference\/account\/src\/Account\.ts, line \d+/,
    ],
    [
      "a method's body",
      HANDOUT,
      () => /if \(amount < 1 \|\|[^]*?return true;/.exec(read(SOLUTION))![0],
      /README\.md, line \d+, repeats reference\/account\/src\/Account\.ts, line 21/,
    ],
    [
      "a hidden test",
      HANDOUT,
      () => /it\("takes the money[^]*?\}\);/.exec(read(HIDDEN))![0],
      /README\.md, line \d+, repeats graders\/course\/account\/hidden\/Account\.test\.ts, line \d+/,
    ],
    [
      "a faulty version",
      HANDOUT,
      () => "amount > this.balance + 1",
      /repeats graders\/course\/account\/mutants\.json, "overdraft"/,
    ],
    [
      "a stale template",
      SOLUTION,
      () => "export function fee(): number { return 1; }",
      /out of date in src\/Account\.ts\. Run "shipshape template/,
    ],
  ])("refuses %s, and writes nothing", async (_, file, text, message) => {
    const { stderr } = await withAdded(file, `\n${text()}\n`, () => endsWith(2, release("out/refused")));
    expect(stderr).toMatch(message);
    expect(existsSync(at("out/refused"))).toBe(false);
  });

  it("lets a named file repeat secret text", async () => {
    await withAdded(HANDOUT, read(SOLUTION), () =>
      endsWith(0, release("out/worked-example", "--reveal", HANDOUT)),
    );
    expect(read("out/worked-example/README.md")).toContain("this.balance");
  });

  it.each([
    [["."], /a course's own files/],
    [[".."], /a course's own files/],
    [["student-template/account"], /a course's own files/],
    [["README.md"], /is a file/],
    [["out/kit/src", "--for", "gradescope"], /is a students' kit/],
    [["out/kit", "--minutes", "5"], /Add --for gradescope/],
  ])("refuses --out %s", async ([out, ...args], message) => {
    expect((await endsWith(2, release(out!, ...args))).stderr).toMatch(message);
  });
});
