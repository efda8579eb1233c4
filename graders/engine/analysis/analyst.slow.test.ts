import { afterAll, expect, it } from "vitest";
import { InputError } from "../model/errors.js";
import { ChildDied } from "../system/child.js";
import { Analyst } from "./analyst.js";
import { materialOf } from "./material.fixture.js";

const material = materialOf();
const analyst = new Analyst();
afterAll(() => analyst.close());

it("gives up on code that overflows the compiler's stack, and not on the submission behind it", async () => {
  analyst.warmUp(material);
  const deep = analyst.inspect(material, { "src/a.ts": `${"(".repeat(20_000)}1${")".repeat(20_000)}` });
  const next = analyst.inspect(material, { "src/a.ts": "let a: 1 = 2;" });
  await expect(deep).rejects.toThrow(ChildDied);
  expect((await next).typeErrors).toHaveLength(1);
});

it("passes on what the instructor must fix", async () => {
  const needy = materialOf({}, { allow: { imports: ["not-installed-here"] } });
  analyst.warmUp(needy);
  await expect(analyst.inspect(needy, {})).rejects.toThrow(InputError);
  await expect(analyst.applyEdits({}, [{ in: "a", find: "b", replace: "" }])).rejects.toThrow(InputError);
});

it("gives up on code that keeps the compiler busy", async () => {
  const impatient = new Analyst(1);
  impatient.warmUp(material);
  expect((await impatient.inspect(material, { "src/a.ts": "let a = 1;" })).typeErrors).toEqual([]);
  const busy = Array.from({ length: 2000 }, (_, index) => `let a${index}: Tree<[${index}]>;`).join("\n");
  const tree =
    "type Tree<T extends unknown[]> = T['length'] extends 30 ? T : [Tree<[...T, 0]> | Tree<[...T, 1]>] extends [infer U] ? U : never;";
  await expect(impatient.inspect(material, { "src/a.ts": `${tree}\n${busy}` })).rejects.toThrow(ChildDied);
  await impatient.close();
});

it("starts no process for a call that still waits when it is closed", async () => {
  const closed = new Analyst();
  const refusal = expect(closed.inspect(material, {})).rejects.toThrow("closed");
  await closed.close();
  await refusal;
});
