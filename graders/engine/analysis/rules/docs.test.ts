import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { ruleSchema } from "../../model/rule-options.js";
import { PACKAGE_ROOT } from "../../system/package-root.js";
import { check } from "./rule-tester.fixture.js";

const read = (name: string) => readFileSync(path.join(PACKAGE_ROOT, "docs", "rules", `${name}.md`), "utf8");

/** The code blocks under a heading. */
function examples(page: string, heading: string): string[] {
  const section = page.split(/^## /m).find((part) => part.startsWith(`${heading}\n`)) ?? "";
  return [...section.matchAll(/```ts\n([^]*?)```/g)].map(([, code]) => code);
}

describe.each(ruleSchema.options.map(({ shape }) => [shape.rule.value, Object.keys(shape)] as const))(
  "docs/rules/%s.md",
  (name, keys) => {
    it("is in the index, and explains every key", () => {
      expect(read("README")).toContain(`(${name}.md)`);
      const own = keys.filter((key) => !["rule", "title", "hint"].includes(key));
      for (const key of own) expect(read(name)).toContain(`| \`${key}\``);
    });

    it.each([
      ["Passes", "passed"],
      ["Fails", "failed"],
    ])("is right about what %s", async (heading, status) => {
      const page = read(name);
      const use = JSON.parse(/```json\n([^]*?)```/.exec(page)![1]);
      const customRules = { [use.file]: examples(page, "The rule's file")[0] };
      expect(examples(page, heading)).not.toEqual([]);
      for (const code of examples(page, heading)) {
        const item = await check(use, code, examples(page, "Template")[0], customRules);
        expect(item.status, code).toBe(status);
        // A failing example quotes the reason that the student gets.
        if (item.reason) expect(code).toContain(`// ${item.reason}`);
      }
    });
  },
);
