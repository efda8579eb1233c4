import { expect, it } from "vitest";
import { withTestGlobals } from "./test-globals.js";

it("imports the globals that a file uses, and keeps each line's number", () => {
  const text = 'import {\n  xtest } from "@jest/globals";\nbefore(() => jest.fn());\nxtest("a");';
  const lines = withTestGlobals(text).split("\n");
  expect(lines.slice(2)).toEqual(text.split("\n").slice(2));
  expect(lines[0]).toContain("vi as jest");
  expect(lines[0]).toContain("beforeAll as before");
  expect(lines[0]).toContain("const xtest = xtest$.skip;");
  expect(lines.join()).not.toContain("@jest/globals");
});

it("leaves alone the names that the file has bound, and those of members", () => {
  const text =
    'import {\n  expect,\n  it } from "vitest";\nconst context = {};\nit(context.a, /a/.test(expect.b));';
  expect(withTestGlobals(text)).toBe(text);
});
