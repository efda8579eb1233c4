import { setImmediate } from "node:timers/promises";
import { decodeText } from "../../system/decode-text.js";
import type { Import } from "../../system/find-imports.js";
import type { ListedFile } from "../files/listing.js";
import { readWhole } from "../files/tree.js";
import { about, Hold } from "../hold.js";
import { LIMITS, MEGABYTE } from "../limits.js";
import { byDepth, isCode } from "../names.js";
import { importsIn } from "./imports.js";

/** A file of code or JSON, or an asset that code imports, at its path in the submission. */
export interface CodeFile {
  path: string;
  text: string;
  imports: Import[];
  /** Notes for the student, which are shown only if the file is graded. */
  repairs: string[];
  /** Why it could not be read, which matters only if it is to be graded. */
  fault?: string;
}

const BINARY_SHARE = 0.05;
const MEDIA = /\.(png|jpe?g|gif|webp|avif|ico|bmp|woff2?|[ot]tf|eot|mp[34]|wav|ogg|webm|pdf)$/i;

function isPlainText(text: string): boolean {
  const controls = text.length - text.replace(/[^\P{Cc}\s]/gu, "").length;
  return controls <= text.length * BINARY_SHARE && !text.startsWith("{\\rtf");
}

async function readCodeFile({ path, node, repairs }: ListedFile): Promise<CodeFile> {
  try {
    const { text, encoding } = decodeText(
      await about(path, () => readWhole(node, LIMITS.fileMegabytes * MEGABYTE)),
    );
    const fault = isPlainText(text)
      ? undefined
      : `${path} is not plain text. Save it again from a code editor.`;
    const recoded = encoding === "UTF-8" ? [] : [`${path} was read as ${encoding}.`];
    return { path, text, imports: importsIn(path, text), repairs: [...repairs, ...recoded], fault };
  } catch (error) {
    if (error instanceof Hold) return { path, text: "", imports: [], repairs, fault: error.message };
    throw error;
  }
}

/** Tests see only the name of a picture, a font or a sound, so an empty file stands in for one. */
export async function readAsset(listed: ListedFile): Promise<CodeFile> {
  const empty = { path: listed.path, text: "", imports: [], repairs: [] };
  if (MEDIA.test(listed.path)) return empty;
  const file = await readCodeFile(listed);
  return file.fault && !isCode(file.path) && !/\.(s?css|less)$/i.test(file.path) ? empty : file;
}

/** The code among `files`, shallowest first. */
export async function readCodeFiles(files: readonly ListedFile[]): Promise<CodeFile[]> {
  const wanted = files.filter(({ path }) => isCode(path));
  const tooMuch = new Hold(
    `The submission is over the limit of ${LIMITS.codeFiles} files or ${LIMITS.codeMegabytes} MB of code. Hand in only the work.`,
  );
  if (wanted.length > LIMITS.codeFiles) throw tooMuch;
  const read: CodeFile[] = [];
  let characters = 0;
  for (const listed of wanted.sort((a, b) => byDepth(a.path, b.path))) {
    const file = await readCodeFile(listed);
    characters += file.text.length;
    if (characters > LIMITS.codeMegabytes * MEGABYTE) throw tooMuch;
    read.push(file);
    // Finding imports can take a second for a large file, and other submissions are being graded meanwhile.
    await setImmediate();
  }
  return read;
}
