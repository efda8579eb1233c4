import { visibleText, withoutCommands } from "../model/safe-text.js";

function unicodeEscape(character: string): string {
  return character
    .split("")
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .join("");
}

/** Writes JSON that is safe to print in a terminal or a CI log, and still parses to the same value. */
export function printableJson(value: unknown): string {
  return `${withoutCommands(visibleText(JSON.stringify(value, null, 2), unicodeEscape), unicodeEscape)}\n`;
}
