import { classify } from "./languages.js";

/** Decoded text with LF line ends, by relative path with forward slashes, such as `src/Queue.ts`. */
export type Files = Readonly<Record<string, string>>;

/** Any files, byte for byte, in base64. */
export type RawFiles = Readonly<Record<string, string>>;

// An imported project has a layout of its own. Every other assignment has these folders.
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

const TEST_FOLDER = /^(tests?|specs?)\/|(^|\/)__(tests|mocks|snapshots)__\//;

/** Whether the path is that of a test, or lies where tests keep their helpers. */
export function isTestPath(path: string): boolean {
  return isTestFile(path) || TEST_FOLDER.test(path);
}

/** Work and trees hold only source and tests, so within them this finds the source in any layout. */
export function isSourcePath(path: string): boolean {
  return !isTestPath(path);
}

export function sourceOf(files: Files): Files {
  return filterFiles(files, isSourcePath);
}

/** The tests among a student's files, the template's or the reference's, with their helpers. */
export function ownTestsOf(work: Files): Files {
  return filterFiles(work, isTestPath);
}

export function testFilesOf(files: Files): string[] {
  return Object.keys(files).filter(isTestFile).sort();
}

/** What a message calls the source: its folder if that is the usual one, and else "the source". */
export function sourceName(template: Files): string {
  return Object.keys(sourceOf(template)).every((path) => path.startsWith(SOURCE_FOLDER))
    ? SOURCE_FOLDER
    : "the source";
}
