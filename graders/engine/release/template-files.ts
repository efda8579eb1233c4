import { readFileSync } from "node:fs";
import path from "node:path";
import { unescape } from "node:querystring";
import { OWN_TESTS_FOLDER, PRE_TESTS_FOLDER, SOURCE_FOLDER } from "../model/files.js";
import { InputError } from "../model/errors.js";
import { classify, isDeclarationFile } from "../model/languages.js";
import { resolveImport } from "../system/resolve-import.js";
import { listFiles, type Bundle } from "./bundle.js";
import { linksIn } from "./links.js";
import { PACKAGE_FILE } from "../course/packages.js";

const HANDOUT = "README.md";
const FOLDERS = [SOURCE_FOLDER, PRE_TESTS_FOLDER, OWN_TESTS_FOLDER, "public/"];
const TOP_LEVEL = /^(README\.md|tsconfig\.json|[^/]+\.html)$/;

function isAlwaysChosen(name: string): boolean {
  if (name.includes("/")) return FOLDERS.some((folder) => name.startsWith(folder));
  return TOP_LEVEL.test(name) || isDeclarationFile(name) || classify(name)?.stem === "vite.config";
}

/** The path in the template that a link names. None for a web address or a place in the same page. */
function targetOf(link: string, from: string): string | undefined {
  const address = link.replace(/[?#].*/, "");
  if (address === "" || /^([a-z][a-z\d+.-]*:|\/\/)/i.test(address)) return undefined;
  const plain = unescape(address);
  return path.posix.join(plain.startsWith("/") ? "." : path.posix.dirname(from), plain).replace(/\/$/, "");
}

/** The files that a link can mean: one file, all in a folder, or a module imported as `.js` or with no ending. */
function filesAt(target: string, names: readonly string[]): string[] {
  const module = resolveImport(Object.fromEntries(names.map((name) => [name, true])), "", `./${target}`);
  const spellings = [target, module, `public/${target}`];
  return names.filter((name) => spellings.includes(name) || name.startsWith(`${target}/`));
}

export interface TemplateChoice {
  files: Bundle;
  leftOut: string[];
  /** Links to what the template does not have. */
  deadLinks: { from: string; target: string }[];
}

/** The allow-list: the files that every kit has, and whatever they link to or import inside the template. */
export function chooseTemplateFiles(folder: string): TemplateChoice {
  const names = listFiles(folder).filter((name) => name !== PACKAGE_FILE);
  if (!names.includes(HANDOUT))
    throw new InputError(`There is no handout. Write ${path.join(folder, HANDOUT)}.`);
  const chosen = new Set(names.filter(isAlwaysChosen));
  const files: Bundle = {};
  const deadLinks: TemplateChoice["deadLinks"] = [];
  for (const from of chosen) {
    const content = (files[from] = readFileSync(path.join(folder, from)));
    const settings = path.posix.join(from, "../tsconfig.json");
    if (names.includes(settings)) chosen.add(settings);
    for (const target of new Set(linksIn(from, content).flatMap((link) => targetOf(link, from) ?? []))) {
      const found = filesAt(target, names);
      for (const name of found) chosen.add(name);
      if (found.length === 0) deadLinks.push({ from, target });
    }
  }
  return { files, deadLinks, leftOut: names.filter((name) => !chosen.has(name)) };
}
