import { readdirSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { scratch } from "../../tests/support/shipshape.js";
import { withSafeIds } from "./safe-ids.js";

function safeIds(ids: string[]): string[] {
  return withSafeIds(ids.map((id) => ({ id, otherIds: [] }))).map(({ id }) => id);
}

it("keeps ids that are safe", () => {
  const ids = [
    "00123",
    "Núñez, Placeholder",
    "student01@example.org",
    "o'student",
    "李",
    "Team A (2)",
    "index",
    "console",
  ];
  expect(safeIds(ids)).toEqual(ids);
});

it("fixes the others, and remembers how they were written", () => {
  expect(safeIds(["../a", "a:b", "CON", "nul.x", "a.", ""])).toEqual([
    "_._a",
    "a_b",
    "_CON",
    "_nul.x",
    "a_",
    "_",
  ]);
  expect(withSafeIds([{ id: "a/b", otherIds: ["c"] }])).toEqual([{ id: "a_b", otherIds: ["a/b", "c"] }]);
});

it("lets a safe id keep its name, and gives a namesake a suffix that does not depend on the rest", () => {
  const [fixed, intact] = safeIds(["a/b", "a_b"]);
  expect(intact).toBe("a_b");
  expect(fixed).toMatch(/^a_b~\w{6}$/);
  expect(safeIds(["a:b", "a/b", "a_b"])[1]).toBe(fixed);
});

it("gives any ids names that every system can store side by side", () => {
  const alike = fc.string({
    unit: fc.constantFrom(..."aA./\\ :é\0", "e\u0301", "con", "\ud800", "李".repeat(40)),
    maxLength: 4,
  });
  const property = fc.property(fc.array(fc.oneof(alike, fc.string({ unit: "binary" }))), (ids) => {
    const safe = safeIds(ids);
    expect(new Set(safe.map((id) => id.normalize("NFD").toLowerCase())).size).toBe(ids.length);
    for (const id of safe) {
      expect(id).toMatch(/^(?![. ]|con(\.|$))[^<>:"/\\|?*\p{Cc}\p{Cs}]+(?<![. ])$/iu);
      expect(Buffer.byteLength(id)).toBeLessThan(120);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});

it("gives names that this system stores", () => {
  const safe = safeIds(["..", "a/b", "A/B", "\0", "é".repeat(400), "aux"]);
  expect(readdirSync(scratch(Object.fromEntries(safe.map((id) => [`${id}.json`, ""]))))).toHaveLength(6);
});
