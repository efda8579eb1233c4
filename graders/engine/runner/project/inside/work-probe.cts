// Every Node process of a run that counts work loads this first, so that programs which the tests start count too.
/* eslint-disable @typescript-eslint/no-require-imports -- `--require` takes CommonJS on every version of Node */
import fs = require("node:fs");

const { WorkCounter } = require("../../work-counter.js") as typeof import("../../work-counter.js");
const { appendFileSync } = fs;
const nextTick = process.nextTick.bind(process);
const { file, most } = JSON.parse(process.env.SHIPSHAPE_WORK ?? "") as { file: string; most: number };
let written = 0;

// The count is written after each stretch of work, since a process may be killed with no chance to write it.
const counter = new WorkCounter(most, Error, () => nextTick(write));

function write(): void {
  const { units, site } = counter.read();
  if (units > written) appendFileSync(file, `${units - written}${site === undefined ? "" : ` ${site}`}\n`);
  written = units;
}

process.on("exit", write);
Object.defineProperty(globalThis, "__shipshapeWork", { value: counter.probe });
