import { expect, it } from "vitest";
import { canFollow } from "./shared-start.js";

const OPEN = { "a.ts": "export const a = 1;", "a.test.ts": "" };

function work(files: Record<string, string>, test: string) {
  const contents = new Map(Object.entries(files).map(([file, text]) => [file, Buffer.from(text)]));
  return { contents, plan: { files: [{ path: test }] } };
}

it.each([
  ["adds tests and data", {}, { "cases.json": "[]" }, "jest", true],
  ["has other source, as after a build", {}, { "a.ts": "" }, "jest", false],
  ["adds a helper that a compiler may read while it is empty", {}, { "helper.ts": "" }, "jest", false],
  ["adds a helper that Vitest reads when it is needed", {}, { "helper.ts": "" }, "vitest", true],
  ["adds to a folder that a pre-test may list", { "b.test.ts": 'readdirSync("data")' }, {}, "vitest", false],
])("decides on a hidden run that %s", (_what, open, hidden, framework, expected) => {
  const first = work({ ...OPEN, ...open }, "a.test.ts");
  const later = work({ ...OPEN, ...open, "exam.test.ts": "", ...hidden }, "exam.test.ts");
  expect(canFollow(first, later, framework)).toBe(expected);
});
