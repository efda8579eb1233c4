// Gives each file of a submission to an imported project its graded path, which is the project's own.
import { posix } from "node:path";
import { gradesOwnTests } from "../../../criteria/kinds.js";
import { ownTestsOf } from "../../../model/files.js";
import { isScript } from "../../../model/languages.js";
import type { PublicMaterial } from "../../../model/material.js";
import type { ListedFile, Listing } from "../../files/listing.js";
import { Hold } from "../../hold.js";
import { byDepth, fold, isArchive, isConfig, isInFolder, isTest, namesOf, someOf } from "../../names.js";
import { dropDuplicateModules, oneOf, withExpectedName, type Arrangement } from "../arrangement.js";
import { checkLayout } from "../check-layout.js";
import { readAsset, readCodeFiles, type CodeFile } from "../code-files.js";
import { kitAt, type Kit } from "../kit.js";
import { Layout } from "../layout.js";
import { noteOn, placingNotes } from "../notes.js";
import { repairImports } from "../repair-imports.js";
import { expectedSources, type Site } from "../sites.js";
import { InstructorsFiles } from "./instructors-files.js";
import { compiledCopies, placeByName, placeInPlace } from "./place-expected.js";
import { isForTests, placeModules, placeOwnTests, type Placing } from "./place-modules.js";
import { findRoots, isBuilt } from "./roots.js";

const LOCK_FILE = /(^|\/)package-lock\.json$/;

/** A project may hold much data, so only code and settings are read before it is known what is needed. */
function isReadFirst({ path }: { path: string }): boolean {
  return namesOf(path).some((name) => isScript(fold(name))) || (isConfig(path) && !LOCK_FILE.test(path));
}

async function openFiles(
  listed: readonly ListedFile[],
  { template }: PublicMaterial,
): Promise<{ files: CodeFile[]; load: Placing["load"] }> {
  const unread = new Map(
    listed
      .filter((file) => !isReadFirst(file))
      .map((file): [CodeFile, ListedFile] => [{ path: file.path, text: "", imports: [], repairs: [] }, file]),
  );
  const files = [...(await readCodeFiles(listed.filter(isReadFirst))), ...unread.keys()];
  const load = async (file: CodeFile): Promise<void> => {
    const source = unread.get(file);
    if (source && unread.delete(file)) Object.assign(file, await readAsset(source));
  };
  const names = new Set(Object.keys(template).map((path) => fold(posix.basename(path))));
  for (const file of files) if (namesOf(file.path).some((name) => names.has(fold(name)))) await load(file);
  return { files: files.sort((a, b) => byDepth(a.path, b.path)), load };
}

function leftOverNotes(
  { layout, instructors }: Placing,
  originals: Map<CodeFile, string>,
  kit: Kit | undefined,
): string[] {
  const paths = (files: CodeFile[]): string[] =>
    files
      .filter((file) => !kit?.isAsReleased(layout.belowRoot(file), file.text))
      .map((file) => layout.belowRoot(file));
  const edited = [...originals].filter(
    ([file, original]) => file.text !== "" && instructors.isEdited(file, original),
  );
  const compiled = compiledCopies(layout.files);
  const left = layout.unplaced.filter(
    (file) => isReadFirst(file) && !originals.has(file) && !compiled.has(file),
  );
  const isSettings = (file: CodeFile): boolean => instructors.isForTools(layout.belowRoot(file));
  return [
    ...noteOn(
      "Ignored, since the instructor's tests, settings and given files are used",
      paths([...edited.map(([file]) => file), ...left.filter(isSettings)]),
    ),
    ...noteOn(
      "Not graded, since the work does not import it",
      paths(left.filter((file) => !isSettings(file) && !isForTests(file, layout))),
    ),
  ];
}

async function arrangeAt(
  site: Site,
  listed: readonly ListedFile[],
  listing: Listing,
  material: PublicMaterial,
): Promise<Arrangement> {
  const below = (path: string): string => (isInFolder(path, site.root) ? path.slice(site.root.length) : path);
  const { files, load } = await openFiles(
    listed.filter(({ path }) => !isBuilt(below(path), material)),
    material,
  );
  const layout = new Layout(site, files, material);
  const instructors = new InstructorsFiles(material);
  const placing = { layout, instructors, load };
  const sources = expectedSources(material);
  const hasTests = gradesOwnTests(material.assignment);
  const tests = hasTests ? Object.keys(ownTestsOf(material.template)) : [];
  placeInPlace([...sources, ...tests], layout);

  const originals = new Map<CodeFile, string>();
  for (const file of layout.unplaced) {
    const original = instructors.originalOf(file, layout);
    const isExpected =
      site.isLoose && sources.some((path) => posix.basename(path) === posix.basename(file.path));
    if (original !== undefined && !isExpected) originals.set(file, original);
  }
  const compiled = compiledCopies(files);
  const own = (): CodeFile[] =>
    layout.unplaced.filter(
      (file) => !originals.has(file) && !compiled.has(file) && !instructors.isForTools(below(file.path)),
    );
  placeByName(
    sources,
    own().filter((file) => !isForTests(file, layout)),
    layout,
  );
  placeByName(
    tests,
    own().filter(({ path }) => isTest(path)),
    layout,
  );
  await placeModules(own(), placing);
  if (hasTests) await placeOwnTests(own(), placing);
  dropDuplicateModules(layout);
  checkLayout(layout);

  const kit = await kitAt(site.root, listing);
  const notes = [
    ...placingNotes(layout, listing, kit, (path) => instructors.has(below(path))),
    ...leftOverNotes(placing, originals, kit),
  ];
  for (const [file, original] of originals) if (instructors.has(original)) layout.drop(file, original);
  const repaired = repairImports(layout);
  const archives = listing.files.filter(({ path }) => isArchive(path));
  return {
    isLoose: site.isLoose,
    expectsArchives: kit !== undefined || archives.every(({ path }) => instructors.has(below(path))),
    files: repaired.files,
    notes: [...notes, ...repaired.notes],
  };
}

/** Undefined if no expected file is there. */
export async function arrangeProject(
  listing: Listing,
  material: PublicMaterial,
): Promise<Arrangement | undefined> {
  const scripts = listing.files.filter(isReadFirst);
  const listed = [
    ...withExpectedName(scripts, material),
    ...listing.files.filter((file) => !isReadFirst(file)),
  ];
  const { sites, others } = findRoots(
    listed.map(({ path }) => path),
    material,
  );
  const several = new Hold(
    `There are different copies of the project, in ${someOf(sites.map(({ root }) => root))}. Keep only the one that should be graded.`,
  );
  const at = (site: Site): Promise<Arrangement> => {
    const rivals = [...sites.map(({ root }) => root), ...others].filter(
      (root) => !site.root.startsWith(root),
    );
    const isElsewhere = ({ path }: ListedFile): boolean =>
      !path.startsWith(site.root) && rivals.some((root) => path.startsWith(root));
    return arrangeAt(
      site,
      listed.filter((file) => !isElsewhere(file)),
      listing,
      material,
    );
  };
  return oneOf(sites, at, several);
}
