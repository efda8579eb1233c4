import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { scratch, writeFiles } from "../../tests/support/shipshape.js";
import { bundleOf } from "./bundle.js";
import { material } from "./material.fixture.js";
import { updateFolder } from "./update-folder.js";

const FIRST = {
  "README.md": "one\n",
  "package-lock.json": "one\n",
  "src/given.ts": "one\n",
  "src/Queue.ts": "one\n",
  "tests/own/Queue.test.ts": "one\n",
  "tests/pre/Queue.test.ts": "one\n",
};
const SECOND = Object.fromEntries(Object.keys(FIRST).map((name) => [name, "two\n"]));

const release = (folder: string, files: Record<string, string>) =>
  updateFolder(folder, bundleOf(files), material.assignment);
const read = (folder: string, name: string) => readFileSync(path.join(folder, name), "utf8");

async function studentFolder(edits: Record<string, string> = {}) {
  const folder = scratch();
  await release(folder, FIRST);
  writeFiles(folder, edits);
  return folder;
}

describe("releasing again", () => {
  it("writes nothing when nothing has changed", async () => {
    expect(await release(await studentFolder(), FIRST)).toEqual({
      written: [],
      removed: [],
      kept: [],
      backups: {},
    });
  });

  it("updates the instructor's files and untouched stubs, and leaves the student's", async () => {
    const folder = await studentFolder({
      "src/Queue.ts": "mine",
      "src/helper.ts": "mine",
      "tests/own/Queue.test.ts": "one\r\n",
      "package-lock.json": "npm's",
    });
    expect(await release(folder, SECOND)).toMatchObject({ kept: ["src/Queue.ts"], backups: {} });
    for (const name of Object.keys(SECOND))
      expect(read(folder, name)).toBe(name === "src/Queue.ts" ? "mine" : "two\n");
    expect(read(folder, "src/helper.ts")).toBe("mine");
  });

  it("keeps a copy of each edit to an instructor's file", async () => {
    const folder = await studentFolder({ "src/given.ts": "first edit" });
    const first = await release(folder, FIRST);
    writeFiles(folder, { "src/given.ts": "second edit" });
    const second = await release(folder, FIRST);
    expect([first, second].map(({ backups }) => read(folder, backups["src/given.ts"]!))).toEqual([
      "first edit",
      "second edit",
    ]);
    expect(read(folder, "src/given.ts")).toBe("one\n");
  });

  it("removes what was withdrawn, unless it is now the student's work", async () => {
    const folder = await studentFolder({ "src/Queue.ts": "mine", "tests/pre/mine.test.ts": "mine" });
    const { removed } = await release(folder, { "README.md": "one\n", "package-lock.json": "one\n" });
    expect(removed).toEqual(["src/given.ts", "tests/own/Queue.test.ts", "tests/pre/Queue.test.ts"]);
    expect(["src", "tests/pre"].map((name) => readdirSync(path.join(folder, name)))).toEqual([
      ["Queue.ts"],
      ["mine.test.ts"],
    ]);
  });

  it("restores a deleted stub, but not beside one whose name differs in case", async () => {
    const folder = await studentFolder({ "src/Queue.ts": "mine" });
    rmSync(path.join(folder, "tests/own"), { recursive: true });
    rmSync(path.join(folder, "src/Queue.ts"));
    writeFiles(folder, { "src/queue.ts": "mine" });
    await release(folder, FIRST);
    expect(readdirSync(path.join(folder, "src")).sort()).toEqual(["given.ts", "queue.ts"]);
    expect(read(folder, "tests/own/Queue.test.ts")).toBe("one\n");
  });

  it("loses nothing when the record is damaged, and follows no path in it out of the folder", async () => {
    const parent = scratch({ "outside.txt": "mine", "kit/src/Queue.ts": "mine" });
    const record = { schemaVersion: 1, assignment: "queue", digests: { "../outside.txt": "0" } };
    writeFiles(parent, { "kit/.shipshape/released.json": JSON.stringify(record) });
    await release(path.join(parent, "kit"), SECOND);
    expect([read(parent, "outside.txt"), read(parent, "kit/src/Queue.ts")]).toEqual(["mine", "mine"]);
  });
});

describe("before it writes anything, it refuses", () => {
  it("another assignment's kit, and another project", async () => {
    const other = { ...material.assignment, id: "stack" };
    await expect(updateFolder(await studentFolder(), {}, other)).rejects.toThrow(/is the kit for "queue"/);
    await expect(release(scratch({ "package.json": "{}" }), FIRST)).rejects.toThrow(/holds another project/);
  });

  it("a link that would lead a write elsewhere", async () => {
    const [folder, elsewhere] = [scratch(), scratch()];
    symlinkSync(elsewhere, path.join(folder, "tests"), "junction");
    await expect(release(folder, FIRST)).rejects.toThrow(/is a link/);
    expect([readdirSync(elsewhere), existsSync(path.join(folder, "README.md"))]).toEqual([[], false]);
  });
});
