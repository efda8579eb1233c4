import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterEach, beforeEach, expect, it } from "vitest";
import { StageFolder } from "./stage-folder.js";

const record = { output: [1], logs: [], usedClock: false };
let root = "";
beforeEach(() => void (root = mkdtempSync(path.join(tmpdir(), "stage-folder-"))));
afterEach(() => rmSync(root, { recursive: true }));

it("keeps for the next command only the stages that this one asked for", async () => {
  const first = new StageFolder(root);
  for (const key of ["kept", "outdated"]) await first.writeStage(key, record);
  const second = new StageFolder(root);
  expect(await second.readStage("kept")).toEqual(record);
  await second.removeUnused();
  expect(readdirSync(root)).toEqual(["kept.json"]);
});

it("reads a damaged stage as missing", async () => {
  writeFileSync(path.join(root, "key.json"), "{");
  expect(await new StageFolder(root).readStage("key")).toBeUndefined();
});

it("works from memory where the folder cannot be made", async () => {
  writeFileSync(path.join(root, "file"), "");
  const folder = new StageFolder(path.join(root, "file", "stages"));
  await folder.writeStage("key", record);
  await folder.removeUnused();
  expect(await folder.readStage("key")).toEqual(record);
});
