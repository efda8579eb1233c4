import { visibleText } from "../../model/safe-text.js";

/** Unusual spaces, the blank Braille pattern, and characters that have no shape, such as joiners. */
const BLANK = /(?! )[\p{Zs}\p{Default_Ignorable_Code_Point}\u2800]/u;
const COMBINING = /\p{M}/u;

function hexOf(character: string): string {
  return (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
}

function escaped(character: string): string {
  const hex = hexOf(character);
  return hex.length > 4 ? `\\u{${hex}}` : `\\u${hex}`;
}

/** How many characters the two have in common at the start. */
function sharedStart(one: readonly string[], other: readonly string[]): number {
  const index = one.findIndex((character, at) => character !== other[at]);
  return index < 0 ? one.length : index;
}

/**
 * Each character of `text` as it should be shown beside `other`. One that the eye would miss is escaped, but only
 * between the first and the last difference, so that emoji and scripts that need joiners stay readable elsewhere.
 */
export function spelledOut(text: string, other: string): string[] {
  const [own, others] = [[...text], [...other]];
  const start = sharedStart(own, others);
  const end = own.length - sharedStart(own.slice(start).reverse(), others.slice(start).reverse());
  // An "e" with a combining accent looks the same as the single character "é".
  const hasLooseMarks = text !== text.normalize();
  return own.map((character, index) => {
    const isHardToSee = BLANK.test(character) || (hasLooseMarks && COMBINING.test(character));
    return index >= start && index < end && isHardToSee ? escaped(character) : character;
  });
}

function isAscii(character: string): boolean {
  return character < "\x80";
}

/** Names a character. One outside ASCII gets its code point, because it may look just like another. */
export function characterName(character: string): string {
  if (character === " ") return "a space";
  if (character === "\t") return "a tab";
  const shown = BLANK.test(character) ? escaped(character) : visibleText(character);
  return isAscii(character) || shown !== character ? `"${shown}"` : `"${shown}" (U+${hexOf(character)})`;
}

/** Names the first difference if it may be hard to see, as with a Latin and a Cyrillic "a". */
export function subtleDifference(expected: string, actual: string): string | undefined {
  const [wanted, found] = [[...expected], [...actual]];
  const index = sharedStart(wanted, found);
  const [one, other] = [wanted[index], found[index]];
  if (one === undefined || other === undefined || (isAscii(one) && isAscii(other))) return undefined;
  if (BLANK.test(one + other)) return undefined;
  return `First difference: expected ${characterName(one)}, but got ${characterName(other)}.`;
}
