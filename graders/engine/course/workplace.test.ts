import path from "node:path";
import { describe, expect, it } from "vitest";
import { scratch } from "../../tests/support/shipshape.js";
import { manifest, material } from "../release/material.fixture.js";
import { withUpperCaseDrive } from "../system/path-spelling.js";
import { KIT_FILE, publicPart, storedKit } from "./kit.js";
import { findWorkplace } from "./workplace.js";

const kitFile = JSON.stringify(storedKit(publicPart(material, manifest)));
const assignment = (id: string) => ({
  id,
  title: id,
  points: 1,
  criteria: [{ id: "types", title: "Types", points: 1, kind: "types" }],
});
const root = scratch({
  "rubric.json": JSON.stringify({ schemaVersion: 1, assignments: [assignment("stack"), assignment("heap")] }),
  "reference/heap/src/deep/Heap.ts": "",
  "student-template/heap/tsconfig.json": "{}",
  [`out/hw (1)/${KIT_FILE}`]: kitFile,
  "out/hw (1)/src/deep/Queue.ts": "",
  "out/hw (1)/queue.zip": "",
  "out/other/src/Queue.ts": "",
});
const at = (name: string) => path.join(root, name);

describe("findWorkplace", () => {
  it.each([
    ["out/hw (1)", "out/hw (1)", "queue"],
    ["out/hw (1)/src/deep", "out/hw (1)", "queue"],
    ["out/hw (1)/queue.zip", "out/hw (1)/queue.zip", "queue"],
    ["reference/heap/src/deep", "reference/heap", "heap"],
    ["student-template/heap", "student-template/heap", "heap"],
  ])("takes %s for the work in %s", async (start, folder, id) => {
    expect(await findWorkplace({ folder: at(start) })).toMatchObject({
      folder: at(folder),
      material: { assignment: { id } },
    });
  });

  it("goes by the kit or the assignment that is named", async () => {
    const folder = at("out/other");
    expect(await findWorkplace({ folder, kit: at("out/hw (1)") })).toMatchObject({
      folder,
      material: { packagesFrom: at("out/hw (1)") },
    });
    expect(await findWorkplace({ folder, assignment: "heap" })).toMatchObject({
      folder,
      material: { packagesFrom: root },
    });
  });

  it.each([
    [{ folder: at("absent") }, /There is no folder/],
    [{ folder: root }, /is a course, not one piece of work/],
    [{ folder: at("out/other") }, /Choose one with --assignment/],
    [{ folder: at("out/hw (1)"), assignment: "heap" }, /is the kit for "queue"/],
    [{ folder: at("out/other"), kit: at("out") }, /is not a kit/],
  ])("refuses what it cannot place (%#)", async (choice, message) => {
    await expect(findWorkplace(choice)).rejects.toThrow(message);
  });
});

it("gives a drive letter, and nothing else, its upper case", () => {
  const paths = ["c:\\Users\\First Last\\OneDrive\\hw (1)", "d:/hw", "/home/c:/hw", "\\\\server\\c:\\hw"];
  expect(paths.map(withUpperCaseDrive)).toEqual([
    "C:\\Users\\First Last\\OneDrive\\hw (1)",
    "D:/hw",
    paths[2],
    paths[3],
  ]);
});
