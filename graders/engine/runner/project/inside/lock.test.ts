import { expect, it } from "vitest";
import { Lock } from "./lock.js";

it("marks a locked method's getter, so that get-intrinsic gives the method and not the getter", () => {
  const method = () => 1;
  const owner = { method };
  new Lock({ root: "/", trusted: [], unlocked: [] }, () => undefined).methods(owner, "changing it");
  expect(Object.getOwnPropertyDescriptor(owner, "method")).toMatchObject({ configurable: false });
  expect(Object.getOwnPropertyDescriptor(owner, "method").get.originalValue).toBe(method);
});
