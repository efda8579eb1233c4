import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { describe, it } from "node:test";

function run(args, input = "") {
  return spawnSync(process.execPath, ["dist/main.js", ...args], { input, encoding: "utf8" });
}

describe("Standard input", () => {
  it("counts words whatever their case", () => {
    assert.equal(run([], "b A a").stdout, "2 a\n1 b\n");
  });

  it("puts equal counts in alphabetical order", () => {
    assert.equal(run([], "pear fig").stdout, "1 fig\n1 pear\n");
  });
});

describe("Files", () => {
  it("prints only the top words", () => {
    assert.equal(run(["--top", "2", "data/rhyme.txt"]).stdout, "3 row\n2 gently\n");
  });

  it("names a file that is missing", () => {
    const { status, stderr } = run(["nothing.txt"]);
    assert.equal(status, 1);
    assert.match(stderr, /nothing\.txt/);
  });
});
