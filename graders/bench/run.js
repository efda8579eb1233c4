// Runs one of this folder's TypeScript programs: node graders/bench/run.js [name] [its arguments]
// Node 20 cannot load TypeScript, so Vite does.
import { existsSync } from "node:fs";
import path from "node:path";
import { runnerImport } from "vite";

const [name = "speed", ...args] = process.argv.slice(2);
const file = path.join(import.meta.dirname, `${name}.ts`);
const main = existsSync(file) ? (await runnerImport(file, { logLevel: "error" })).module.main : undefined;
if (main) await main(args);
else {
  console.error(
    `There is no benchmark "${name}". Choose speed, regrade, verify, class, projects, review, findings, findings-pairs or findings-time.`,
  );
  process.exitCode = 2;
}
