import { describe, expect, it } from "vitest";
import { scratch } from "../../tests/support/shipshape.js";
import { ruleSchema } from "../model/rule-options.js";
import { applyEdits } from "./edits.js";
import { inspect } from "./inspect.js";
import { importedOf } from "./material.fixture.js";
import { planAudit } from "./mutators/plan.js";
import { tokensOf } from "./similarity/tokens.js";

const STUB = "{ throw new Error(); }";

describe("an imported project's compiler settings", () => {
  const packagesFrom = scratch({
    "node_modules/base/tsconfig.json":
      '{ "compilerOptions": { "strict": true, "module": "NodeNext", "lib": ["ES5"] } }',
    "node_modules/@types/env/index.d.ts": "declare const env: string;",
    "node_modules/typed/index.d.ts": "export const n: number;",
  });
  const typeSettings = {
    "tsconfig.json":
      '{ "files": [], "references": [{ "path": "./tsconfig.node.json" }, { "path": "./tsconfig.app.json" }] }',
    "tsconfig.app.json":
      '{ "extends": ["base/tsconfig.json", "./gone.json"], "compilerOptions": { "new": 1, "paths": { "@/*": ["./lib/*"] } } }',
  };
  const errorsIn = async (code: string) => {
    const files = { "a.ts": code, "lib/b.ts": "export const b = 1;" };
    const { typeErrors } = await inspect({ ...importedOf(files), typeSettings, packagesFrom }, files);
    return typeErrors.map(({ message }) => message);
  };

  it("follow references and extends, and find aliases, packages and their types", async () => {
    expect(
      await errorsIn('import { b } from "@/b"; import { n } from "typed"; import "./a.css"; env + b + n;'),
    ).toEqual([]);
    expect(await errorsIn("export const f = (x) => x;")).toEqual([
      "Parameter 'x' implicitly has an 'any' type.",
    ]);
  });

  it("give no way to files outside node_modules", async () => {
    const outside = `${packagesFrom}/node_modules/typed`;
    expect(await errorsIn(`export { n } from ${JSON.stringify(outside)};`)).toEqual([
      expect.stringMatching(/^Cannot find module/),
    ]);
  });
});

describe("JavaScript", () => {
  it("has syntax errors, and no type errors", async () => {
    const setting = importedOf({ "a.js": "" });
    const loose = "// @ts-check\n// @ts-ignore\nlet n = 010;\nn = nowhere.x;\nn.y();";
    expect((await inspect(setting, { "a.js": loose })).typeErrors).toEqual([]);
    expect((await inspect(setting, { "a.js": "\nlet = = 1;" })).syntaxErrors).toMatchObject([
      { location: { file: "a.js", line: 2 } },
    ]);
  });

  const NAMED = `function sum() ${STUB} module.exports = { sum };`;
  const WHOLE = `const sum = () => ${STUB}; module.exports = sum;`;
  it.each([
    [NAMED, NAMED, { state: "stub" }],
    [NAMED, "exports.sum = () => 1;", { state: "written" }],
    [NAMED, "const api = { sum() { return 1; } }; module.exports = api;", { state: "written" }],
    [NAMED, "module.exports = build();", { state: "written" }],
    [NAMED, "function sum() { return 1; }", { state: "not-exported", isCommonJs: true }],
    [NAMED, "function sum() { return 1; } module.exports = sum;", { wrongExport: "default" }],
    [NAMED, "exports.summ = () => 1;", { state: "missing", lookAlike: "summ" }],
    [WHOLE, WHOLE, { state: "stub" }],
    [WHOLE, "module.exports = function () { return 1; };", { state: "written" }],
    [WHOLE, "const sum = () => 1; module.exports = { sum };", { wrongExport: "not-default" }],
    [
      `export default function sum() ${STUB}`,
      "const Other = () => <p />; export default memo(Other);",
      { state: "written" },
    ],
  ])("of the template %s has its member in %s", async (stub, code, state) => {
    const { members } = await inspect(importedOf({ "a.js": stub }), { "a.js": code });
    expect(members).toMatchObject([{ symbol: "sum", ...state }]);
  });
});

describe("structure rules", () => {
  async function statusOf(rule: object, files: Record<string, string>) {
    const setting = { ...importedOf(files), rules: { a: [ruleSchema.parse(rule)] } };
    return (await inspect(setting, files)).structure.a[0].status;
  }
  const LOOP = "{ for (;;) break; }";

  it.each([
    [`function h() ${LOOP} module.exports = { h };`, 'const { h } = require("./h"); exports.go = () => h();'],
    [
      `module.exports = { h() ${LOOP}, n: 1 };`,
      'const { h } = require("./h"); module.exports = { go: () => h() };',
    ],
    [
      `exports.h = function () ${LOOP};`,
      'const all = require("./h"); module.exports.go = function () { all.h(); };',
    ],
    [`module.exports = () => ${LOOP};`, 'const h = require("./h"); module.exports = function go() { h(); };'],
    [
      `exports.g = () => ${LOOP}; exports.h = () => exports.g();`,
      'const go = () => require("./h").h(); module.exports = go;',
    ],
    [`exports.h = () => ${LOOP};`, 'import { h } from "./h"; export default function go() { h(); }'],
    [
      `export const H = memo(() => ${LOOP});`,
      'import { H } from "./h"; export const go = () => <p>{[1].map(() => <H />)}</p>;',
    ],
    [
      `export const h = () => ${LOOP};`,
      'import { h } from "./h"; export const go = () => <a onClick={() => h()} />;',
    ],
  ])("follow a call into %s from %s", async (helper, main) => {
    const rule = { rule: "uses-loop", in: "go" };
    expect(await statusOf(rule, { "a.js": main, "h.js": helper })).toBe("passed");
    expect(await statusOf(rule, { "a.js": main, "h.js": helper.replace(LOOP, "{}") })).toBe("failed");
  });

  it.each([
    [
      { rule: "calls", in: "go", targets: ["h"] },
      "exports.h = () => 1; exports.go = () => exports.h();",
      "passed",
    ],
    [
      { rule: "uses-recursion", in: "go" },
      "module.exports = function go(n) { return n && go(n - 1); };",
      "passed",
    ],
    [
      { rule: "forbidden", in: "a.js", calls: ["Array.prototype.sort"] },
      "exports.go = (list) => list.sort();",
      "failed",
    ],
    [{ rule: "function-length", in: "a.js", maxLines: 1 }, "exports.go = () => {\na();\nb();\n};", "failed"],
    [
      { rule: "field", in: "Q", type: "number" },
      "module.exports = class Q { constructor() { this.n = 0; } };",
      "passed",
    ],
    [
      { rule: "creates", in: "Q.copy", class: "Q" },
      "class Q { copy() { return new Q(); } } module.exports = Q;",
      "passed",
    ],
  ])("check %j on %s", async (rule, code, status) => {
    expect(await statusOf(rule, { "a.js": code })).toBe(status);
  });
});

it("edits an export by its name, also after an apostrophe in JSX", () => {
  const files = {
    "a.js": "exports.a = (n) => n + 1;\nmodule.exports.b = (n) => n + 1;",
    "B.jsx": "export default ({ n }) => <p>Don't see https://a.example {n + 1}</p>;",
  };
  const edits = ["b", "default"].map((name) => ({ in: name, find: "n + 1", replace: "n" }));
  expect(applyEdits(files, edits)).toEqual({
    "a.js": "exports.a = (n) => n + 1;\nmodule.exports.b = (n) => n;",
    "B.jsx": "export default ({ n }) => <p>Don't see https://a.example {n}</p>;",
  });
});

it("audits the code of a CommonJS file, and not its requires or exports", () => {
  const reference = { "a.js": '"use strict";\nconst b = require("./b");\nexports.a = () => true;' };
  const { changes } = planAudit({ ...importedOf(reference), reference }, []);
  expect(changes.map(({ edit }) => edit)).toEqual([
    { in: "a", find: "exports.a = () => true", replace: "exports.a = () => false" },
  ]);
});

it("sees the same code behind other requires and another layout of JSX", () => {
  const kinds = (code: string) => tokensOf("a.jsx", code, 100).map(({ kind }) => kind);
  expect(kinds('const b = require("b");\nf(<p>\n  <b />\n</p>);')).toEqual(kinds("f(<p><b /></p>);"));
});
