import { describe, expect, it } from "vitest";
import { scratch } from "../../tests/support/shipshape.js";
import { manifest, material } from "../release/material.fixture.js";
import { KIT_FILE, publicPart, readKit, storedKit } from "./kit.js";

const kit = publicPart(material, manifest);
const stored = JSON.stringify(storedKit(kit));

describe("the public part", () => {
  it("holds nothing of the reference, the hidden tests, the faulty versions or this machine", () => {
    expect(JSON.stringify(kit)).not.toMatch(/secret|777|splice|newest|cache/i);
    expect(stored).not.toContain("packagesFrom");
  });

  it("keeps every criterion, and the initial values that a pre-test runs with", () => {
    expect(kit.material.assignment.criteria).toMatchObject([
      { id: "take", suites: ["Queue > take", "(hidden)"], initialValues: { "Queue.A": "3" } },
      { id: "large", points: 1 },
      { id: "own" },
    ]);
    expect(kit.manifest.tests).toEqual([manifest.tests[0]]);
  });
});

describe("readKit", () => {
  it("gives back what was stored, with packages from the kit's folder", async () => {
    const root = scratch({ [KIT_FILE]: stored });
    expect(await readKit(root)).toEqual({ ...kit, material: { ...kit.material, packagesFrom: root } });
  });

  it.each(["", "<<<<<<< HEAD", stored.replace('"schemaVersion":1', '"schemaVersion":2')])(
    "tells a student how to fix a damaged or newer file (%#)",
    async (text) => {
      await expect(readKit(scratch({ [KIT_FILE]: text }))).rejects.toThrow(/Copy it again from the handout/);
    },
  );
});
