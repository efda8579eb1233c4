// Control codes, bidi marks, other invisible formatting, and what XML forbids. The two joiners
// stay, as emoji and several scripts need them.
const INVISIBLE = /(?![\n\t\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\ufffe\uffff]/gu;

// CI runners obey "::" after any leading space, and "##[" (Azure: "##vso[") anywhere in a line.
const LINE_COMMAND = /^([^\S\n]*)::/gm;
const INLINE_COMMAND = /(##(?:vso|teamcity)?)\[/gi;

function codeEscape(character: string): string {
  if (character === "\r") return "\\r";
  const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
  if (hex.length > 4) return `\\u{${hex}}`;
  return hex.length > 2 ? `\\u${hex.padStart(4, "0")}` : `\\x${hex.padStart(2, "0")}`;
}

/** Spells out every character that would act or hide rather than show. Line breaks and tabs stay. */
export function visibleText(text: string, escape: (character: string) => string = codeEscape): string {
  // Looking up each character's category is slow, and nearly all of a page is printable ASCII.
  return text.replace(/[^\n\t -~]+/g, (others) => others.replace(INVISIBLE, escape));
}

/** Breaks up whatever a CI runner would obey, by writing its ":" or "[" in another way. */
export function withoutCommands(
  text: string,
  escape: (character: string) => string = (character) => `\\${character}`,
): string {
  return text
    .replace(LINE_COMMAND, (_, space: string) => `${space}${escape(":")}:`)
    .replace(INLINE_COMMAND, (_, start: string) => start + escape("["));
}

/** Users' text, made safe to print. Apply it to whole lines, and before any colour. */
export function terminalText(text: string): string {
  return withoutCommands(visibleText(text));
}

/** The same for a name or a table's cell, which must also stay on one line. */
export function terminalLine(text: string): string {
  return terminalText(text.replace(/[\n\t]+/g, " "));
}

/** HTML or XML that is already escaped, made well-formed and safe to print in a CI log. */
export function printableMarkup(markup: string): string {
  return withoutCommands(visibleText(markup), (character) => `&#${character.charCodeAt(0)};`);
}
