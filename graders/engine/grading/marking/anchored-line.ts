import { filesOf } from "../../gradebook/class-record.js";
import type { StudentCase } from "../../gradebook/decisions/decided-class.js";
import { linesOf } from "../../gradebook/decisions/judgements.js";
import type { AnchoredLine, Line } from "../../model/decision.js";
import { InputError } from "../../model/errors.js";
import { shortHash } from "../../model/short-hash.js";
import { count, didYouMean, fewOf, shorten } from "../../model/wording.js";

const LONGEST_QUOTED_LINE = 200;

/** Finds the line that a marker named, and keeps its text, so that it can be found again in changed work. */
export function anchoredLine({ file: asked, line }: Line, { entry, work }: StudentCase): AnchoredLine {
  const files = filesOf(work);
  const paths = Object.keys(files);
  const typed = asked.normalize("NFC").replaceAll("\\", "/").replace(/^\.\//, "");
  const ending = paths.filter((path) => path.endsWith(`/${typed}`));
  const file = paths.find((path) => path === typed) ?? (ending.length === 1 ? ending[0] : undefined);
  if (file === undefined) {
    const those =
      paths.length > 0 ? `Their stored files are ${fewOf(paths)}` : "None of their files were graded";
    throw new InputError(
      `${entry.id} has no file "${shorten(asked, 80)}".${didYouMean(typed, paths)} ${those}.`,
    );
  }
  const content = files[file] ?? "";
  const lines = linesOf(content);
  const text = lines[line - 1];
  if (text !== undefined)
    return { file, line, text: shorten(text, LONGEST_QUOTED_LINE), fileHash: shortHash(content) };
  throw new InputError(
    `${file} of ${entry.id} has ${count(lines.length, "line")}, so it has no line ${line}.`,
  );
}
