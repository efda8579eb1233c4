import { readdir, readFile, stat } from "node:fs/promises";
import path from "node:path";
import { errorCode, InputError, messageOf } from "../model/errors.js";
import type { Files } from "../model/files.js";
import { decodeText } from "./decode-text.js";

const MOST_MEGABYTES = 64;

/** Reads a file that a user named. `what` says what it should be, such as "the roster". */
export async function readText(file: string, what: string): Promise<string> {
  try {
    if ((await stat(file)).size <= MOST_MEGABYTES * 2 ** 20) return decodeText(await readFile(file)).text;
  } catch (error) {
    const code = errorCode(error);
    const why =
      code === "ENOENT" ? "there is no such file" : code === "EISDIR" ? "it is a folder" : messageOf(error);
    throw new InputError(`Cannot read ${what}, ${file}: ${why}. Check the path.`);
  }
  throw new InputError(
    `${file} is over ${MOST_MEGABYTES} MB, which is too large for ${what}. Check the path.`,
  );
}

/** The text files below one of the instructor's folders, each path after `prefix`. None if it is absent. */
export async function readFolder(
  folder: string,
  prefix: string = "",
  isWanted: (file: string) => boolean = () => true,
): Promise<Files> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    if (errorCode(error) === "ENOENT") return [];
    throw new InputError(`Cannot read the folder ${folder}: ${messageOf(error)}`);
  });
  const files: Record<string, string> = {};
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    const full = path.join(folder, entry.name);
    if (entry.isDirectory())
      Object.assign(files, await readFolder(full, `${prefix}${entry.name}/`, isWanted));
    else if (isWanted(prefix + entry.name))
      files[prefix + entry.name] = await readText(full, "a file of the course");
  }
  return files;
}
