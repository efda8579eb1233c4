// Compiles the engine into an empty dist/ and bundles the marking app there, unless that is already up to date.
// npm runs this on install, on pack and before the first `npx shipshape`, perhaps while dist/ is in use.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

process.chdir(path.join(import.meta.dirname, ".."));

const STAMP = "dist/.sources";
const sources = readdirSync("graders/engine", { recursive: true })
  .filter((file) => /\.c?tsx?$/.test(file) && !/\.(test|fixture)\./.test(file))
  .map((file) => path.join("graders/engine", file));
const hash = createHash("sha256");
for (const file of [...sources.sort(), "tsconfig.json", "tsconfig.build.json", "graders/build.js"])
  hash.update(file).update(readFileSync(file));
const stamp = hash.digest("hex");

async function compileEngine() {
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const child = spawn(process.execPath, [tsc, "-p", "tsconfig.build.json"], { stdio: "inherit" });
  const [status] = await once(child, "exit");
  return status === 0;
}

async function bundleApp() {
  const { build } = await import("vite");
  await build({
    configFile: false,
    envDir: false,
    publicDir: false,
    logLevel: "error",
    build: {
      outDir: "dist/review",
      emptyOutDir: false,
      lib: {
        entry: "graders/engine/review/app/main.tsx",
        formats: ["iife"],
        name: "app",
        fileName: () => "app.js",
      },
      // The app shares components with the reports, and must not get the rest of the engine along with them.
      rolldownOptions: { treeshake: { moduleSideEffects: false } },
    },
  });
}

if (!existsSync(STAMP) || readFileSync(STAMP, "utf8") !== stamp) {
  rmSync("dist", { recursive: true, force: true });
  const [isCompiled] = await Promise.all([compileEngine(), bundleApp()]);
  if (isCompiled) writeFileSync(STAMP, stamp);
  else process.exitCode = 1;
}
