// Runs source that counts its own work, in the tests' process and in every program that they start.
import { isSourcePath, type Files } from "../../model/files.js";
import { isScript, isTypeScript } from "../../model/languages.js";
import { ANY_WORK, WORK_PROBE, type WorkDone } from "../../model/work.js";
import type { TestFileRun } from "../runner.js";

const GETTER = `${WORK_PROBE}Of`;
const PASSES_ON = ["elements", "properties", "callee", "holder"];
/** The probes keep every value's type, since the tests may be checked against types that the source leaves inferred. */
const PROBE_TYPE = `:{step(site:number):void}&Record<"${PASSES_ON.join('"|"')}",<T>(site:number,value:T,name?:string)=>T>`;
/** For where nothing counts, such as in a script of the build. */
const IDLE_PROBE = `{step(){},${PASSES_ON.map((name) => `${name}:(_,value)=>value`).join()}}`;
/** The end of the first line to which the next can be joined: it has no `//`, and no template string has begun. */
const SPARE_LINE_END = /^((?:[^`\n]*\n)*?(?![^\n]*\/\/)(?:[^`\n]*[;{,*])?)\n/;
/** A test gets at least 20 times its milliseconds, so this gives it a microsecond for each unit that it may do. */
const UNITS_PER_MILLISECOND = 20_000;

/**
 * The probes hide from the compiler what a condition has narrowed, so it must not check the file, and nor must a
 * linter in the build. The comment needs a line of its own, which is won back near the top.
 */
function runnable(file: string, text: string): string {
  const [shebang = ""] = /^#!.*\n/.exec(text) ?? [];
  const code = text
    .slice(shebang.length)
    .replace(SPARE_LINE_END, "$1 ")
    .replaceAll(`${WORK_PROBE}.`, `${GETTER}().`);
  // It is a function, so that it is there even in a cycle of imports, and it keeps the global, which is slow to read under Jest.
  const getter = `function ${GETTER}()${isTypeScript(file) ? PROBE_TYPE : ""}{return ${GETTER}Kept||(${GETTER}Kept=globalThis.${WORK_PROBE}||${IDLE_PROBE})}var ${GETTER}Kept;`;
  return `${shebang}/* eslint-disable */ // @ts-nocheck\n${code}\n${getter}\n`;
}

export function withRunnableCounts(files: Files): Files {
  const isCounted = (file: string, text: string): boolean =>
    isSourcePath(file) && isScript(file) && text.includes(`${WORK_PROBE}.`);
  return Object.fromEntries(
    Object.entries(files).map(([file, text]) => [file, isCounted(file, text) ? runnable(file, text) : text]),
  );
}

/** No test may run out of time while it is within its work. */
export function withTimeForWork(run: TestFileRun): TestFileRun {
  const { mostWork = ANY_WORK, tests = {} } = run;
  if (mostWork === ANY_WORK) return run;
  const costs = Object.entries(tests).map(([key, cost]) => {
    const milliseconds = Math.max(cost.milliseconds ?? 0, mostWork / UNITS_PER_MILLISECOND);
    return [key, { ...cost, milliseconds }] as const;
  });
  return { ...run, tests: Object.fromEntries(costs) };
}

/** Adds up the lines that `inside/work-probe.cts` has written, from all processes. */
export function workIn(lines: readonly string[]): WorkDone {
  const parts = lines.map((line) => line.split(" ").map(Number));
  return {
    units: parts.reduce((sum, [units = 0]) => sum + (units > 0 ? units : 0), 0),
    site: parts.map(([, site]) => site).find(Number.isInteger),
  };
}
