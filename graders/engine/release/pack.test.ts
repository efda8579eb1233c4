import { existsSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { scratch } from "../../tests/support/shipshape.js";
import { material, REFERENCE } from "./material.fixture.js";
import { packWork } from "./pack.js";

const template = {
  ...material.template,
  "src/Stack.ts": "export class Stack {} // TODO\n",
  "src/index.ts": 'export * from "./Queue.js";\n',
};
const zip = path.join(scratch(), "work.zip");
const pack = (files: Record<string, string>) => packWork(scratch(files), { ...material, template }, zip);

it("writes nothing for work that grading would hold", async () => {
  await expect(pack({ "Queue.java": "class Queue {}" })).rejects.toThrow(/Nothing was packed/);
  expect(existsSync(zip)).toBe(false);
});

it("names an unchanged file only if it has something to do", async () => {
  expect((await pack({ ...template, "src/Queue.ts": REFERENCE })).warnings).toEqual([
    "You have not changed src/Stack.ts.",
  ]);
});

it("names a file that is missing", async () => {
  expect((await pack({ "src/Queue.ts": REFERENCE })).warnings).toContain("src/Stack.ts is missing.");
});
