import { spawnSync } from "node:child_process";
import files, { readdirSync, readFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { scratch } from "../../tests/support/shipshape.js";
import { GraderError } from "../model/errors.js";
import { assignment, record } from "./class.fixture.js";
import { OutFolder } from "./out-folder.js";

const folderWith = (texts: Record<string, string>) => new OutFolder(scratch(texts));
const holding = (details = {}) => folderWith({ "state/class.json": JSON.stringify(record(details)) });

describe("an out folder", () => {
  it("has one writer at a time", async () => {
    const out = folderWith({});
    const steps: string[] = [];
    const writer = async () => {
      steps.push("in");
      await sleep(50);
      steps.push("out");
    };
    await Promise.all([1, 2, 3].map(() => out.locked(writer, () => undefined)));
    expect(steps).toEqual(["in", "out", "in", "out", "in", "out"]);
  });

  it("is taken over at once from a killed run, whose leavings go", async () => {
    const { pid } = spawnSync(process.execPath, ["--version"]);
    const claim = `state/locks/${pid}.${hostname().replace(/[^\w-]/g, "-")}.1`;
    const out = folderWith({ [claim]: "", "state/scratch/.1.partial": "{" });
    await out.locked(async () => undefined, expect.unreachable);
    expect(readdirSync(out.pathOf("state"), { recursive: true })).toEqual(["locks"]);
  });

  it("keeps the earlier file when the disk is full", async () => {
    const out = folderWith({ "grades.csv": "earlier" });
    const error = await out.locked(() => {
      const full = Object.assign(new Error("full"), { code: "ENOSPC" });
      const spy = vi.spyOn(files, "writeFileSync").mockImplementationOnce(() => {
        throw full;
      });
      syncBuiltinESMExports();
      onTestFinished(() => {
        spy.mockRestore();
        syncBuiltinESMExports();
      });
      return out.write("grades.csv", "later").catch((thrown) => thrown);
    }, expect.unreachable);
    expect(error).toBeInstanceOf(GraderError);
    expect(error.message).toMatch(/no room on the disk/);
    expect(readFileSync(out.pathOf("grades.csv"), "utf8")).toBe("earlier");
  });

  it("refuses to be written over by other work", async () => {
    const other = record({ assignment: { ...assignment, id: "stack" } });
    await expect(holding().checkFitFor(other)).rejects.toThrow(/holds the results of "queue"/);
    await expect(holding().checkFitFor(record({ shard: { index: 1, count: 2 } }))).rejects.toThrow(
      /a folder of its own/,
    );
    await expect(folderWith({ "results/mine.json": "" }).checkFitFor(record())).rejects.toThrow(
      /did not write/,
    );
    await expect(folderWith({ "notes.txt": "" }).checkFitFor(record())).resolves.toBeUndefined();
  });

  it.each([
    [() => holding({ finished: false }), /has not finished/],
    [() => holding({ schemaVersion: 2 }), /newer Shipshape/],
    [() => folderWith({ "state/class.json": '{"schemaVer' }), /is damaged/],
    [() => folderWith({}), /holds no graded class/],
  ])("is not read unless it is whole (%#)", (folder, why) =>
    expect(folder().readFinishedRecord()).rejects.toThrow(why),
  );
});
