import { describe, expect, it } from "vitest";
import { groupFailures } from "./suspects.js";

// Each function is one line, and all are equally long.
const NAMES = ["make", "add", "take", "size", "other"];
const fileOf = (name: string) => (name === "other" ? "b.ts" : "a.ts");
const functions = NAMES.map((symbol, index) => ({
  symbol,
  file: fileOf(symbol),
  firstLine: index + 1,
  lastLine: index + 1,
  parameterTypes: [],
}));
const text = "return count + 1;\n".repeat(NAMES.length);
const source = { "a.ts": text, "b.ts": text };
const ran = (names: string) => ({
  ...Object.fromEntries(
    ["a.ts", "b.ts"].map((file) => [
      file,
      names
        .split(" ")
        .filter((name) => fileOf(name) === file)
        .map((name) => NAMES.indexOf(name) + 1),
    ]),
  ),
});
const reduced = (names: string, cleared: string[] = []) => ({
  lines: ran(NAMES.join(" ")),
  reduction: {
    steps: names.split(" ").map((member) => ({ member })),
    lines: ran(names),
    lastLines: ran(names.split(" ").at(-1)),
    cleared,
    question: { about: "value" },
  },
});
const grouped = (failing, passing: string[] = ["make", "make", "make"]) =>
  groupFailures(failing, { passing: passing.map(ran), functions, source })
    .map(({ failures, suspects }) => [suspects[0].function.symbol, failures.length])
    .sort();

describe("grouping failing tests", () => {
  it("blames the function that they share and that passing tests avoid", () => {
    const failing = [{ lines: ran("make add take") }, { lines: ran("make add size") }];
    expect(grouped(failing, ["make take", "make size"])).toEqual([["add", 2]]);
  });

  it("keeps two bugs apart, though both run the constructor", () => {
    expect(grouped([reduced("make take"), reduced("make size")], Array(9).fill("make"))).toEqual([
      ["size", 1],
      ["take", 1],
    ]);
  });

  it("keeps two bugs apart, though the function that both run explains them all a little", () => {
    const failing = [reduced("make take"), reduced("make size"), reduced("make size"), reduced("make size")];
    expect(grouped(failing, Array(6).fill("make"))).toEqual([
      ["size", 3],
      ["take", 1],
    ]);
  });

  it("blames a call that goes wrong at once for what later calls then get wrong", () => {
    const failing = [reduced("make add"), reduced("make add take"), reduced("make add size")];
    expect(grouped(failing, ["make", "make take", "make size", "make add"])).toEqual([["add", 3]]);
  });

  it("blames a helper that both wrong calls run, though passing tests run it too", () => {
    const failing = ["take", "size"].map((name) => reduced(`make ${name}`));
    for (const [index, name] of ["take", "size"].entries())
      Object.assign(failing[index].reduction, {
        lines: ran(`make other ${name}`),
        lastLines: ran(`other ${name}`),
      });
    expect(grouped(failing, ["make other take", "make other size", "make other add", "make"])).toEqual([
      ["other", 2],
    ]);
  });

  it("needs no example to keep two bugs apart", () => {
    const failing = ["take", "size"].map((name) => ({
      lines: ran(`make ${name}`),
      subject: name,
      criterion: name,
    }));
    expect(grouped(failing, Array(9).fill("make"))).toEqual([
      ["size", 1],
      ["take", 1],
    ]);
  });

  it("does not put many bugs down to the one function that all tests run", () => {
    const failing = ["add", "take", "size", "other"].flatMap((name) =>
      [1, 2, 3].map(() => ({ ...reduced(`make ${name}`), criterion: name })),
    );
    const passing = ["make add", "make take", "make size", "make other", ...Array(12).fill("make")];
    expect(grouped(failing, passing)).toEqual(["add", "other", "size", "take"].map((name) => [name, 3]));
  });

  it("never joins tests that share no line", () => {
    const failing = NAMES.map((name) => ({ lines: ran(name) }));
    expect(grouped(failing, [])).toEqual(NAMES.toSorted().map((name) => [name, 1]));
  });

  it("gives an example that runs two faulty functions to the one in its last call", () => {
    const failing = [reduced("size"), reduced("make take"), reduced("make size add take")];
    failing[2].reduction.steps.splice(1, 1);
    expect(grouped(failing, Array(9).fill("make"))).toEqual([
      ["size", 1],
      ["take", 2],
    ]);
  });

  it("does not blame a file whose reference copy makes no difference", () => {
    expect(grouped([reduced("other take", ["a.ts"])])).toEqual([["other", 1]]);
  });

  it("names no place with no evidence, but joins a test that fails just as another does", () => {
    const failing = [
      { lines: ran("add"), message: "same" },
      { lines: {}, message: "same" },
      { lines: {}, message: "else" },
    ];
    expect(grouped(failing)).toEqual([["add", 2]]);
  });
});
