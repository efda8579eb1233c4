import { describe, expect, it } from "vitest";
import { scratch } from "../../../tests/support/shipshape.js";
import { inspect } from "../inspect.js";
import { importedOf } from "../material.fixture.js";
import { writeStubs } from "./stubs.js";

const STRICT = {
  "tsconfig.json":
    '{ "compilerOptions": { "strict": true, "noUnusedLocals": true, "noUnusedParameters": true, "lib": ["ES2015"] } }',
};
/** Without an empty folder here, each check would load the types of all this checkout's packages. */
const NO_PACKAGES = scratch();

/** Also checks that nothing called "secret" is left, and that the stubs compile. */
async function stubs(reference: Record<string, string>, framework?: "mocha") {
  const material = { ...importedOf(reference, framework), typeSettings: STRICT, packagesFrom: NO_PACKAGES };
  const written = writeStubs({ ...material, reference });
  expect(Object.values(written).join("\n")).not.toMatch(/secret/i);
  expect((await inspect(material, written)).typeErrors).toEqual([]);
  return written;
}

async function loaded(code: string) {
  const module = { exports: {} as Record<string, any> }; // eslint-disable-line @typescript-eslint/no-explicit-any
  const { "a.js": stub } = await stubs({ "a.js": code });
  new Function("module", "exports", stub)(module, module.exports);
  return module.exports;
}

describe("the stubs of CommonJS", () => {
  it.each([
    "const secret = require('secret'); function go() { return secret(); } module.exports = { go };",
    "exports.go = (name = 'secret') => name;",
    "module.exports = { go() { /* secret */ }, table: { secret: 1 }, pattern: /secret/ };",
    "const api = {}; api.go = function () { return 'secret'; }; module.exports = api;",
    "const go = () => 'secret'; if (typeof module !== 'undefined') { module.exports = { go }; } else secret();",
    "exports = module.exports = () => 'secret'; exports.go = () => 1;",
    "const app = secret(); module.exports = app; module.exports.go = () => 1;",
    "Object.assign(exports, { go: () => 'secret' });",
    "const mix = (Base) => class extends Base { secret() {} }; exports.A = class extends mix(Map) {}; exports.go = () => 1;",
  ])("load, and throw when called: %s", async (code) => {
    const { go } = await loaded(code);
    expect(go).toThrow("go is not implemented");
  });

  it("keep a class that is the whole export, without its helpers", async () => {
    const Queue = await loaded(
      "module.exports = class Queue { static ALL = ['secret']; _secret() {} take() { return 1; } };",
    );
    expect(Object.getOwnPropertyNames(Queue.prototype)).toEqual(["constructor", "take"]);
  });

  it("leave out an app's routes, and all of a script but its first line", async () => {
    expect(
      await stubs({
        "app.js": 'const app = require("express")();\napp.get("/secret", () => {});\nmodule.exports = app;',
        "bin/run.js": '#!/usr/bin/env node\nrequire("../app").listen("secret");',
        "app.css": "a {}",
      }),
    ).toEqual({
      "app.js": "// TODO: give app its value.\nconst app = undefined;\nmodule.exports = app;\n",
      "bin/run.js": "#!/usr/bin/env node\n\n// TODO: write this program.\n",
      "app.css": "a {}",
    });
  });

  it("turn a model test into one that its framework leaves pending", async () => {
    const test = 'const a = require("../a");\nit("adds", () => a("secret"));';
    const written = await stubs({ "a.js": "module.exports = () => 1;", "test/a.js": test }, "mocha");
    expect(written["test/a.js"]).toBe('const a = require("../a");\n// TODO: write this test.\nit("adds");\n');
  });
});

describe("the stubs of TypeScript", () => {
  it("hold no answer in a value, a default or an inferred type", async () => {
    const { "a.ts": stub } = await stubs({
      "a.ts": `export const LIST = ["secret"] as const, TABLE = { secret: 1 };
export type Item = (typeof LIST)[number];
export function reply(item: Item, { loud = "secret" }: { loud?: string }, n = 2) { return item && loud && n ? "secret" : "no"; }
export async function load() { interface Secret { a: 1 } return {} as Secret; }
export class Box<T> { size = 0; constructor(private secretItem?: T) {} open(): T | undefined { return this.secretItem; } }
export class Bag<T> { private all: T[] = []; count<U>() { return (this.all as (T | U)[]).length; } }
export default new Box<number>();`.replaceAll("secretItem", "item"),
    });
    expect(stub).toContain("reply(item: Item, { loud }: { loud?: string }, n?: number): string {");
    expect(stub).toContain("export const LIST: ReadonlyArray<string> = undefined as never");
  });

  it("keep the types of data, and lose those that are answers", async () => {
    const data = [
      "export interface User { id: number; name: string }",
      'export type NewUser = Omit<User, "id">;',
      "export type Result<T> = { ok: true; value: T } | { ok: false };",
    ];
    const written = await stubs({
      "a.ts": `${data.join("\n")}
export type Frozen<T> = { readonly [Secret in keyof T]: T[Secret] };
export type Name = "secret";
export function add(user: NewUser): Result<Frozen<User>> { return { ok: true, value: { ...user, id: 1 } }; }`,
      "template.ts":
        'type Head<T extends "secret"[]> = T[0];\ndeclare function all<Secret>(values: Secret[]): Secret;',
    });
    for (const type of data) expect(written["a.ts"]).toContain(type);
    expect(written["a.ts"]).toContain("export type Frozen<T> = { todo: [T] };");
    expect(written["template.ts"]).toMatch(/^type Head<T> = .*declare function all\(/ms);
    expect(written["template.ts"]).not.toContain("export");
  });
});
