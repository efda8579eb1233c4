import type { PublicMaterial } from "../../model/material.js";
import { gradesOwnTests } from "../../criteria/kinds.js";
import type { Listing } from "../files/listing.js";
import { Hold } from "../hold.js";
import { isInFolder, someOf } from "../names.js";
import { dropDuplicateModules, oneOf, withExpectedName, type Arrangement } from "./arrangement.js";
import { checkLayout, refuseCaseClashes } from "./check-layout.js";
import { readCodeFiles, type CodeFile } from "./code-files.js";
import { kitAt } from "./kit.js";
import { Layout } from "./layout.js";
import { repairImports } from "./repair-imports.js";
import { notesOn } from "./notes.js";
import { placeSources } from "./place-sources.js";
import { placeTests } from "./place-tests.js";
import { arrangeProject } from "./project/arrange-project.js";
import { findSites, type Site } from "./sites.js";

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
    expectsArchives: kit !== undefined,
    files,
    notes: [...notesOn(layout, listing, kit), ...notes],
  };
}

/** The files of one site. A file belongs to the innermost src/ that holds it, or to every site if none does. */
function filesOf(site: Site, sites: readonly Site[], code: readonly CodeFile[]): CodeFile[] {
  return code.filter(({ path }) => (sites.findLast(({ home }) => path.startsWith(home)) ?? site) === site);
}

/** Finds the work in a listing and gives each file its graded path. Undefined if no expected file is there. */
export async function arrange(listing: Listing, material: PublicMaterial): Promise<Arrangement | undefined> {
  if (material.assignment.project) return arrangeProject(listing, material);
  const code = withExpectedName(await readCodeFiles(listing.files), material);
  const sites = findSites(code, material);
  const homes = someOf(sites.map(({ home }) => home));
  const several = new Hold(
    `There are different src/ trees: ${homes}. Keep only the one that should be graded.`,
  );
  return oneOf(sites, (site) => arrangeAt(site, filesOf(site, sites, code), listing, material), several);
}
