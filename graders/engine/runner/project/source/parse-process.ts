// Writes one line with the outline of each file that it reads from its standard input.
import { json } from "node:stream/consumers";
import { outlineOf } from "./parse.js";

for (const [file, text] of (await json(process.stdin)) as [string, string][]) {
  const line = `${JSON.stringify(outlineOf(file, text))}\n`;
  await new Promise((resolve) => process.stdout.write(line, resolve));
}
