import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { compiledFile } from "./package-root.js";

function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Equal for equal JSON data, whatever the order of its keys. */
export function fingerprint(data: unknown): string {
  return createHash("sha256").update(JSON.stringify(data, withSortedKeys)).digest("hex").slice(0, 32);
}

// Reports and commands cannot change a verdict, so a change there regrades nobody.
const JUDGING_FOLDERS = ["model", "runner", "analysis", "criteria", "grading"];
let engine: string | undefined;

/** Changes whenever the code that decides verdicts does. */
export function engineFingerprint(): string {
  return (engine ??= fingerprint(
    JUDGING_FOLDERS.map(compiledFile).flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: "utf8" })
        .filter((file) => /\.c?js$/.test(file))
        .map((file) => file.replaceAll("\\", "/"))
        .sort()
        .map((file) => readFileSync(path.join(folder, file), "utf8")),
    ),
  ));
}
