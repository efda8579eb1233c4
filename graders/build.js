// Compiles the engine into an empty dist/ and bundles the marking app and Vitest there, unless that is already up to date.
// npm runs this on install, on pack and before the first `npx shipshape`, perhaps while dist/ is in use.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

process.chdir(path.join(import.meta.dirname, ".."));

const STAMP = "dist/.sources";
const BUILD_SCRIPTS = ["graders/build.js", "graders/bundle-vitest.js"];
const sources = readdirSync("graders/engine", { recursive: true })
  .filter((file) => /\.c?tsx?$/.test(file) && !/\.(test|fixture)\./.test(file))
  .map((file) => path.join("graders/engine", file));
const hash = createHash("sha256");
for (const file of [...sources.sort(), "tsconfig.json", "tsconfig.build.json", ...BUILD_SCRIPTS])
  hash.update(file).update(readFileSync(file));
// The bundles hold copies of these.
for (const name of ["vite", "vitest"])
  hash.update(createRequire(import.meta.url)(`${name}/package.json`).version);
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
  const { bundleVitest } = await import("./bundle-vitest.js");
  const [isCompiled] = await Promise.all([compileEngine(), bundleApp(), bundleVitest()]);
  if (isCompiled) writeFileSync(STAMP, stamp);
  else process.exitCode = 1;
}
