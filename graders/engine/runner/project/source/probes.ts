// Calls that are written into the source, to stop loops and to measure coverage under any framework and any build.
// They add no line, pass the type checker as JavaScript and as TypeScript, and do nothing where no agent listens.
import type { Files } from "../../../model/files.js";
import type { SourceLocation } from "../../../model/item.js";
import type { FileCoverage } from "../../../model/result.js";
import { LINE_PROBE, LOOP_PROBE } from "../protocol.js";
import { withInsertions, type Insertion, type Outline, type Site } from "./outline.js";

export interface Probed {
  files: Files;
  /** By the number that each probe reports. Loop 0 stands for the start of any function. */
  loops: (SourceLocation | undefined)[];
  lines: SourceLocation[];
}

function insertionsFor(calls: readonly [Site, string][]): Insertion[] {
  // At one offset, what ends comes before what begins, and the outer site begins first.
  const ordered = calls.toSorted(([a], [b]) => b.end - a.end);
  return [
    ...ordered
      .toReversed()
      .flatMap(([{ end, wrap }]) => (wrap ? { at: end, text: wrap === "braces" ? "}" : ")" } : [])),
    ...ordered.map(([{ start, wrap }, call]) => ({
      at: start,
      text: wrap === "brackets" ? `(${call},` : `${wrap ? "{" : ""}${call};`,
    })),
  ];
}

export function withProbes(
  files: Files,
  outlines: ReadonlyMap<string, Outline>,
  wanted: { loops: (file: string) => boolean; lines: (file: string) => boolean },
): Probed {
  const probed: Omit<Probed, "files"> = { loops: [undefined], lines: [] };
  const changed = [...outlines].map(([file, { head, loops, functionBodies, statements }]) => {
    const turns = (wanted.loops(file) ? loops : []).flatMap(({ before, body }): [Site, string][] => {
      const number = probed.loops.push({ file, line: before.line }) - 1;
      return [
        [before, `${LOOP_PROBE}_?.(${number},1)`],
        [body, `${LOOP_PROBE}_?.(${number})`],
      ];
    });
    // A test's functions are left alone, since frameworks move some of them to the top of the file.
    const starts = wanted.loops(file) && outlines.get(file)?.declarations.length === 0 ? functionBodies : [];
    turns.push(...starts.map((site): [Site, string] => [site, `${LOOP_PROBE}_?.(0,1)`]));
    const lines = (wanted.lines(file) ? statements : []).map((site): [Site, string] => [
      site,
      `${LINE_PROBE}_?.(${probed.lines.push({ file, line: site.line }) - 1})`,
    ]);
    // Reading a global is slow under Jest, so each file does it once.
    const heads = [turns.length > 0 ? LOOP_PROBE : [], lines.length > 0 ? LINE_PROBE : []]
      .flat()
      .map((name) => ({ at: head, text: `var ${name}_=Object(globalThis).${name};` }));
    return [
      file,
      withInsertions(files[file] ?? "", [...heads, ...insertionsFor([...lines, ...turns])]),
    ] as const;
  });
  return { ...probed, files: { ...files, ...Object.fromEntries(changed) } };
}

/** A line is covered if a statement that begins on it has run. In a file that does not parse, no line is. */
export function coverageOf(
  source: Files,
  outlines: ReadonlyMap<string, Outline>,
  reached: readonly SourceLocation[],
): FileCoverage[] {
  return [...outlines].map(([file, { statements, syntaxError }]) => {
    const written = (source[file] ?? "")
      .split("\n")
      .flatMap((text, index) => (/\w/.test(text) ? index + 1 : []));
    const lines = syntaxError
      ? written
      : [...new Set(statements.map(({ line }) => line))].sort((a, b) => a - b);
    const covered = new Set(reached.filter((each) => each.file === file).map(({ line }) => line));
    return { file, lines: lines.length, uncoveredLines: lines.filter((line) => !covered.has(line)) };
  });
}
