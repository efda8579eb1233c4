import { posix } from "node:path";
import { isTestFile } from "../model/files.js";
import { classify, isDeclarationFile, isJavaScript, isJson, isScript } from "../model/languages.js";
import { listOf, shorten } from "../model/wording.js";

const TOOL_FOLDER = /(^|\/)(dist|build|out|coverage)\//i;

/** What Canvas, browsers, Explorer and Finder add to the name of a second copy. */
const COPY_SUFFIX =
  /(?<=.)(-\d{1,3}|-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}| ?\(\d+\)| - copy| copy| \d{1,2})(?=(\.test|\.spec|\.d)?\.\w+$)/i;
/** What an editor adds after the real ending, where Windows hides endings. */
const ADDED_ENDING = /\.(txt|ts)$|(?<=\.[jt]sx?)\.[jt]sx?$/i;
const MOST_SUFFIXES = 5;
const MOST_LISTED = 5;

/** Equal for paths that Windows or macOS would take for the same file. */
export function fold(path: string): string {
  return path.normalize("NFC").toUpperCase().toLowerCase();
}

/** The folder with its final slash, or an empty string for a file at the top. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

export function isInFolder(path: string, folder: string): boolean {
  return fold(path).startsWith(fold(folder));
}

/** Whether the last parts of `path` are those of `ending`. */
export function endsInPath(path: string, ending: string): boolean {
  return fold(`/${path}`).endsWith(fold(`/${ending}`));
}

/** The names that a file may have had before it was copied, starting with its present name. */
export function namesOf(path: string): string[] {
  let name = posix.basename(path);
  const names = [name];
  while (names.length <= MOST_SUFFIXES) {
    const shorter = name.replace(ADDED_ENDING, "");
    const plainer = shorter !== name && isScript(fold(shorter)) ? shorter : name.replace(COPY_SUFFIX, "");
    if (plainer === name) break;
    names.push((name = plainer));
  }
  return names;
}

/** A file's or an import's name, without folder, extension or letter case. */
export function stemOf(path: string): string {
  const name = fold(posix.basename(path));
  return classify(name) ? posix.parse(name).name : name;
}

export function isCode(path: string): boolean {
  return namesOf(path).some((name) => classify(fold(name)) !== undefined);
}

export function isTest(path: string): boolean {
  return namesOf(path).some((name) => isTestFile(fold(name)));
}

export function isConfig(path: string): boolean {
  return namesOf(path).some((name) => classify(fold(name))?.role === "config");
}

export function isArchive(path: string): boolean {
  return /\.(zip|zipx|rar|7z|tar|tgz|gz|bz2|xz|zst)$/i.test(path);
}

/** Whether the compiler writes files of this kind. */
export function isCompiled(path: string): boolean {
  return isJavaScript(path) || isDeclarationFile(path);
}

/** Whether a compiler or a coverage run wrote the file. */
export function isToolOutput(path: string): boolean {
  return TOOL_FOLDER.test(path) && (isCompiled(fold(path)) || isJson(fold(path)));
}

export function byDepth(a: string, b: string): number {
  return a.split("/").length - b.split("/").length || (a < b ? -1 : Number(a > b));
}

/** "a, b and c", cut short where there are many. */
export function someOf(names: readonly string[]): string {
  const shown = names.slice(0, MOST_LISTED).map((name) => shorten(name, 120));
  return listOf(names.length > MOST_LISTED ? [...shown, `${names.length - MOST_LISTED} more`] : shown);
}
