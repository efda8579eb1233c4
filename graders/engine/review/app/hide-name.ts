import jsTokens from "js-tokens";
import type { State } from "./state.js";

const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const SHORTEST_WORD = 3;

/** The words of the names and ids of those whose work is open, while names are hidden. */
export function hiddenNames({ hidesNames, student, class: { rows } }: State): Set<string> {
  const team = hidesNames ? rows.filter((row) => student?.row.team.includes(row.student)) : [];
  const words = team.flatMap((row) => `${row.student} ${row.name ?? ""}`.toLowerCase().match(WORD) ?? []);
  return new Set(words.filter((word) => word.length >= SHORTEST_WORD));
}

export function withoutNames(text: string, names: ReadonlySet<string>): string {
  return text.replace(WORD, (word) => (names.has(word.toLowerCase()) ? "███" : word));
}

/** Students sign their work in comments. The code stays as it is, since a name may also be an ordinary word. */
export function withoutNamesInComments(code: string, names: ReadonlySet<string>): string {
  if (names.size === 0) return code;
  return Array.from(jsTokens(code), ({ type, value }) =>
    type.endsWith("Comment") ? withoutNames(value, names) : value,
  ).join("");
}
