// Which files a copy holds, and what the code in it may do with them.
import { filterFiles, isTestPath, type Files } from "../../model/files.js";
import { classify, isScript, isTypeScript } from "../../model/languages.js";
import type { Tree } from "../runner.js";
import type { Contents } from "./copy.js";
import type { ProjectSettings } from "./settings.js";

const CONFIG = /(^|\/)(\.\w+rc(\.\w+)?|[^/]*\.(snap|snapshot))$/;

function isHiddenSnapshot(file: string, hidden: readonly string[]): boolean {
  const owner = file.replace(/(^|\/)__snapshots__\//, "$1").replace(/\.(snap|snapshot)$/, "");
  return owner !== file && hidden.includes(owner);
}

/** The text of a tree's files for one run. */
export function filesFor(
  { files, hidden = [], mutants }: Tree,
  isHidden: boolean,
  mutant: number | undefined,
): Files {
  const changed = mutants?.[mutant ?? -1];
  const all = filterFiles(
    { ...files, ...(changed && { [changed.file]: changed.text }) },
    (file) => isHidden || !hidden.includes(file),
  );
  // A mutant that the type checker dislikes would be caught by any test. The files that it could be in all look alike.
  const unchecked = [...new Set(mutants?.map(({ file }) => file))].filter(
    (file) => isTypeScript(file) && file in all,
  );
  return {
    ...all,
    ...Object.fromEntries(
      unchecked.map((file) => [file, (all[file] ?? "").replace(/^(#!.*\n)?/, "$1// @ts-nocheck\n")]),
    ),
  };
}

export function contentsOf(
  { projectFiles = {} }: ProjectSettings,
  files: Files,
  withheld: readonly string[],
): Contents {
  const given = Object.entries(projectFiles).filter(
    ([file]) => !withheld.includes(file) && !isHiddenSnapshot(file, withheld),
  );
  return new Map([
    ...Object.entries(files)
      .filter(([file]) => !/(^|\/)node_modules\//.test(file))
      .map(([file, text]) => [file, Buffer.from(text)] as const),
    ...given.map(([file, base64]) => [file, Buffer.from(base64, "base64")] as const),
  ]);
}

/** The instructor's code, and a student's own tests, which can only harm themselves. */
export function trustedIn(
  contents: Contents,
  { projectFiles = {} }: ProjectSettings,
  testFiles: readonly string[],
): string[] {
  return [...contents.keys()].filter(
    (file) => isScript(file) && (isTestPath(file) || testFiles.includes(file) || file in projectFiles),
  );
}

/** Data files stay writable, since programs under test may keep their state in them. */
export function settingsIn(contents: Contents): string[] {
  return [...contents.keys()].filter((file) => CONFIG.test(file) || classify(file)?.role === "config");
}

/** The members that the tests spy on or replace, as far as their text shows. */
export function membersMentioned(texts: readonly string[]): string[] {
  const patterns = [
    /\b(?:spyOn|spy|stub|stubGlobal|replace|replaceProperty|method|defineProperty)\([^"'`()]*["'`](\w+)["'`]/g,
    /\b(?:delete\s+|\w+\.)prototype\.(\w+)\b(?!\.(?:call|apply|bind))/g,
    /(?:\bglobal|\bglobalThis|\bwindow|as any\))\.(\w+)\s*=[^=]/g,
    /\bdelete\s+[A-Z]\w+\.(\w+)/g,
  ];
  // A name in a list may be spied on in a loop.
  const inLoops = /\b(?:spyOn|spy|stub|method|defineProperty)\([^"'`(),]*,\s*\w|prototype\[\w/;
  const found = texts.flatMap((text) =>
    [...patterns, ...(inLoops.test(text) ? [/["'`](\w+)["'`]/g] : [])].flatMap((pattern) => [
      ...text.matchAll(pattern),
    ]),
  );
  return [...new Set(found.map(([, name = ""]) => name))];
}

/** Mocha loads every file that its globs find, and one with no tests may hold hooks for all the others. */
export function hookFilesIn(contents: Contents, { project }: ProjectSettings): string[] {
  if (project.framework !== "mocha") return [];
  return [...contents]
    .filter(([file]) => isScript(file) && isTestPath(file))
    .filter(
      ([, bytes]) =>
        /^(before|after)(Each)?\(/m.test(String(bytes)) && !/\b(describe|it)(\.\w+)?\(/.test(String(bytes)),
    )
    .map(([file]) => file);
}
