import { closeSync, openSync, readdirSync, readFileSync } from "node:fs";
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
