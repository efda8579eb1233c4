import { existsSync } from "node:fs";
import path from "node:path";
import { chromium, type Browser } from "playwright-core";

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** The browser named in `CHROMIUM`, else Chromium on the PATH, else an installed Chrome. */
export function launchBrowser(): Promise<Browser> {
  const onPath = (process.env.PATH ?? "")
    .split(path.delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => path.join(folder, name)))
    .find((file) => existsSync(file));
  const executablePath = process.env.CHROMIUM ?? onPath;
  return chromium.launch({ args: FLAGS, ...(executablePath ? { executablePath } : { channel: "chrome" }) });
}
