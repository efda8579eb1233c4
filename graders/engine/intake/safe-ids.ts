import type { Person } from "../model/class-intake.js";
import { fingerprint } from "../system/fingerprint.js";
import { fold } from "./names.js";

const UNSAFE = /[<>:"/\\|?*\p{Cc}\p{Cs}\p{Bidi_Control}\p{Noncharacter_Code_Point}]/gu;
const UNSAFE_ENDS = /^[.\s]|[.\s]$/g;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³])\s*(\.|$)/i;
/** Leaves room for a suffix, an extension and the folders above, also on Windows. */
const MOST_BYTES = 100;
const SUFFIX_LENGTH = 6;

function safeName(id: string): string {
  const letters = [...id.normalize("NFC").replace(UNSAFE, "_")].slice(0, MOST_BYTES);
  while (Buffer.byteLength(letters.join("")) > MOST_BYTES) letters.pop();
  const name = letters.join("").replace(UNSAFE_ENDS, "_");
  return name === "" || WINDOWS_DEVICE.test(name) ? `_${name}` : name;
}

/**
 * Makes each id safe as a file name and distinct where case is ignored. Where two clash, one that was
 * already safe keeps its name, and otherwise the first does. A suffix depends on the id alone, so it stays the same from run to run.
 */
export function withSafeIds<Someone extends Person>(people: readonly Someone[]): Someone[] {
  const named = people.map((person) => ({ person, id: safeName(person.id) }));
  const taken = new Set<string>();
  for (const entry of named.toSorted((a, b) => Number(b.id === b.person.id) - Number(a.id === a.person.id))) {
    const plain = entry.id;
    while (taken.has(fold(entry.id))) {
      entry.id = `${plain}~${fingerprint([entry.person.id, entry.id]).slice(0, SUFFIX_LENGTH)}`;
    }
    taken.add(fold(entry.id));
  }
  return named.map(({ person, id }) =>
    id === person.id ? person : { ...person, id, otherIds: [person.id, ...person.otherIds] },
  );
}

export function byId(a: Person, b: Person): number {
  return a.id < b.id ? -1 : Number(a.id > b.id);
}
