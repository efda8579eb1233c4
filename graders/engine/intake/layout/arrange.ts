import { isDeepStrictEqual } from "node:util";
import type { Files } from "../../model/files.js";
import { classify, isTypeScript, spellingsOf } from "../../model/languages.js";
import type { PublicMaterial } from "../../model/material.js";
import { gradesOwnTests } from "../../criteria/kinds.js";
import type { Listing } from "../files/listing.js";
import { Hold } from "../hold.js";
import { fold, isCompiled, isInFolder, isTest, someOf } from "../names.js";
import { checkLayout, refuseCaseClashes } from "./check-layout.js";
import { readCodeFiles, type CodeFile } from "./code-files.js";
import { kitAt } from "./kit.js";
import { Layout } from "./layout.js";
import { repairImports } from "./repair-imports.js";
import { notesOn } from "./notes.js";
import { placeSources } from "./place-sources.js";
import { placeTests } from "./place-tests.js";
import { expectedAs, expectedSources, findSites, type Site } from "./sites.js";

export interface Arrangement {
  isLoose: boolean;
  isKit: boolean;
  files: Files;
  notes: string[];
}

const MOST_COMPARED_SITES = 8;

/** Leaves out a stale Queue.js beside its Queue.ts, and any file that an import would find before a given one. */
function dropDuplicateModules(layout: Layout): void {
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

async function arrangeAt(
  site: Site,
  code: readonly CodeFile[],
  listing: Listing,
  material: PublicMaterial,
): Promise<Arrangement> {
  const layout = new Layout(site, code, material);
  refuseCaseClashes(code.filter(({ path }) => isInFolder(path, site.home)));
  placeSources(layout);
  if (gradesOwnTests(material.assignment)) placeTests(layout);
  dropDuplicateModules(layout);
  for (const path of material.assignment.given) layout.graded.delete(path);
  checkLayout(layout);
  const { files, notes } = repairImports(layout);
  const kit = await kitAt(site.root, listing);
  return {
    isLoose: site.isLoose,
    isKit: kit !== undefined,
    files,
    notes: [...notesOn(layout, listing, kit), ...notes],
  };
}

/** The files of one site. A file belongs to the innermost src/ that holds it, or to every site if none does. */
function filesOf(site: Site, sites: readonly Site[], code: readonly CodeFile[]): CodeFile[] {
  return code.filter(({ path }) => (sites.findLast(({ home }) => path.startsWith(home)) ?? site) === site);
}

/** Where one file is asked for and one is handed in, its name does not matter. */
function withExpectedName(code: CodeFile[], material: PublicMaterial): CodeFile[] {
  const [file, ...otherFiles] = code;
  const [target, ...otherTargets] = expectedSources(material);
  if (!file || target === undefined || otherFiles.length + otherTargets.length > 0) return code;
  const isSource = classify(fold(file.path))?.language === classify(target)?.language && !isTest(file.path);
  if (!isSource || expectedAs(file, Object.keys(material.template)) !== undefined) return code;
  return [{ ...file, path: target, repairs: [...file.repairs, `${file.path} was read as ${target}.`] }];
}

/** Finds the work in a listing and gives each file its graded path. Undefined if no expected file is there. */
export async function arrange(listing: Listing, material: PublicMaterial): Promise<Arrangement | undefined> {
  const code = withExpectedName(await readCodeFiles(listing.files), material);
  const sites = findSites(code, material);
  const homes = someOf(sites.map(({ home }) => home));
  const several = new Hold(
    `There are different src/ trees: ${homes}. Keep only the one that should be graded.`,
  );
  if (sites.length > MOST_COMPARED_SITES) throw several;
  const [first, ...others] = await Promise.all(
    sites.map((site) => arrangeAt(site, filesOf(site, sites, code), listing, material)),
  );
  if (!first || others.length === 0) return first;
  if (others.some(({ files }) => !isDeepStrictEqual(files, first.files))) throw several;
  return { ...first, notes: [...first.notes, `${homes} hold the same work.`] };
}
