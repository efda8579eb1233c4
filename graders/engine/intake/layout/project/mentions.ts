// An alias, a computed import, a style sheet or a call to the file system uses a file that no relative import names.
import { posix } from "node:path";
import { fold, folderOf, isCode, stemOf } from "../../names.js";
import type { CodeFile } from "../code-files.js";

const QUOTED = /["'`(]([^"'`()\s]{1,200})(?=["'`)])/g;
const COMPUTED_IMPORT =
  /\b(require|import)\s*\(\s*([^"'\s]|["'][^"'\n]{0,200}["']\s*\+)|\breaddir|\bimport\.meta\.glob\b/;

interface Words {
  name: string;
  /** What an import calls it. Only code has one. */
  module: string | undefined;
  folder: string;
}

/** Each file is compared with every graded one, so its words are worked out once. */
const knownWords = new WeakMap<CodeFile, Words>();

function wordsFor(file: CodeFile): Words {
  const known = knownWords.get(file);
  if (known) return known;
  const { path } = file;
  const folder = fold(posix.basename(folderOf(path)));
  const module = stemOf(path) === "index" ? folder : stemOf(path);
  const words = { name: fold(posix.basename(path)), module: isCode(path) ? module : undefined, folder };
  knownWords.set(file, words);
  return words;
}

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
  return (other) => {
    const { name, module, folder } = wordsFor(other);
    if (names.has(name)) return true;
    return (
      module !== undefined &&
      (modules.has(module) || (folder !== "" && folders.has(folder)) || isBesideComputed)
    );
  };
}
