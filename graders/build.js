// Compiles the engine into an empty dist/, unless that is already up to date.
// npm runs this on install, on pack and before the first `npx shipshape`, perhaps while dist/ is in use.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

process.chdir(path.join(import.meta.dirname, ".."));

const STAMP = "dist/.sources";
const sources = readdirSync("graders/engine", { recursive: true })
  .filter((file) => /\.c?tsx?$/.test(file) && !/\.(test|fixture)\./.test(file))
  .map((file) => path.join("graders/engine", file));
const hash = createHash("sha256");
for (const file of [...sources.sort(), "tsconfig.json", "tsconfig.build.json"])
  hash.update(file).update(readFileSync(file));
const stamp = hash.digest("hex");

if (!existsSync(STAMP) || readFileSync(STAMP, "utf8") !== stamp) {
  rmSync("dist", { recursive: true, force: true });
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const { status } = spawnSync(process.execPath, [tsc, "-p", "tsconfig.build.json"], { stdio: "inherit" });
  if (status === 0) writeFileSync(STAMP, stamp);
  else process.exitCode = 1;
}
