// Every Node process of a run that counts work loads this first, so that programs which the tests start count too.
/* eslint-disable @typescript-eslint/no-require-imports -- `--require` takes CommonJS on every version of Node */
import fs = require("node:fs");
import threads = require("node:worker_threads");

function installProbe(): void {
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
}

// Node runs module hooks in a thread that has no parent port. No test runs there, and Node 22 cannot require our modules in it.
if (threads.isMainThread || threads.parentPort) installProbe();
