// What finding the work has in common for every layout.
import { isDeepStrictEqual } from "node:util";
import type { Files } from "../../model/files.js";
import { classify, isTypeScript, spellingsOf } from "../../model/languages.js";
import type { PublicMaterial } from "../../model/material.js";
import type { Hold } from "../hold.js";
import { fold, isCompiled, isTest, someOf } from "../names.js";
import type { Layout } from "./layout.js";
import { expectedAs, expectedSources, type Site } from "./sites.js";

export interface Arrangement {
  isLoose: boolean;
  /** Whether any archives beside the work are a normal part of it, as the zip of `pack` is of a kit. */
  expectsArchives: boolean;
  files: Files;
  notes: string[];
}

const MOST_COMPARED_SITES = 8;

/** Leaves out a stale Queue.js beside its Queue.ts, and any file that an import would find before a given one. */
export function dropDuplicateModules(layout: Layout): void {
  const { given } = layout.material.assignment;
  for (const [path, file] of layout.graded) {
    const spellings = spellingsOf(path);
    const isOriginal = (other: string): boolean =>
      isCompiled(path) && isTypeScript(other) && (layout.graded.has(other) || given.includes(other));
    const later = spellings.includes(path) ? spellings.slice(spellings.indexOf(path) + 1) : [];
    const kept = spellings.find(isOriginal) ?? later.find((other) => given.includes(other));
    if (kept === undefined) continue;
    layout.graded.delete(path);
    layout.drop(file, kept);
  }
}

/** Where one file is asked for and one is handed in, its name does not matter. */
export function withExpectedName<File extends { path: string; repairs: string[] }>(
  code: File[],
  material: PublicMaterial,
): File[] {
  const [file, ...otherFiles] = code;
  const [target, ...otherTargets] = expectedSources(material);
  if (!file || target === undefined || otherFiles.length + otherTargets.length > 0) return code;
  const isSource = classify(fold(file.path))?.language === classify(target)?.language && !isTest(file.path);
  if (!isSource || expectedAs(file, Object.keys(material.template)) !== undefined) return code;
  return [{ ...file, path: target, repairs: [...file.repairs, `${file.path} was read as ${target}.`] }];
}

/** The work at the first site. `several` is thrown unless every site holds the same work. */
export async function oneOf(
  sites: readonly Site[],
  arrangeAt: (site: Site) => Promise<Arrangement>,
  several: Hold,
): Promise<Arrangement | undefined> {
  if (sites.length > MOST_COMPARED_SITES) throw several;
  const [first, ...others] = await Promise.all(sites.map(arrangeAt));
  if (!first || others.length === 0) return first;
  if (others.some(({ files }) => !isDeepStrictEqual(files, first.files))) throw several;
  return {
    ...first,
    notes: [...first.notes, `${someOf(sites.map(({ home }) => home))} hold the same work.`],
  };
}
