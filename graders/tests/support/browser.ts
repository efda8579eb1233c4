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

/** The headless shell comes first, since it opens a page in a third of the time. */
const PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser"];

/** The browser named in `CHROMIUM`, else Chromium on the PATH, else an installed Chrome. */
export function launchBrowser(): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const files = PROGRAMS.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const onPath = files.find((file) => existsSync(file));
  const executablePath = process.env.CHROMIUM ?? onPath;
  return chromium.launch({ args: FLAGS, ...(executablePath ? { executablePath } : { channel: "chrome" }) });
}
