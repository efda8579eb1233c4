import { expect, it } from "vitest";
import { lineCoverage } from "./coverage.js";
import { Modules } from "./modules.js";

function coverageOfBroken(text: string) {
  const modules = new Modules("/modules");
  modules.replace({ own: { files: { "src/a.ts": text, "src/a.d.cts": "let a;" }, testsBy: "student" } });
  const module = modules.at("own", "src/a.ts");
  module.isUnloadable = true;
  const map = { files: () => [module.id], fileCoverageFor: () => ({ getLineCoverage: () => ({}) }) };
  return lineCoverage(map, modules);
}

it.each([";", ""])("counts a file that does not compile as not covered, with %j after statements", (end) => {
  const lines = [
    "/**",
    " * Why.",
    " */",
    "function f( {",
    `  g()${end} // why`,
    "",
    "  // why",
    `  /* a */ h()${end}`,
    `}${end}`,
  ];
  expect(coverageOfBroken(lines.join("\n"))).toEqual([
    { file: "src/a.ts", lines: 3, uncoveredLines: [4, 5, 8] },
  ]);
});

it("counts the lines after a comment that is never closed", () => {
  expect(coverageOfBroken("/* why\nf()\ng()")).toMatchObject([{ uncoveredLines: [2, 3] }]);
});
