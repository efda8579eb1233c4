import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { inProcess } from "./support/in-process.js";
import { endsWith } from "./support/npm.js";
import { scratch, writeFiles } from "./support/shipshape.js";

const course = scratch({
  "package.json": '{ "scripts": { "mine": "true" } }',
  ".gitignore": "mine/",
  "README.md": "Mine",
});
const at = (name: string) => path.join(course, name);
const read = (name: string) => readFileSync(at(name), "utf8");
const release = (out: string, ...args: string[]) =>
  inProcess(["release", "--out", out, ...args], { cwd: course });

const HANDOUT = "student-template/account/README.md";
const SOLUTION = "reference/account/src/Account.ts";
const HIDDEN = "graders/course/account/hidden/Account.test.ts";

async function withAdded<Value>(name: string, text: string, act: () => Promise<Value>): Promise<Value> {
  const original = read(name);
  appendFileSync(at(name), text);
  return act().finally(() => writeFileSync(at(name), original));
}

it("init adds a course to a folder, and keeps what was there", async () => {
  await endsWith(0, inProcess(["init", course]));
  expect(JSON.parse(read("package.json")).scripts).toEqual({ mine: "true", verify: "shipshape verify" });
  expect(read(".gitignore")).toMatch(/^mine\/\nnode_modules\//);
  expect(read("README.md")).toBe("Mine");

  const taken = scratch({ [SOLUTION]: "mine" });
  expect((await endsWith(2, inProcess(["init", taken]))).stderr).toMatch(/Account\.ts would be replaced/);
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

  it("refuses secret text, names both places, and writes nothing", async () => {
    const pasted = [
      "[A link](solution.ts)",
      /if \(amount < 1 \|\|[^]*?return true;/.exec(read(SOLUTION))![0],
      /it\("takes the money[^]*?\}\);/.exec(read(HIDDEN))![0],
      "amount > this.balance + 1",
    ];
    const { stderr } = await withAdded(HANDOUT, pasted.join("\n\nAnd\n\n"), () =>
      endsWith(2, release("out/refused")),
    );
    expect(stderr).toMatch(`solution.ts, line 3, repeats ${SOLUTION}, line 3`);
    for (const place of [`${SOLUTION}, line 24`, `${HIDDEN}, line \\d+`, '.*mutants.json, "overdraft"']) {
      expect(stderr).toMatch(new RegExp(`${HANDOUT}, line \\d+, repeats ${place}`));
    }
    expect(existsSync(at("out/refused"))).toBe(false);
  });

  it("refuses a stale template", async () => {
    const added = "export function fee(): number { return 1; }";
    const { stderr } = await withAdded(SOLUTION, added, () => endsWith(2, release("out/refused")));
    expect(stderr).toMatch(/out of date in src\/Account\.ts\. Run "shipshape template/);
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

    [["README.md/kit"], /README\.md is a file/],
    [["out/kit/src", "--for", "gradescope"], /is a students' kit/],
    [["out/kit", "--minutes", "5"], /Add --for gradescope/],
  ])("refuses --out %s", async ([out, ...args], message) => {
    expect((await endsWith(2, release(out!, ...args))).stderr).toMatch(message);
  });
});
