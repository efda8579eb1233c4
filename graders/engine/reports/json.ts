import { visibleText, withoutCommands } from "../model/safe-text.js";

function unicodeEscape(character: string): string {
  return character
    .split("")
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .join("");
}

/** Parses back to the very same value, yet is safe to print in a terminal or a CI log. */
export function printableJson(value: unknown): string {
  return `${withoutCommands(visibleText(JSON.stringify(value, null, 2), unicodeEscape), unicodeEscape)}\n`;
}
