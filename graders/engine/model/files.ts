import { classify } from "./languages.js";

/** Decoded text with LF line ends, by relative path with forward slashes, such as `src/Queue.ts`. */
export type Files = Readonly<Record<string, string>>;

export const SOURCE_FOLDER = "src/";
export const OWN_TESTS_FOLDER = "tests/own/";
export const PRE_TESTS_FOLDER = "tests/pre/";
export const HIDDEN_TESTS_FOLDER = "tests/hidden/";

export function filterFiles(files: Files, keep: (path: string) => boolean): Files {
  return Object.fromEntries(Object.entries(files).filter(([path]) => keep(path)));
}

export function filesUnder(files: Files, folder: string): Files {
  return filterFiles(files, (path) => path.startsWith(folder));
}

export function isTestFile(path: string): boolean {
  return classify(path)?.role === "test";
}

export function testFilesOf(files: Files): string[] {
  return Object.keys(files).filter(isTestFile).sort();
}
