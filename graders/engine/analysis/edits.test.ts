import { describe, expect, it } from "vitest";
import { InputError } from "../model/errors.js";
import { applyEdits } from "./edits.js";

const QUEUE = `const LIMIT = 3;

export class Queue {
  constructor(size: number);
  constructor(size: number, name = "queue") {
    this.size = size;
  }

  take(count: number): string {
    if (count >= this.size) return "all"; // count > 0
    const words = this.items.map((item) => item.replace(/["'\`]/g, "")).slice(0, count / 2);
    this.#log(
      words,
      1.0,
    );
    return \`\${words.length} of \${this.size}\`;
  }

  #log(): void {
    console.log(this.size);
  }
}
`;

function edit(symbol: string, find: string, replace = "NEW", text = QUEUE) {
  return applyEdits({ "src/Queue.ts": text }, [{ in: symbol, find, replace }])["src/Queue.ts"];
}

describe("an edit", () => {
  it.each([
    ["other spacing", "Queue.take", "count>=this . size", "if (NEW) return"],
    ["other quotes", "Queue.take", "return 'all'", "size) NEW;"],
    ["comments in it", "Queue.take", "count /* half */ / 2", "slice(0, NEW)"],
    ["no trailing comma", "Queue.take", "this.#log(words, 1);", "\n    NEW\n    return"],
    ["an extra trailing comma", "Queue.take", "slice(0, count / 2,)", ").NEW;"],
    ["a bare arrow parameter", "Queue.take", "item => item", "map(NEW.replace"],
    ["a regular expression", "Queue.take", "/[\"'`]/g", "replace(NEW,"],
    ["code inside a template", "Queue.take", "words.length", "`${NEW} of"],
    ["no semicolon between statements", "Queue.take", '"all"\nconst words', "return NEW = this"],
    ["an overloaded constructor", "Queue.constructor", "this.size = size;", "{\n    NEW\n"],
    ["a #private member", "Queue.#log", "this.size", "console.log(NEW)"],
    ["a constant", "LIMIT", "const LIMIT = 3;", "NEW\n\nexport"],
    ["a class", "Queue", '"queue"', "name = NEW"],
    ["a file", "src/Queue.ts", "export class", "NEW Queue"],
  ])("matches with %s", (_, symbol, find, expected) => {
    expect(edit(symbol, find)).toContain(expected);
  });

  it("matches code that has lost its semicolons", () => {
    expect(edit("f", "a();", "c();", "function f() {\n  a()\n  b()\n}")).toBe(
      "function f() {\n  c();\n  b()\n}",
    );
  });

  it("takes its replacement literally, and applies after the edit before it", () => {
    const edits = [
      { in: "a", find: "1", replace: '"$&"' },
      { in: "a", find: '"$&"', replace: '"$&" + 2' },
    ];
    expect(applyEdits({ "src/a.ts": "let a = 1;" }, edits)).toEqual({ "src/a.ts": 'let a = "$&" + 2;' });
  });

  it.each([
    ["only in a comment", "Queue.take", "count > 0", "is not in Queue.take"],
    ["part of a name", "Queue.take", "this.siz", "Did you mean `this.size`?"],
    ["part of an operator", "Queue.take", "count >", "is not in Queue.take"],
    ["changed code", "Queue.take", "if (count > this.size)", "Did you mean `if (count >= this.size)`?"],
    ["in another member", "Queue.take", "console.log", 'Did you mean "in": "Queue.#log"?'],
    [
      "there twice",
      "Queue.take",
      "this.size",
      "2 times in Queue.take, at src/Queue.ts:10 and src/Queue.ts:16",
    ],
    ["in a misspelt member", "Queue.tkae", "count", 'Did you mean "Queue.take"?'],
    ["in a misspelt file", "src/queue.ts", "count", 'Did you mean "src/Queue.ts"?'],
    ["no code", "Queue.take", "// count > 0", "is not in Queue.take"],
  ])("is refused when it is %s", (_, symbol, find, message) => {
    expect(() => edit(symbol, find)).toThrow(InputError);
    expect(() => edit(symbol, find)).toThrow(message);
  });
});
