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

const SYMBOLS = '// src/symbols.ts\nexport const WALL = "#", FLOOR = " ";';
const eachCell = (body: string) => `for (const v of this.cells) { ${body} }`;

testRule({
  use: { rule: "named-constants", in: "src/main.ts", literals: [8, "#"], alternatives: [" "] },
  template: `export class Maze { show(): string { throw 1; } }\n${SYMBOLS}`,
  around: (snippet) => {
    const [body, members = ""] = snippet.split("---");
    return `import { FLOOR, WALL } from "./symbols.js";
      export class Maze { cells = [0, 1]; show() { let out = ""; const parts: string[] = [];
      ${body}\n}\n${members}\n}\n${SYMBOLS}`;
  },
  passes: {
    "a border and a separator": `out = "Maze" + " " + "A"; return [" " + "-", this.cells.map((v) => (v ? WALL : FLOOR)).join(" ")];`,
    "a border that is added to the same text": `out += " "; ${eachCell("if (v) out += WALL; else out += FLOOR;")} out += " ";`,
    "a border that is pushed to the same array": `parts.push(" "); ${eachCell("parts.push(v ? WALL : FLOOR);")}
      return parts.reduce((all, part) => all + part);`,
    "a border that goes through the same helper": `const put = (s: string) => (out += s); put(" "); ${eachCell("put(v ? WALL : FLOOR);")}`,
    "a border that starts a variable": `let line = " "; line += "-"; ${eachCell("line += v ? WALL : FLOOR;")}`,
    "a border that is drawn in the loop of the cells": eachCell(
      'if (v < 0) out += v < -1 ? " " : "-"; else out += v ? WALL : FLOOR;',
    ),
    "a border that is drawn there by if and else": eachCell(
      'if (v < 0) { if (v < -1) out += " "; else out += "-"; } else out += v ? WALL : FLOOR;',
    ),
    "a separator after each cell": eachCell('out += v ? WALL : FLOOR; out += " ";'),
    "a separator between cells": eachCell('if (out) out += " "; out += v ? WALL : FLOOR;'),
    "padding and a filled border": `return [Array(1).fill(" "), "-".padStart(2, " "), Array(2).fill(WALL)];`,
  },
  fails: {
    "a return": `${eachCell("out += this.at(v);")} return " " + out; --- at(v: number) { if (v) return WALL;\n return " "; ${HERE}\n }`,
    "a conditional": `return this.cells.map((v) => (v ? WALL : " ")); ${HERE}`,
    "if and else": `out += " ";\n ${eachCell('if (v) { out += WALL; } else { out += " "; }')} ${HERE}`,
    "separate ifs": eachCell('if (v === 1) out = out + WALL; if (v === 0) out = out + " ";'),
    "an early continue": eachCell('if (v) { parts.push(WALL); continue; } parts.push(" ");'),
    "a switch": eachCell('switch (v) { case 1: out += WALL; break; default: out += " "; }'),
    "a default in a variable": eachCell('let c = " "; if (v) c = WALL; out += c;'),
    "a table": `const look: Record<number, string> = { 0: " ", 1: WALL }; ${eachCell("out += look[v];")}`,
    "a fallback": eachCell('out += new Map([[1, WALL]]).get(v) ?? " ";'),
    "a generator": `return [...this.all()]; --- *all() { ${eachCell('if (v) yield WALL; else yield " ";')} }`,
    "a filled array": 'const row = Array(2).fill(" "); row[this.cells[0]] = WALL; return row.join("");',
    "a generated array": 'const row = Array.from({ length: 2 }, () => " "); row[0] = WALL;',
    "a constant of the student's own": `${eachCell("out += v ? WALL : Maze.GAP;")} --- static GAP = " "; ${HERE}`,
  },
});
