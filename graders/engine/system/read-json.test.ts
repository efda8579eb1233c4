import path from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { z } from "zod";
import { scratch } from "../../tests/support/shipshape.js";
import { InputError } from "../model/errors.js";
import { readJson } from "./read-json.js";

const read = (text: string) => readJson(path.join(scratch({ "a.json": text }), "a.json"), "it", z.unknown());
const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);

it.each([
  ["a missing comma", '{"a": 1\n "b": 2}', 'line 2, column 2: `"b": 2}` is not expected'],
  ["an extra comma", '{"a": 1,\r\n}', "line 2, column 1: `}` is not expected"],
  ["a comment", "{\n  // why\n}", "line 2, column 3: `// why` is not expected"],
  ["a curly quote", '{"a":\n“b”}', "line 2, column 1: `“b”}` is not expected"],
  ["a Windows path", '{"a": "C:\\data"}', /line 1, column 10: `\\data"}`.*backslash/],
  ["an open string", '{"a": "b,\n"c": 1}', "line 1, column 10: the end of the line is not expected"],
  ["a file that is cut short", '{\n"a":', "ends too early"],
  ["a missing bracket", "[\n1,\n2", /line 3.*bracket/],
  ["an empty file", " \n", "is empty"],
  ["a repeated key", '[{"a": {"b": 1},\n"\\u0061": 2}]', 'line 2: the key "a" appears twice'],
  ["deep nesting", nested(65), "nests more than 64 levels"],
  ["nesting that would overflow the stack", nested(200_000), "nests more than 64 levels"],
  ["too many values", `[${"1,".repeat(1_000_001)}1]`, "more than 1,000,000 values"],
])("names %s", async (_name, text, message) => {
  const reading = read(text);
  await expect(reading).rejects.toThrow(InputError);
  await expect(reading).rejects.toThrow(message);
});

it("reads whatever JSON.parse reads, to the same value", async () => {
  const samples = fc.sample(fc.json({ maxDepth: 4, stringUnit: "binary" }), { seed: 1, numRuns: 200 });
  const all = `[${[...samples, nested(63), '{"__proto__": 1, "a": {"a": "\\"a\\": \\/"}}'].join()}]`;
  expect(await read(all)).toEqual(JSON.parse(all));
});
