import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { inProcess } from "./support/in-process.js";
import { scratch, writeFiles } from "./support/shipshape.js";

function course(files: Record<string, string> = {}): string {
  const criteria = [{ id: "types", title: "Types", kind: "types", points: 1 }];
  const assignments = ["one", "two"].map((id) => ({ id, title: id, points: 1, criteria }));
  return scratch({
    "rubric.json": JSON.stringify({ schemaVersion: 1, assignments }),
    "reference/one/src/a.ts": "export function a(): number {\n  return 41;\n}\n",
    "reference/two/src/b.ts": "export function b(): number {\n  return 42;\n}\n",
    ...files,
  });
}

function contents(folder: string): Record<string, string> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  const paths = files.map((each) => path.join(each.parentPath, each.name));
  return Object.fromEntries(
    paths.map((file) => [path.relative(folder, file).replaceAll("\\", "/"), readFileSync(file, "utf8")]),
  );
}

it("writes every template, leaves the rest alone, and keeps what it replaces", async () => {
  const cwd = course({
    "student-template/one/README.md": "handout",
    "student-template/one/tests/pre/a.test.ts": "pre-test",
    "student-template/one/src/a.ts": "edited by hand",
    "student-template/one/src/old.ts": "left over",
  });
  const first = await inProcess(["template"], { cwd });
  expect(first).toMatchObject({ code: 0, stdout: expect.stringContaining("removed src/old.ts") });
  expect(contents(path.join(cwd, "student-template"))).toEqual({
    "one/README.md": "handout",
    "one/tests/pre/a.test.ts": "pre-test",
    "one/src/a.ts": expect.stringContaining("a is not implemented"),
    "two/src/b.ts": expect.stringContaining("b is not implemented"),
  });
  const backups = /earlier versions are in (.*)\./.exec(first.stdout)?.[1] ?? "";
  expect(contents(path.join(cwd, backups))).toEqual({
    "src/a.ts.bak": "edited by hand",
    "src/old.ts.bak": "left over",
  });

  writeFiles(cwd, { "reference/two/src/b.ts": "export class {" });
  const second = await inProcess(["template", "-a", "one"], { cwd });
  expect(second).toMatchObject({ code: 0, stdout: expect.stringContaining("is up to date") });
});

it("writes nothing when one reference is broken", async () => {
  const cwd = course({ "reference/two/src/b.ts": "export function b( {" });
  const before = contents(cwd);
  const { code, stderr } = await inProcess(["template"], { cwd });
  expect(code).toBe(2);
  expect(stderr).toContain('The reference of "two" does not parse');
  expect(contents(cwd)).toEqual(before);
});
