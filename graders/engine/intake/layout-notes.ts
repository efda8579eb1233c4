import { isTestFile, OWN_TESTS_FOLDER, SOURCE_FOLDER } from "../model/files.js";
import { gradesOwnTests } from "../model/rubric.js";
import type { CodeFile } from "./code-files.js";
import type { Layout } from "./layout.js";
import type { Listing } from "./listing.js";
import { folderOf, isArchive, isTest, isToolOutput, someOf } from "./names.js";

const KIT_FOLDER = ".shipshape";
/** What `release` writes into a kit beyond the template's own files. */
const KIT_SETTINGS = /^(package(-lock)?\.json|vite(st)?\.config\.js)$/;
const JUNK_WORTH_A_NOTE = ["__MACOSX", ".git", "node_modules"];
const MOST_RENAMINGS = 12;

export function isKit({ junk }: Listing, root: string): boolean {
  return junk.includes(root + KIT_FOLDER);
}

function noteOn(names: readonly string[], ifOne: string, ifMany: string, why: string): string[] {
  return names.length === 0 ? [] : [`${someOf(names)} ${names.length === 1 ? ifOne : ifMany}${why}.`];
}

function moveNotes({ site, graded }: Layout, shown: (file: CodeFile) => string): string[] {
  const moves = [...graded].flatMap(([path, file]) => {
    const wasLooseSource = site.isLoose && SOURCE_FOLDER + shown(file) === path;
    return shown(file) === path || wasLooseSource ? [] : [`${shown(file)} was read as ${path}.`];
  });
  return [
    ...(site.root === "" ? [] : [`The work was found in ${site.root}.`]),
    ...(site.isLoose
      ? [`There is no ${SOURCE_FOLDER} folder, so the loose source files were read as if they were in one.`]
      : []),
    ...moves.slice(0, MOST_RENAMINGS),
    ...(moves.length > MOST_RENAMINGS ? ["More files were moved or renamed in the same way."] : []),
  ];
}

/** Files that gave way to the instructor's copy or to another of the student's. */
function replacedNotes(layout: Layout, shown: (file: CodeFile) => string): string[] {
  const given: string[] = [];
  const copies: string[] = [];
  for (const [file, target] of layout.destinations) {
    if (layout.isUntouched(file, target)) continue;
    if (layout.material.assignment.given.includes(target) && !/\.(js|d\.ts)$/.test(file.path))
      given.push(shown(file));
    else if (layout.graded.get(target)?.text !== file.text) copies.push(shown(file));
  }
  return [
    ...noteOn(
      given,
      "is given, and was changed",
      "are given, and were changed",
      ". The instructor's version is used",
    ),
    ...noteOn(
      copies,
      "was left out",
      "were left out",
      " in favour of the TypeScript file with the plain name",
    ),
  ];
}

function leftOverNotes(layout: Layout, inKit: boolean, shown: (file: CodeFile) => string): string[] {
  const left = layout.unplaced.filter(
    (file) => !isToolOutput(shown(file)) && file.text !== layout.handedOutAs(file),
  );
  const replaced = left.filter(
    (file) => layout.isInstructors(file) && !(inKit && KIT_SETTINGS.test(shown(file))),
  );
  const own = left.filter((file) => !layout.isInstructors(file));
  const tests = own.filter(({ path }) => isTest(path));
  const sources = own.filter(
    (file) => !isTest(file.path) && (!file.path.endsWith(".json") || layout.graph.isImported(file)),
  );
  const testsPlace = `, since only ${OWN_TESTS_FOLDER} and tests with no namesake there are run`;
  return [
    ...noteOn(
      replaced.map(shown),
      "was ignored",
      "were ignored",
      ": the instructor's settings and pre-tests are used",
    ),
    ...noteOn(
      sources.map(shown),
      "is not graded",
      "are not graded",
      `, since only code in ${SOURCE_FOLDER} is`,
    ),
    ...(gradesOwnTests(layout.material.assignment)
      ? noteOn(tests.map(shown), "is not graded", "are not graded", testsPlace)
      : []),
  ];
}

function neverRunNotes({ graded, graph }: Layout): string[] {
  const idle = [...graded].filter(
    ([path, file]) =>
      path.startsWith(OWN_TESTS_FOLDER) &&
      !isTestFile(path) &&
      !graph.isImported(file) &&
      /\bexpect\(/.test(file.text),
  );
  return noteOn(
    idle.map(([path]) => path),
    "is not run",
    "are not run",
    ": a test file's name must end in .test.ts",
  );
}

function junkNotes({ junk }: Listing): string[] {
  const names = JUNK_WORTH_A_NOTE.filter((name) => junk.some((path) => path.split("/").includes(name)));
  return noteOn(
    names.map((name) => `${name}/`),
    "was left out",
    "were left out",
    "",
  );
}

/** One sentence for each repair and for all that was left out. Work that is in order gets none. */
export function layoutNotes(layout: Layout, listing: Listing): string[] {
  const { root } = layout.site;
  const shown = ({ path }: CodeFile): string => (path.startsWith(root) ? path.slice(root.length) : path);
  const inKit = isKit(listing, root);
  const archives = listing.files
    .map(({ path }) => path)
    .filter((path) => isArchive(path) && !(inKit && folderOf(path) === root));
  return [
    ...noteOn(listing.openedZips, "was unpacked", "were unpacked", ""),
    ...moveNotes(layout, shown),
    ...new Set([...layout.graded.values()].flatMap(({ repairs }) => repairs)),
    ...(inKit ? [] : junkNotes(listing)),
    ...noteOn(archives, "was not opened", "were not opened", ", since the work was found outside"),
    ...replacedNotes(layout, shown),
    ...leftOverNotes(layout, inKit, shown),
    ...neverRunNotes(layout),
  ];
}
