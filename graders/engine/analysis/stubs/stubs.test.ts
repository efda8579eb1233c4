import { format } from "prettier";
import { describe, expect, it } from "vitest";
import { InputError } from "../../model/errors.js";
import { materialOf } from "../material.fixture.js";
import { writeStubs } from "./stubs.js";

const tidy = (code: string) => format(code, { parser: "typescript", printWidth: 110 });

/** Also checks that the stubs are formatted, and that nothing called "secret" is in them. */
async function stubs(files: Record<string, string>, assignment = {}) {
  const reference: Record<string, string> = {};
  for (const [path, code] of Object.entries(files)) reference[path] = await tidy(code);
  const written = writeStubs({ ...materialOf({}, assignment), reference });
  for (const text of Object.values(written)) {
    expect(text).toBe(await tidy(text));
    expect(text).not.toMatch(/secret/i);
  }
  return written;
}

async function stub(code: string, assignment = {}) {
  return (await stubs({ "src/a.ts": code }, assignment))["src/a.ts"];
}

describe("source files", () => {
  it("keep public signatures with their doc comments, and lose the rest", async () => {
    const written = await stubs({
      "src/Queue.ts": `// The first exercise.

        import { secretKey, type Item } from "./items.js";

        const SECRET = 41;

        /** A queue. */
        export class Queue {
          static readonly MAX = 5; // items
          private secretItems: Item[] = [];
          #secret = SECRET;
          static { secretKey(); }

          // A secret remark.
          /** One. */
          take(): Item;
          take(count: number): Item[];
          take(count?: number): Item | Item[] { return this.secretItems; }

          protected secretHook(): void {}

          /** How many. */
          get size() { return 1; }
        }`,
      "src/items.ts": "export type Item = string;\n/** @internal */\nexport function secretKey() {}",
      "src/helpers.ts": "/** @internal */\nexport function secret() {}",
    });
    expect(written).toEqual({
      "src/items.ts": "export type Item = string;\n",
      "src/Queue.ts": `// The first exercise.

import { type Item } from "./items.js";

/** A queue. */
export class Queue {
  static readonly MAX = 5; // items

  /** One. */
  take(): Item;
  take(count: number): Item[];
  take(count?: number): Item | Item[] {
    // TODO: write take.
    throw new Error("Queue.take is not implemented");
  }

  /** How many. */
  get size(): number {
    // TODO: write size, as described above.
    throw new Error("Queue.size is not implemented");
  }
}
`,
    });
  });

  const LONG = "aNameSoLongThatNeitherItsSignatureNorItsMessageHasAnyHopeOfFittingOnASingleLineOfTheFile";

  it.each([
    ["export async function f() { return 'secret'; }", "async function f(): Promise<string> {"],
    ["export function* f() { yield 'secret'.length; }", "function* f(): Generator<number, void, unknown> {"],
    ["export const f = (n: number) => n + 'secret';", "const f = (n: number): string => {"],
    ["export const f: (n: number) => string = (n) => 'secret';", "= (n) => {"],
    ["function f() { return 'secret'; }\nexport { f };", "function f(): string {"],
    ["export default () => 'secret';", "export default (): string => {"],
    ["export default { f: () => 'secret' };", "export default {} as { f: () => string };"],
    [
      "export namespace N { const secret = 1; export function f() { return secret; } }",
      "  export function f(): number {",
    ],
    [`export function ${LONG}(a: 1) { return a; }`, "(\n  a: 1,\n): 1 {"],
    ["interface Shape { a: 1 }\ninterface Secret {}\nexport function f(s: Shape) {}", "interface Shape"],
    ["class Box { #secret = 1; }\nexport function f() { return new Box(); }", "class Box {}"],
    ["function key() { return 'secret'; }\nexport function f(key: number) {}", /^export function f/],
    ["const SIZE = 8;\nexport function f(size = SIZE): void {}", "const SIZE = 8;"],
    [
      "export const ALL = [1].map((secret) => secret);",
      "// TODO: give ALL its value.\nexport let ALL: number[];",
    ],
    ["export class A { f = (): string => 'secret'; }", "f = (): string => {"],
    ["export class A { *[Symbol.iterator]() { yield 1; } }", "A[Symbol.iterator] is not"],
    ["export class A { #secret = 1; f(n = this.#secret): void {} }", "f(n?: number): void {"],
    ["export class A { #secret = 1; n = this.#secret; }", "n!: number;"],
    ["export class A { static ONE = new A(); }", "static ONE: A;"],
    ["export class A { n; constructor() { this.n = 1; } }", "  n: number;"],
    ["export class A { n: number; private constructor() { this.n = 1; } }", "n!: number;"],
    ["export class A { constructor(private a: 1, protected b: 2) {} }", "constructor(a: 1, b: 2) {"],
    [
      "export class A { constructor(readonly a: 1, private b: 2) {} }",
      "(\n    readonly a: 1,\n    b: 2,\n  ) {",
    ],
    ["export class A extends Error { constructor(text: string) { super(text); } }", "super(text);"],
    ["export class A extends Error { constructor(n: number) { super(`secret ${n}`); } }", 'super("");'],
    [
      "export abstract class A { protected abstract f(): string; }\nexport class B extends A { protected f() { return 'secret'; } }",
      "B.f is not implemented",
    ],
  ])("compile and give nothing away: %s", async (code, expected) => {
    expect(await stub(code)).toMatch(expected);
  });

  it.each([
    [
      "export function look(k: keyof typeof SECRET): number { return SECRET[k]; }",
      'look(k: "x" | "y"): number {',
    ],
    ["export type Key = keyof typeof SECRET;", 'export type Key = "x" | "y";'],
    ["export interface I { keys: (keyof typeof SECRET)[] }", 'keys: ("x" | "y")[];'],
    ["export function f(): Record<keyof typeof SECRET, 1> { throw 1; }", 'f(): Record<"x" | "y", 1> {'],
    ["export function make() { return (k: keyof typeof SECRET) => 1; }", '(k: "x" | "y") => number'],
    [
      'const SECRETS = ["a", "b"] as const;\nexport function f(): (typeof SECRETS)[number][] { return []; }',
      'f(): ("a" | "b")[] {',
    ],
    ['const SECRETS = ["a"];\nexport function f(c: (typeof SECRETS)[number]): void {}', "f(c: string)"],
    [
      "export class A { private static secret = { x: 10 }; f(k: keyof typeof A.secret): void {} }",
      'f(k: "x")',
    ],
    ['export class A { private secret = { x: 10 }; f(k: keyof A["secret"]): void {} }', 'f(k: "x")'],
    ["enum Secret { A = 10 }\nexport function f(k: keyof typeof Secret): void {}", 'f(k: "A")'],
    [
      "/** @internal */\nexport const SECRETS = { z: 10 };\nexport type K = keyof typeof SECRETS;",
      'K = "z";',
    ],
    ["export const KEYS = Object.keys(SECRET);", "export let KEYS: string[];"],
    ["export function f(n: number = SECRET.x): void {}", "f(n?: number)"],
    [
      "const OPEN = { z: 1 };\nexport { OPEN };\nexport type K = keyof typeof OPEN;",
      "K = keyof typeof OPEN;",
    ],
  ])("do not give away a private table: %s", async (code, expected) => {
    expect(await stub(`const SECRET = { x: 10, y: 20 } as const;\n${code}`)).toContain(expected);
  });

  it("keep a member whole, with what it needs to work", async () => {
    const code = `function twice(n: number) { return 2 * n; }
      export class A {
        constructor(private n: number) {}
        f() { return this.#g(); }
        #g() { return twice(this.n); }
        h() { return "secret"; }
      }`;
    const written = await stub(code, { template: { keep: ["A.f"] } });
    for (const part of ["return 2 * n;", "private n", "return this.#g();", "return twice(this.n);"]) {
      expect(written).toContain(part);
    }
  });

  it("keep given and kept files whole, and empty a class", async () => {
    const whole = "export function f() {\n  return 1;\n}\n";
    const written = await stubs(
      { "src/given.ts": whole, "src/kept.ts": whole, "src/A.ts": "export class A { secret = 1; }" },
      { given: ["src/given.ts"], template: { keep: ["src/kept.ts"], empty: ["A"] } },
    );
    expect(written).toEqual({
      "src/given.ts": whole,
      "src/kept.ts": whole,
      "src/A.ts": "export class A {\n  // TODO: design and write this class.\n}\n",
    });
  });

  it("follow the reference's indentation and quotes", () => {
    const reference = { "src/a.ts": "export function f(): string {\n\treturn String('a');\n}\n" };
    expect(writeStubs({ ...materialOf(), reference })["src/a.ts"]).toContain("\n\tthrow new Error('f is not");
  });

  it.each([
    ["export class A { take() {} }", { keep: ["A.tkae"] }, 'Did you mean "A.take"?'],
    ['export { default } from "left-out";', {}, 'List "left-out" in "allow.imports"'],
    ["export class A {", {}, "does not parse:\n  src/a.ts:1"],
    [
      "interface I { f(): void }\nexport class A implements I { f() {} }",
      { empty: ["A"] },
      "would not compile",
    ],
  ])("are refused with the cause: %s", (code, template, message) => {
    const write = () => writeStubs({ ...materialOf({}, { template }), reference: { "src/a.ts": code } });
    expect(write).toThrow(InputError);
    expect(write).toThrow(message);
  });
});

it("turns own tests into TODOs, with only the helpers that are given", async () => {
  const written = await stubs({
    "src/Queue.ts": "export class Queue {}\n/** @internal */\nexport const SECRET = 1;",
    "tests/own/helpers.ts": "export function fill() {}\nexport function secretCheck() {}",
    "tests/own/Queue.test.ts": `import { beforeEach, describe, expect, it } from "vitest";
      import { Queue, SECRET } from "../../src/Queue.js";
      import { fill, secretCheck } from "./helpers.js";

      const secretCases = [1, 2];

      describe("Queue", () => {
        let queue;
        /** Starts afresh. @given */
        beforeEach(() => { queue = fill(); });

        // Take the first of three, and then the second of the three, and then the third and last of the three too,
        // and see that it is empty.
        it("takes", () => secretCheck());

        describe("inner", () => {
          it.each(secretCases)("counts", () => {});
          for (const n of secretCases) {
            // Try each size.
            it(\`holds \${n} items\`, () => {});
          }
        });
      });`,
  });
  expect(written["tests/own/helpers.ts"]).toBe("export function fill() {}\n");
  expect(written["tests/own/Queue.test.ts"]).toBe(`import { beforeEach, describe, expect, it } from "vitest";
import { Queue } from "../../src/Queue.js";
import { fill } from "./helpers.js";

describe("Queue", () => {
  let queue;
  /** Starts afresh. */
  beforeEach(() => {
    queue = fill();
  });

  // TODO: Take the first of three, and then the second of the three, and then the third and last of the three
  // too, and see that it is empty.
  it.todo("takes");

  describe("inner", () => {
    // TODO: write this test.
    it.todo("counts");
    // TODO: Try each size.
    it.todo("holds … items");
  });
});
`);
});
