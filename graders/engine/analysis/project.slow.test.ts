import path from "node:path";
import { describe, expect, it } from "vitest";
import { scratch, writeFiles } from "../../tests/support/shipshape.js";
import { InputError } from "../model/errors.js";
import { forgetPackages, openProject, type ProjectSettings } from "./project.js";
import { compilerErrors } from "./type-errors.js";

function errors(files: Record<string, string>, settings: Partial<ProjectSettings> = {}) {
  const project = openProject(files, {
    typeSettings: {},
    allowedImports: [],
    packagesFrom: ".",
    ...settings,
  });
  return compilerErrors(project).map(({ message }) => message);
}

describe("one submission leaves nothing for the next", () => {
  it.each([
    ["a global", { "src/g.ts": "export {}; declare global { var extra: number }" }, "extra;"],
    ["a built-in's member", { "src/g.d.ts": "interface Array<T> { last(): T }" }, "[1].last();"],
    ["a library", { "src/g.ts": '/// <reference lib="es2024" />' }, "Promise.withResolvers();"],
    ["a file", { "src/deep/g.ts": "export const g = 1;" }, 'import { g } from "./deep/g.js"; g;'],
    ["a JSON file", { "src/g.json": "{}" }, 'import g from "./g.json"; g;'],
  ])("such as %s", (_, extra, code) => {
    expect(errors({ ...extra, "src/a.ts": code })).toEqual([]);
    expect(errors({ "src/a.ts": code })).toHaveLength(1);
  });
});

describe("the template's settings", () => {
  const config = (compilerOptions: object) => ({ "tsconfig.json": JSON.stringify({ compilerOptions }) });

  it("give the options and the globals, but cannot switch checking off", () => {
    const typeSettings = {
      ...config({ strict: false, noCheck: true, lib: ["es5"], module: "NodeNext" }),
      "globals.d.ts": "declare const given: number;",
    };
    const files = {
      "src/a.ts": 'import "./b"; export function f(x) { const s: string = given; }',
      "src/b.ts": "",
    };
    expect(errors(files, { typeSettings })).toEqual(["Type 'number' is not assignable to type 'string'."]);
  });

  it.each([
    [config({ stric: true }), "Did you mean 'strict'?"],
    [{ "tsconfig.json": '{ "extends": "../base.json" }' }, 'cannot use "extends"'],
    [{ "tsconfig.json": '{ "compilerOptions": ' }, "is not valid"],
    [{ "tsconfig.json": "" }, 'no "compilerOptions"'],
  ])("are refused when they are wrong (%#)", (typeSettings, message) => {
    expect(() => errors({}, { typeSettings })).toThrow(message);
  });
});

describe("packages", () => {
  const packagesFrom = scratch({
    "secret.ts": "export const secret = 'marker'; declare global { var leaked: 'marker' }",
    "node_modules/typed/package.json": '{ "name": "typed", "types": "main.d.ts" }',
    "node_modules/typed/main.d.ts": '/// <reference path="more.d.ts" />\nexport { inner } from "inner";',
    "node_modules/typed/more.d.ts": "type Inner = number;",
    "node_modules/typed/sub.d.ts": "export const sub: number;",
    "node_modules/inner/index.d.ts": "export const inner: Inner;",
    "node_modules/plain/package.json": "{}",
    "node_modules/plain/index.js": "",
    "node_modules/@types/plain/index.d.ts": "export const plain: number;",
    "node_modules/untyped/package.json": "{}",
    "node_modules/untyped/index.js": "",
  });
  const settings = { packagesFrom, allowedImports: ["typed", "plain"] };
  const secret = path.join(packagesFrom, "secret").replaceAll("\\", "/");

  it.each([
    ["inner", "typed"],
    ["sub", "typed/sub"],
    ["plain", "plain"],
  ])("give %s its type from %s", (name, from) => {
    const code = `import { ${name} } from "${from}"; const text: string = ${name};`;
    expect(errors({ "src/a.ts": code }, settings)).toEqual([
      "Type 'number' is not assignable to type 'string'.",
    ]);
  });

  it.each([
    'import { inner } from "inner";',
    `import { secret } from "${secret}";`,
    'import { secret } from "../secret.js";',
    'import { secret } from "typed/../../secret";',
    `/// <reference path="${secret}.ts" />\nleaked;`,
    `/// <reference types="${secret}" />\nleaked;`,
    `/// <reference path="/packages${secret}.ts" />\nleaked;`,
  ])("open no way to anything else: %#", (code) => {
    expect(errors({ "src/a.ts": code }, settings).join()).toMatch(/Cannot find (module|name 'leaked')/);
  });

  it.each([
    ["absent", 'Run "npm install absent"'],
    ["untyped", 'Run "npm install --save-dev @types/untyped"'],
    ["node:path", 'Run "npm install --save-dev @types/node"'],
  ])("are the instructor's to install: %s", (name, message) => {
    const open = () => errors({}, { packagesFrom, allowedImports: [name] });
    expect(open).toThrow(InputError);
    expect(open).toThrow(message);
  });

  it("are each course's own, and are read again once they are forgotten", () => {
    const typed = (type: string) => ({
      "node_modules/typed/package.json": "{}",
      "node_modules/typed/index.d.ts": `export const value: ${type};`,
    });
    const code = { "src/a.ts": 'import { value } from "typed"; const text: string = value;' };
    const errorsFrom = (packagesFrom: string) => errors(code, { packagesFrom, allowedImports: ["typed"] });
    const [first, second] = [scratch(typed("number")), scratch(typed("string"))];
    expect([errorsFrom(first).length, errorsFrom(second).length]).toEqual([1, 0]);
    writeFiles(second, typed("number"));
    forgetPackages();
    expect(errorsFrom(second)).toHaveLength(1);
  });

  it("include Node's types when one of its modules is allowed", () => {
    const code = 'import { join } from "node:path"; const size: number = join("a");';
    expect(errors({ "src/a.ts": code }, { allowedImports: ["node:path"] })).toEqual([
      "Type 'string' is not assignable to type 'number'.",
    ]);
  });
});
