import { describe, expect, it } from "vitest";
import type { Files } from "../../model/files.js";
import { ruleSchema } from "../../model/rule-options.js";
import { openProject } from "../project.js";
import { checkRule } from "./check-rule.js";

/** Marks the line that a failure must point to. */
export const HERE = "/*!*/";

const MAIN = "src/main.ts";

/** One file, or several, each after a line such as `// src/helpers.ts`. */
export function filesOf(code: string): Files {
  const [main = "", ...rest] = code.split(/^\s*\/\/ (src\/\S+)\n/m);
  const files: Record<string, string> = main.trim() ? { [MAIN]: main } : {};
  for (let index = 0; index < rest.length; index += 2) files[rest[index]] = rest[index + 1];
  return files;
}

export function check(use: unknown, code: string, template = "", customRules: Files = {}) {
  const project = openProject(filesOf(code));
  expect(project.getProgram().compilerObject.getSyntacticDiagnostics()).toEqual([]);
  return checkRule(ruleSchema.parse(use), { project, template: filesOf(template), customRules });
}

interface Table {
  use: { rule: string } & Record<string, unknown>;
  template?: string;
  /** Makes a whole program of a snippet. */
  around?: (snippet: string) => string;
  passes: Record<string, string>;
  fails: Record<string, string>;
}

export function testRule({ use, template, around = (snippet) => snippet, passes, fails }: Table) {
  describe(JSON.stringify(use), () => {
    it.each(Object.entries(passes))("passes %s", async (_, snippet) => {
      const item = await check(use, around(snippet), template);
      expect(item).toEqual({ name: expect.any(String), status: "passed" });
    });

    it.each(Object.entries(fails))("fails %s", async (_, snippet) => {
      const code = around(snippet);
      const { status, reason, hint, location, others = [] } = await check(use, code, template);
      expect(status).toBe("failed");
      expect(`${reason} ${hint}`).not.toContain("undefined.");
      expect(location?.line).toBeGreaterThan(0);
      if (!code.includes(HERE)) return;
      const marked = Object.entries(filesOf(code)).flatMap(([file, text]) =>
        text.split("\n").flatMap((line, index) => (line.includes(HERE) ? [`${file}:${index + 1}`] : [])),
      );
      const places = [location, ...others.map((other) => other.location)];
      expect([...new Set(places.map((place) => `${place?.file}:${place?.line}`))].sort()).toEqual(
        marked.sort(),
      );
    });
  });
}
