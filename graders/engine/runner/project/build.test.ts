import { describe, expect, it } from "vitest";
import { commandsOf, withoutHidden } from "./build.js";
import { twinOf } from "./built-files.js";
import { failureOfDiagnostic } from "./failures.js";

const contents = (files: Record<string, string>) =>
  new Map(Object.entries(files).map(([file, text]) => [file, Buffer.from(text)]));
const named = (...files: string[]) => contents(Object.fromEntries(files.map((file) => [file, ""])));

describe("a build", () => {
  it("writes out the scripts that it runs", () => {
    const scripts = {
      prebuild: "rm -rf dist",
      build: "npx tsc && npm run build",
      bundle: "cd web && vite build",
    };
    expect(commandsOf("npm run build && npm run bundle", scripts)).toEqual([
      "rm -rf dist",
      "tsc",
      "npm run build",
      "cd web && vite build",
    ]);
  });

  it("has a twin for each test, by its name and folders", () => {
    const made = named("dist/a/x.test.js", "dist/b/x.test.js", "dist/b/x.test.js.map");
    expect(["test/b/x.test.ts", "test/y.test.ts"].map((file) => twinOf(file, made))).toEqual([
      "dist/b/x.test.js",
      undefined,
    ]);
  });

  it("serves a run with no hidden files only if nothing of them can be left in it", () => {
    const whole = {
      made: named("dist/a.js", "dist/exam.test.js", "dist/exam.test.js.map", "a.tsbuildinfo"),
      diagnostics: [],
    };
    const madeFor = (source: string) =>
      withoutHidden(whole, contents({ "a.ts": source }), contents({ "a.ts": source, "exam.test.ts": "" }))
        ?.made;
    expect([madeFor(""), madeFor('import "./exam.test";')]).toEqual([named("dist/a.js"), undefined]);
  });

  it("serves it despite an error in the source, unless a hidden file's globals could show in the error", () => {
    const diagnostics = [{ file: "a.ts", line: 1, code: 2322, message: "Type '42' is wrong." }];
    const errorsWith = (hidden: string) =>
      withoutHidden(
        { made: named(), diagnostics },
        named("a.ts"),
        contents({ "a.ts": "", "exam.test.ts": hidden }),
      )?.diagnostics;
    const hidden = ['import "./a";', "const answer = 42;", "export {};\ndeclare global { const answer: 42 }"];
    expect(hidden.map(errorsWith)).toEqual([diagnostics, undefined, undefined]);
  });

  it("tells the compiler's words only from a run that holds no secret", () => {
    const diagnostic = { file: "a.ts", line: 2, code: 2322, message: "Type '42' is wrong." };
    const told = new Set<string>();
    const said = (isSecret: boolean) =>
      failureOfDiagnostic(diagnostic, { isSecret, isOpen: () => true, told }).violation?.message.includes(
        "42",
      );
    expect([said(true), said(false), said(true)]).toEqual([false, true, true]);
  });
});
