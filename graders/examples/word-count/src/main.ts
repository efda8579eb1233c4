import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { countWords } from "./count.js";

const { values, positionals } = parseArgs({
  options: { top: { type: "string", default: "10" } },
  allowPositionals: true,
});

try {
  const text = readFileSync(positionals[0] ?? 0, "utf8");
  for (const [word, count] of countWords(text).slice(0, Number(values.top))) console.log(count, word);
} catch {
  console.error(`Cannot read ${positionals[0]}`);
  process.exit(1);
}
