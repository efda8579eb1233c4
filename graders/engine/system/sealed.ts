// Cache files that carry a hash of their content, so that a damaged or edited one is only a miss.
import { readFile } from "node:fs/promises";
import { fingerprint } from "./fingerprint.js";

const SCHEMA_VERSION = 1;

export function sealedText(value: unknown): string {
  return JSON.stringify({ schemaVersion: SCHEMA_VERSION, seal: fingerprint(value), value });
}

export async function readSealed(file: string): Promise<unknown> {
  try {
    const { schemaVersion, seal, value } = JSON.parse(await readFile(file, "utf8")) as Record<
      string,
      unknown
    >;
    return schemaVersion === SCHEMA_VERSION && seal === fingerprint(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
