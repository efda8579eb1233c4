import { expect, it } from "vitest";
import { proveAssertions } from "./assertion-proof.js";

async function problemsOf(
  outcome: object,
  text = "",
  places: object[] = [],
  hiddenTests = {},
  project?: object,
) {
  const file = "tests/pre/a.test.ts";
  const proofs = await proveAssertions(
    { assignment: { project }, reference: {}, preTests: { [file]: text }, hiddenTests },
    { runTests: async () => [{ test: { file, path: ["load", "loads"] }, outcome }] },
    { unawaitedAssertions: async () => places },
  );
  return proofs.flatMap(({ problems }) => problems).join();
}

it("names a test that asserts nothing, asserts late, or drops a promise with an assertion", async () => {
  expect(await problemsOf({ assertions: 0 })).toContain('"load > loads" in tests/pre/a.test.ts ends before');
  expect(await problemsOf({ assertions: 1, unawaited: true })).toContain("was not awaited");
  expect(await problemsOf({ assertions: 1 }, "", [{ file: "a.ts", line: 4 }])).toContain("at a.ts:4 can end");
});

it("accepts a test that asserts, or whose file or helper checks values by hand", async () => {
  expect(await problemsOf({ assertions: 1 })).toBe("");
  expect(await problemsOf({ assertions: 0 }, "if (n) throw new Error();")).toBe("");
  expect(await problemsOf({ assertions: 0 }, "", [], { "tests/hidden/help.ts": "expect.fail();" })).toBe("");
  expect(
    await problemsOf({ assertions: 0 }, "", [], { "tests/hidden/b.test.ts": "expect.fail();" }),
  ).not.toBe("");
});

it("names an assertion about types, unless the project's compiler reads that file", async () => {
  const text = "// expectTypeOf(x)\nexpectTypeOf(f).returns.toBeString();";
  const project = { framework: "vitest", build: [], args: [] };
  const problems = (changes?: object) =>
    problemsOf({ assertions: 1 }, text, [], {}, changes && { ...project, ...changes });
  expect(await problems()).toContain("about types at tests/pre/a.test.ts:2");
  expect(await problems({ args: ["--typecheck"] })).toContain("tsc --noEmit");
  expect(await problems({ build: ["tsc --noEmit"] })).toBe("");
});

it("takes an imported test's word that it asserts", async () => {
  expect(await problemsOf({ assertions: 0 }, "", [], {}, { framework: "mocha", build: [], args: [] })).toBe(
    "",
  );
});
