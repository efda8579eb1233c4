import { expect, it } from "vitest";
import { refuseDeepNesting } from "./nesting.js";

const DEEP = 50_000;

it.each([
  ...[
    "(",
    "[",
    "{a:",
    "`${",
    "function f() {",
    "!",
    "- ",
    "b + ",
    "b +\n",
    "b\n+ ",
    "x => ",
    "a ? b : ",
    "a = ",
    "a.",
    "a.b()\n.",
  ],
  ...[
    "typeof ",
    "new ",
    "await\n",
    "a ** ",
    "A<",
    "A<B, ",
    "if (a) ",
    "if (a)\n",
    "if (a) b();\nelse ",
    "if (a) {} else ",
    "while (a)\n",
    "do ",
    "a: ",
    "a``",
    "a as ",
  ],
])("refuses a chain of %j, with its line", (link) => {
  expect(() => refuseDeepNesting("src/a.ts", `\n${link.repeat(DEEP)}`)).toThrow(
    expect.objectContaining({
      violation: expect.objectContaining({
        kind: "refused",
        location: { file: "src/a.ts", line: expect.any(Number) },
      }),
    }),
  );
});

it.each([
  "a = b + c;",
  "a = b.c(d)\n",
  "a++\n",
  "if (a < b) { c(); }",
  "if (a) b()\n",
  "while (a) b()\n",
  "for (;;) {}",
  "case 1: a(); break;",
  "f(a: Map<B, C>): void {}",
  '"(", ',
  "-1, ",
  "// (\n",
  "/\\(/, ",
])("accepts any number of %j in a row", (statement) =>
  expect(() => refuseDeepNesting("src/a.ts", statement.repeat(5000))).not.toThrow(),
);

it("tells many JSX tags from deeply nested ones", () => {
  const many = "list = items.map((item) => <li>{item}</li>);\n".repeat(500);
  expect(() => refuseDeepNesting("src/a.tsx", many)).not.toThrow();
  expect(() => refuseDeepNesting("src/a.tsx", "<li>".repeat(DEEP))).toThrow("nested too deeply");
});
