// Every Node process of a coverage run loads this first, so that programs which the tests start are measured too.
// eslint-disable-next-line @typescript-eslint/no-require-imports -- `--require` takes CommonJS on every version of Node
import fs = require("node:fs");

const { appendFileSync } = fs;
const file = process.env.SHIPSHAPE_LINES ?? "";
const reached = new Set<number>();

Object.defineProperty(globalThis, "__shipshapeLine", {
  value(probe: number): void {
    if (reached.has(probe)) return;
    reached.add(probe);
    appendFileSync(file, `${probe}\n`);
  },
});
