import { runInNewContext } from "node:vm";
import { describe, expect, it } from "vitest";
import { LINE_PROBE, LOOP_PROBE } from "../protocol.js";
import { listedFrom, testsAt } from "./declarations.js";
import { outlineOf } from "./parse.js";
import { withProbes } from "./probes.js";

function probed(text: string) {
  const all = () => true;
  const { files, lines } = withProbes({ "a.js": text }, new Map([["a.js", outlineOf("a.js", text)]]), {
    loops: all,
    lines: all,
  });
  const reached = new Set<number>();
  let turns = 0;
  const context = {
    [LINE_PROBE]: (probe: number) => reached.add(lines[probe].line),
    [LOOP_PROBE]: (_loop: number, isEntry?: number) => isEntry ?? turns++,
  };
  const value: unknown = runInNewContext(files["a.js"], context);
  return { value, turns, reached: [...reached], lineCount: files["a.js"].split("\n").length };
}

describe("probes", () => {
  it.each([
    ["let n = 0; outer: for (;;) for (;;) if (++n > 2) break outer; else continue outer; n", 6],
    ["let n = 0\nif (n) while (n) n--\nelse do n++; while (n < 2)\nn", 2],
    [
      '"use strict"; class A {} class B extends A { constructor() { super(); this.n = 1 } } [new B().n, (function () { return !this })()]',
      0,
    ],
    [
      "const f = (n) =>\n  ({ n }); let s = ''; for (const c of 'é😀') switch (c) { case 'é': s += f(c).n; default: s += 1 } s",
      2,
    ],
  ])("change neither the result nor the lines of %s", (text, turns) => {
    expect(probed(text)).toMatchObject({
      value: runInNewContext(text),
      turns,
      lineCount: text.split("\n").length,
    });
  });

  it("reach only the lines that run", () => {
    expect(probed("let n = 1;\nif (n > 1)\n  n++;\nelse\n  n--;").reached).toEqual([1, 2, 5]);
  });
});

describe("the tests at a line", () => {
  const text = `describe("a", () => {
    it("one", () => {});
    it("one", () => {});
    it.each([1, 2])("row %i", () => {});
    const shared = 1;
  });`;
  const { declarations } = outlineOf("a.test.ts", text);
  const rows = ["row 1", "row 2"].map((name) => ({
    key: `a > ${name}`,
    path: ["a", name],
    mode: "run" as const,
  }));
  const tests = [...[...listedFrom(declarations, false).keys()].slice(0, 2), ...rows];

  it.each([
    [3, ["one (2)"]],
    [4, ["row 1", "row 2"]],
    [5, ["one", "one (2)", "row 1", "row 2"]],
  ])("%i are %j", (line, names) => {
    expect(testsAt(line, tests, declarations).map(({ path }) => path.at(-1))).toEqual(names);
  });
});
