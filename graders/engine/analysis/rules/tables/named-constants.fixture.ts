import { HERE, testRule } from "../rule-tester.fixture.js";

const declarations = 'static readonly SIDE = 8; protected rows = [Array(64).fill("#")];';

testRule({
  use: { rule: "named-constants", in: "src/main.ts", literals: [8, 64, "#"] },
  template: `export class Maze { ${declarations} show(pad = 8): string { throw 1; } }`,
  around: (snippet) => `export class Maze { ${declarations}\n${snippet}\n}`,
  passes: {
    "the template's declarations and defaults": "show(pad = 8) { return Maze.SIDE * Maze.SIDE; }",
    "other literals": 'show() { return [80, 0.8, "8", 18, 7 + 1, "##"]; }',
    "parts of a text, and comments": 'show() { /* 8 */ return `${1}#${2}` + "8 by 8, with # for walls"; }',
    "a type": 'show(side: 8 | -8, wall: "#") {}',
    "another file": "show() {} }\n// src/other.ts\nclass Other { side = 8;",
  },
  fails: {
    "every place": `show() {\n const side = 8; ${HERE}\n return side * 64; ${HERE}\n }`,
    "other spellings": `show() { return [\n0x8, ${HERE}\n8.0, ${HERE}\n-8, ${HERE}\n'\\u0023', ${HERE}\n\`#\`, ${HERE}\n]; }`,
    "a constant of the student's own": `static readonly CELLS = 64; ${HERE}\n show() {}`,
    "a local named like the template's constant": "show() { const SIDE = 8; }",
    "a stub": 'show() { throw new Error("not implemented"); }',
  },
});
