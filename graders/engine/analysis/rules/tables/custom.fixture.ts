import { expect, it } from "vitest";
import { openProject } from "../../project.js";
import { Codebase } from "../codebase.js";
import { loadCustomRule } from "../custom.js";
import { check } from "../rule-tester.fixture.js";

const CODE =
  "export function take() {\n return helper();\n}\nconst helper = () => 1;\nconst unused = () => 2;";
const rule = (body: string) =>
  `export default { title: "Mine", advice: "Fix it.", check(context) { ${body} } };`;
const run = (text: string, code = CODE, more = {}) =>
  check({ rule: "custom", file: "rules/mine.ts", ...more }, code, "", { "rules/mine.ts": text });

it("passes when nothing is reported", async () => {
  expect(await run(rule(""))).toEqual({ name: "Mine", status: "passed" });
});

it("reports places, with types, options, ts-morph and the functions reached", async () => {
  const text = `import type { CustomRule } from "shipshape"; import { Node } from "ts-morph";
    const mine: CustomRule = { title: "Mine", advice: "Fix it.", check({ reachedFrom, options, report, morph }) {
      for (const node of reachedFrom(options.in as string) as Node[]) report(node, morph.SyntaxKind[node.getKind()]);
    } };
    export default mine;`;
  expect(await run(text, CODE, { options: { in: "take" } })).toMatchObject({
    status: "failed",
    reason: "FunctionDeclaration",
    hint: "Fix it.",
    location: { file: "src/main.ts", line: 1 },
    others: [{ message: "ArrowFunction", location: { line: 4 } }],
  });
});

it("fails a target that is still a stub", async () => {
  const item = await run(rule('context.target("take");'), "export function take() { throw 1; }");
  expect(item).toMatchObject({ status: "failed", reason: "take is not written yet." });
});

it.each([
  ["\nexport default {", "line 2"],
  ["", "export default"],
  ['export default { title: "Mine", check() {} };', "advice"],
  [`import fs from "node:fs"; fs.statSync("."); ${rule("")}`, "may import only types"],
  ['throw new Error("early");', "early"],
  [rule('throw new RangeError("late");'), "late"],
  [rule('context.report("take", "why");'), "a node and a reason"],
  [rule("return false;"), "must return nothing"],
  [rule("throw 1;").replace("check", "async check"), "not be async"],
  [rule('context.files[0].addStatements("1;");'), "must not change the code"],
])("blames the course for %j", async (text, words) => {
  const message = expect.stringMatching(new RegExp(`rules/mine.ts.*${words}`));
  await expect(run(text)).rejects.toMatchObject({ name: "InputError", message });
});

it("blames the course, and not the student's code, for a rule that never ends", async () => {
  const endless = await loadCustomRule("mine.ts", { "mine.ts": rule("for (;;);") }, 0.1);
  const code = Codebase.of(openProject({ "src/main.ts": CODE }), {});
  expect(() => endless.check({ rule: "custom", file: "mine.ts" }, code)).toThrow(/mine.ts.*did not end/);
});
