import { expect, it } from "vitest";
import { classify, LANGUAGES, spellingsOf } from "./languages.js";

it.each([
  ["src/Queue.ts", "ts", "source", "src/Queue"],
  ["src/view.tsx", "tsx", "source", "src/view"],
  ["src/util.cjs", "js", "source", "src/util"],
  ["src/util.d.cts", "ts", "types", "src/util"],
  ["src/three.d.js", "js", "source", "src/three.d"],
  ["tests/own/view.spec.jsx", "jsx", "test", "tests/own/view.spec"],
  ["tests/own/cases.test.json", "json", "source", "tests/own/cases.test"],
  ["page/vite.config.mts", "ts", "config", "page/vite.config"],
  ["tsconfig.app.json", "json", "config", "tsconfig.app"],
  ["src/game.config.ts", "ts", "source", "src/game.config"],
  ["src/package.ts", "ts", "source", "src/package"],
])("classifies %s", (path, syntax, role, stem) => {
  expect(classify(path)).toMatchObject({ language: { syntax }, role, stem });
});

it.each(["README.md", "src/Queue.ts.map", "src/ts", "src.ts/notes"])("takes %s for no code", (path) => {
  expect(classify(path)).toBeUndefined();
});

it("reaches every row of the table", () => {
  expect(LANGUAGES.map(({ ending }) => classify(`a${ending}`)?.language)).toEqual(LANGUAGES);
});

it("spells a module only in languages of its own module system", () => {
  expect(spellingsOf("a.d.cts")).toEqual(["a.cts", "a.cjs"]);
  expect(spellingsOf("a.json")).toEqual(["a.json"]);
});
