import { diffArrays } from "diff";
import { isTestFile, type Files } from "../../model/files.js";
import type { Result } from "../../model/result.js";

/** One of a student's files, with what is known about its lines. Lines count from 1. */
export interface ShownFile {
  path: string;
  text: string;
  /** The lines that were handed out. */
  templateLines: number[];
  /** The lines that the student's own tests do not run. */
  uncoveredLines: number[];
}

/** Past this many differences, a file is taken to be all the student's, since comparing takes their square in time. */
const MOST_DIFFERENCES = 2000;

/** Leaves out what a formatter changes. */
function bareLines(text: string): string[] {
  return text
    .replace(/[^\S\n]|;/g, "")
    .replaceAll("'", '"')
    .replace(/\n$/, "")
    .split("\n");
}

/**
 * A comparison takes the first closing brace that it meets, but the template's is the last before its next line.
 * A blank line above the template's is counted with them, so that it does not split a fold.
 */
function tidied(matched: readonly number[], written: readonly string[]): number[] {
  const given = new Set(
    matched.reduceRight((later: number[], line) => {
      const text = written[line - 1] ?? "";
      const next = later.at(-1) ?? written.length + 1;
      later.push(/^[)\]}]+$/.test(text) ? written.lastIndexOf(text, next - 2) + 1 : line);
      return later;
    }, []),
  );
  return written.flatMap((text, index) =>
    given.has(index + 1) || (text === "" && given.has(index + 2)) ? index + 1 : [],
  );
}

function templateLinesOf(text: string, template: string): number[] {
  const [given, written] = [bareLines(template), bareLines(text)];
  const [inTemplate, inWork] = [new Set(given), new Set(written)];
  // A line that only one side has cannot match, and the comparison is much quicker without it.
  const candidates = written.flatMap((line, index) =>
    inTemplate.has(line) ? { line, number: index + 1 } : [],
  );
  const changes = diffArrays(
    given.filter((line) => inWork.has(line)),
    candidates.map(({ line }) => line),
    { maxEditLength: MOST_DIFFERENCES },
  );
  let position = 0;
  const matched = (changes ?? []).flatMap(({ added, removed, count }) => {
    if (removed) return [];
    position += count;
    return added ? [] : candidates.slice(position - count, position).map(({ number }) => number);
  });
  return tidied(matched, written);
}

export function shownFile(
  path: string,
  text: string,
  template: Files = {},
  uncoveredLines: number[] = [],
): ShownFile {
  const given = Object.hasOwn(template, path) ? template[path] : undefined;
  return {
    path,
    text,
    templateLines: given === undefined ? [] : templateLinesOf(text, given),
    uncoveredLines,
  };
}

/** All of a student's files: first those that they changed, with source before tests. */
export function shownFilesOf({ coverage = [] }: Result, files: Files, template?: Files): ShownFile[] {
  const rank = ({ path, text }: ShownFile): number =>
    2 * Number(template?.[path] === text) + Number(isTestFile(path));
  return Object.entries(files)
    .map(([path, text]) =>
      shownFile(path, text, template, coverage.find(({ file }) => file === path)?.uncoveredLines),
    )
    .sort((a, b) => rank(a) - rank(b) || (a.path < b.path ? -1 : 1));
}
