import { describe, expect, it } from "vitest";
import { exampleOf } from "./example-code.js";

const vocabulary = {
  exports: ["Shop", "Item", "Size", "shop"],
  publicNames: ["isOpen"],
  enumParameters: { "Item.constructor": [{}, { "Size.SMALL": 0, "Size.LARGE": 1 }] },
};
const make = (id, type, ...args) => ({
  id,
  action: "new",
  on: { export: type },
  args,
  type,
  member: `${type}.constructor`,
});
const use = (id, action, ref, key, ...args) => ({
  id,
  action,
  on: { ref },
  key,
  args,
  member: `Shop.${key}`,
});
const written = (steps, question = { about: "value" }, expected = { value: 1 }, actual = { value: 2 }) =>
  exampleOf({ steps, question, answers: { expected, actual } }, vocabulary);

describe("an example's code", () => {
  it("names enum members, writes an object in place if it is used once, and shadows no export", () => {
    const steps = [
      make(0, "Shop"),
      make(1, "Item", 1, 1),
      use(2, "call", 0, "add", { ref: 1 }),
      use(3, "call", 0, "size"),
    ];
    expect(written(steps).calls).toEqual([
      "const shop2 = new Shop();",
      "shop2.add(new Item(1, Size.LARGE));",
      "shop2.size();",
    ]);
  });

  it("keeps the order of the calls", () => {
    const steps = [
      make(0, "Shop"),
      use(1, "call", 0, "first"),
      use(2, "call", 0, "close"),
      use(3, "call", 1, "price"),
    ];
    expect(written(steps).calls.slice(1)).toEqual([
      "const value = shop2.first();",
      "shop2.close();",
      "value.price();",
    ]);
  });

  it("gets past a protected field and a call that is meant to throw", () => {
    const steps = [
      make(0, "Shop"),
      use(1, "set", 0, "isOpen", false),
      use(2, "set", 0, "stock", [1]),
      { ...use(3, "call", 0, "sell"), throws: true },
      use(4, "get", 0, "isOpen"),
    ];
    expect(written(steps).calls.slice(1)).toEqual([
      "shop2.isOpen = false;",
      "Object.assign(shop2, { stock: [1] });",
      "try { shop2.sell(); } catch {}",
      "shop2.isOpen;",
    ]);
  });

  it("reads a set of objects as the test does, in no order", () => {
    const items = {
      ...use(1, "call", 0, "items"),
      readings: [{ key: "name" }, { key: "price", args: ["net"] }],
    };
    expect(written([make(0, "Shop"), items], { about: "value", sorted: true }).calls).toEqual([
      '[...new Shop().items()].map((each) => [each.name, each.price("net")]).sort();',
    ]);
  });

  it("writes values that JSON lacks", () => {
    const value = {
      object: [
        ["a b", { set: [{ code: "NaN" }] }],
        ["c", { map: [[1, { regexp: ["x", "g"] }]] }],
      ],
    };
    expect(written([make(0, "Shop")], undefined, { value }, { thrown: "Error: no" })).toMatchObject({
      expected: '{ "a b": new Set([NaN]), c: new Map([[1, /x/g]]) }',
      actual: "throws Error: no",
    });
  });

  it("is not given unless it was confirmed", () => {
    expect(exampleOf({ steps: [make(0, "Shop")], question: { about: "value" } }, vocabulary)).toBeUndefined();
  });
});
