import { closeSync, openSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { scratch } from "../../tests/support/shipshape.js";
import { writeAtomically } from "./atomic-write.js";

it("replaces a file that another program has open for a moment, and leaves nothing beside it", async () => {
  const folder = scratch({ "grades.csv": "old" });
  const file = path.join(folder, "grades.csv");
  const reader = openSync(file, "r");
  setTimeout(() => closeSync(reader), 60);
  await writeAtomically(file, "new");
  expect(readFileSync(file, "utf8")).toBe("new");
  expect(readdirSync(folder)).toEqual(["grades.csv"]);
});

it.skipIf(process.platform === "win32")("replaces a link, and leaves the file that it led to", async () => {
  const folder = scratch({ "grades.csv": "old" });
  const [target, link] = [path.join(folder, "grades.csv"), path.join(folder, "report.txt")];
  symlinkSync(target, link);
  await writeAtomically(link, "new");
  expect([readFileSync(target, "utf8"), readFileSync(link, "utf8")]).toEqual(["old", "new"]);
});

it("leaves nothing behind when the file cannot take its place", async () => {
  const folder = scratch({ "results/student01.json": "{}" });
  await expect(writeAtomically(path.join(folder, "results"), "new")).rejects.toThrow(/rename/);
  expect(readdirSync(folder)).toEqual(["results"]);
});
