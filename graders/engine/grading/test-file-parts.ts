// Divides a run of staff tests by test file, so that an edit of one file does not run the others again.
import { posix } from "node:path";
import { filterFiles, type Files } from "../model/files.js";
import { groupBy } from "../model/group-by.js";
import type { Tree } from "../runner/runner.js";
import { fingerprint } from "../system/fingerprint.js";
import type { StageParts } from "./stage.js";

/** A pattern or a template string that may stand for any test file. */
const ANY_TEST_FILE = /import\.meta\.glob|\}\.(test|spec)\b/;

/** This runs for every submission, so it searches the text, which is faster than `reachedFrom`. A false match only costs time. */
function mayBeImported(file: string, files: Files): boolean {
  const name = `/${posix.parse(file).name}`;
  return Object.entries(files).some(([other, text]) => other !== file && text.includes(name));
}

/** Helpers, and test files that another file may import, count as shared by every test. */
export function partsByTestFile(trees: Record<string, Tree>, tests: readonly { file: string }[]): StageParts {
  const all = Object.values(trees);
  const files = Object.assign({}, ...all.map((tree) => tree.files)) as Files;
  const byFile = groupBy([...tests.entries()], ([, { file }]) => file);
  const importsAny = Object.values(files).some((text) => ANY_TEST_FILE.test(text));
  const separate = new Set([...byFile.keys()].filter((file) => !importsAny && !mayBeImported(file, files)));
  const shared = Object.entries(trees).map(([name, tree]) => ({
    ...tree,
    name,
    files: filterFiles(tree.files, (file) => !separate.has(file)),
    hidden: tree.hidden?.filter((file) => !separate.has(file)),
  }));
  const entries = [...byFile].map(([file, some]): [string, number[]] => [
    fingerprint([files[file], all.map(({ hidden }) => hidden?.includes(file)), some.map(([, test]) => test)]),
    some.map(([place]) => place),
  ]);
  return { shared, entries: Object.fromEntries(entries) };
}
