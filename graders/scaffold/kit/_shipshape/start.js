// Checks that the installed Shipshape is the one that came with this kit, and starts it.
import { readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const kit = path.resolve(fileURLToPath(new URL("..", import.meta.url)));
const installed = path.join(kit, "node_modules", "shipshape");

function packageIn(folder) {
  try {
    return JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8"));
  } catch {
    return undefined;
  }
}

function askForInstall(cause) {
  // npm.cmd works in every Windows terminal, also in a PowerShell that blocks npm.
  const npm = process.platform === "win32" ? "npm.cmd" : "npm";
  console.error(`${cause}: run "${npm} install" in ${kit}, then try again.`);
  process.exitCode = 2;
}

const engine = packageIn(installed);
if (engine === undefined) {
  askForInstall("Shipshape is not installed yet");
} else if (!packageIn(kit)?.dependencies?.shipshape?.endsWith(engine.packedAs)) {
  askForInstall("This kit has been updated");
} else {
  await import(pathToFileURL(path.join(installed, "dist", "cli", "main.js")).href);
}
