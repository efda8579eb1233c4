import { InputError } from "../model/errors.js";
import { listOf } from "../model/wording.js";
import type { SheetRequest } from "./lms.js";

/** Takes a heading apart into the assignment's title and the number that the LMS has for it. */
export type HeadingReader = (heading: string) => { title: string; id?: string };

/** Ignores case, accents and punctuation, but keeps "Lab 1.1" apart from "Lab 11", and "C++" from "C". */
export function titleKey(title: string): string {
  const plain = title.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.match(/\p{L}+|\p{N}+|[+#]/gu)?.join(" ") ?? plain;
}

/** The heading with the whole title or the id that was asked for. Any other belongs to another assignment. */
export function chooseHeading(
  headings: readonly string[],
  read: HeadingReader,
  { file, column, assignment }: SheetRequest,
): string {
  const keyOf = (heading: string): string => titleKey(read(heading).title);
  const wanted = (column === undefined ? [assignment.title, assignment.id] : [column]).map(titleKey);
  const tests: ((heading: string) => boolean)[] = [
    (heading) => heading === column && read(heading).title !== heading,
    (heading) => wanted.includes(keyOf(heading)) || read(heading).id === (column ?? ""),
    (heading) => keyOf(heading) === keyOf(column ?? "") && wanted.includes(titleKey(heading)),
  ];
  const [chosen, ...rivals] = tests.map((test) => headings.filter(test)).find((fit) => fit.length > 0) ?? [];
  if (chosen !== undefined && rivals.length === 0) return chosen;
  const choices = (chosen === undefined ? headings : [chosen, ...rivals]).map((heading) => `"${heading}"`);
  const problem = chosen === undefined ? "no column" : "several columns that could be";
  throw new InputError(
    `${file} has ${problem} "${column ?? assignment.title}". Name one after --column: ${listOf(choices, "or")}.`,
  );
}
