// Gives an imported project's tests the globals that Jest, Mocha and Vitest's own `globals` would.

const IMPORTED: Readonly<Record<string, string>> = {
  ...Object.fromEntries(
    "describe it test expect vi beforeAll afterAll beforeEach afterEach"
      .split(" ")
      .map((name) => [name, name]),
  ),
  ...{ jest: "vi", context: "describe", specify: "it", before: "beforeAll", after: "afterAll" },
};
const SKIPPING: Readonly<Record<string, string>> = { xit: "it", xtest: "it", xdescribe: "describe" };
const JEST_IMPORT = /import\s*\{[^}]*\}\s*from\s*["']@jest\/globals["']/g;

function isNeeded(name: string, text: string): boolean {
  const binding = `\\bimport\\b[^;"']*\\b${name}\\b[^;"']*\\bfrom\\b|^(export )?(const|let|var|(async )?function|class)\\s+${name}\\b`;
  return new RegExp(`(?<![.\\w$])${name}\\s*[(.]`).test(text) && !new RegExp(binding, "m").test(text);
}

/** The test file with imports for the globals that it uses. Every line keeps its number. */
export function withTestGlobals(written: string): string {
  const text = written.replace(JEST_IMPORT, (statement) => statement.replace(/[^\n]/g, " "));
  const needed = (table: Readonly<Record<string, string>>): [string, string][] =>
    Object.entries(table).filter(([name]) => isNeeded(name, text));
  const imports = [
    ...needed(IMPORTED).map(([name, original]) => `import { ${original} as ${name} } from "vitest";`),
    ...needed(SKIPPING).map(
      ([name, original]) =>
        `import { ${original} as ${name}$ } from "vitest"; const ${name} = ${name}$.skip;`,
    ),
  ];
  return imports.join("") + text;
}
