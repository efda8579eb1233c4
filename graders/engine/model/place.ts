import type { SourceLocation } from "./item.js";

/** "src/Queue.ts:12", which editors and terminals open at a click. */
export function placeOf({ file, line }: SourceLocation): string {
  return `${file}:${line}`;
}
