// An alias, a computed import, a style sheet or a call to the file system uses a file that no relative import names.
import { posix } from "node:path";
import { fold, folderOf, isCode, stemOf } from "../../names.js";
import type { CodeFile } from "../code-files.js";

const QUOTED = /["'`(]([^"'`()\s]{1,200})(?=["'`)])/g;
const COMPUTED_IMPORT =
  /\b(require|import)\s*\(\s*([^"'\s]|["'][^"'\n]{0,200}["']\s*\+)|\breaddir|\bimport\.meta\.glob\b/;

/** Gives a test for whether the file may use another file, by the names that stand in its strings other than `resolved`. */
export function mentionsIn({ text }: CodeFile, resolved: readonly string[]): (other: CodeFile) => boolean {
  const paths = [...text.matchAll(QUOTED)].flatMap(([, quoted = ""]) =>
    resolved.includes(quoted) ? [] : fold(quoted).replace(/\?\w*$/, ""),
  );
  const names = new Set(paths.map((path) => posix.basename(path)));
  // A word such as "test" or "index" in a string is no path.
  const modules = new Set(
    paths.filter((path) => /^[@~#]|[/.]/.test(path)).map((path) => stemOf(path.replace(/^[@~#]/, ""))),
  );
  const folders = new Set(COMPUTED_IMPORT.test(text) ? paths.flatMap((path) => path.split("/")) : []);
  const isBesideComputed = COMPUTED_IMPORT.test(text) && paths.some((path) => /^\.\/(\$\{|$)/.test(path));
  return ({ path }) => {
    const folder = fold(posix.basename(folderOf(path)));
    if (names.has(fold(posix.basename(path)))) return true;
    if (!isCode(path)) return false;
    return (
      modules.has(stemOf(path) === "index" ? folder : stemOf(path)) ||
      (folder !== "" && folders.has(folder)) ||
      isBesideComputed
    );
  };
}
