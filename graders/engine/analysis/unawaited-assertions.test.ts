import { expect, it } from "vitest";
import { unawaitedAssertions } from "./unawaited-assertions.js";

const found = (body: string) =>
  unawaitedAssertions({ "tests/a.test.ts": `it("a", async () => {\n${body}\n});` });

it.each([
  "load(2).then((v) => expect(v).toBe(2));",
  "void load(2).then((v) => { assert.equal(v, 2) }).finally(close)",
  "load(-1).catch((error) => expect.soft(error).toBeDefined());",
])("finds %s", (body) => expect(found(body)).toEqual([{ file: "tests/a.test.ts", line: 2 }]));

it.each([
  "await load(2).then((v) => expect(v).toBe(2));",
  "return load(2).then((v) => expect(v).toBe(2));",
  "const done = load(2).then((v) => expect(v).toBe(2)); await done;",
  "load(2).then(spy).catch(() => undefined);",
  "await new Promise((done) => { load(2).then((v) => { expect(v).toBe(2); done(); }); });",
])("accepts %s", (body) => expect(found(body)).toEqual([]));
