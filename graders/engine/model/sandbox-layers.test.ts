import { expect, it } from "vitest";
import { permissionWarnings } from "./sandbox-layers.js";

it("warns once of work that ran without the permission model, and not of work that never ran", () => {
  expect(permissionWarnings([[], ["language", "permissions"]])).toEqual([]);
  expect(permissionWarnings([["language"], ["language", "bubblewrap"]])).toEqual([
    expect.stringContaining("without Node's permission model"),
  ]);
});
