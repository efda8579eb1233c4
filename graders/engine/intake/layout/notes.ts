import { isTestFile, OWN_TESTS_FOLDER, SOURCE_FOLDER } from "../../model/files.js";
import { classify, isDeclarationFile, isJson } from "../../model/languages.js";
import { gradesOwnTests } from "../../criteria/kinds.js";
import type { Listing } from "../files/listing.js";
import { fold, folderOf, isArchive, isTest, isToolOutput, someOf } from "../names.js";
import type { CodeFile } from "./code-files.js";
import type { Kit } from "./kit.js";
import type { Layout } from "./layout.js";

const JUNK_WORTH_A_NOTE = ["__MACOSX", ".git", "node_modules"];
const MOST_MOVES_LISTED = 12;
const LOOSE_NOTE = "There is no src/ folder, so the loose source files were read as if they were in one.";

export function noteOn(what: string, names: readonly string[]): string[] {
  return names.length === 0 ? [] : [`${what}: ${someOf(names)}.`];
}

function moveNotes(layout: Layout): string[] {
  const { root } = layout.site;
  const isLoose = layout.site.isLoose && !layout.material.assignment.project;
  const moves = [...layout.graded].flatMap(([target, file]) => {
    const path = layout.belowRoot(file);
    return path === target || (isLoose && SOURCE_FOLDER + path === target)
      ? []
      : [`${path} was read as ${target}.`];
  });
  return [
    ...(root === "" ? [] : [`The work was found in ${root}.`]),
    ...(isLoose ? [LOOSE_NOTE] : []),
    ...moves.slice(0, MOST_MOVES_LISTED),
    ...(moves.length > MOST_MOVES_LISTED ? ["More files were moved or renamed in the same way."] : []),
  ];
}

/** Notes on files that were replaced by the instructor's copy or by another of the student's. */
function replacedNotes(layout: Layout): string[] {
  const given: string[] = [];
  const copies: string[] = [];
  for (const [file, target] of layout.destinations) {
    if (layout.isUntouched(file, target) || layout.graded.get(target)?.text === file.text) continue;
    const isGiven =
      layout.material.assignment.given.includes(target) &&
      classify(fold(file.path))?.language === classify(target)?.language &&
      !isDeclarationFile(file.path);
    (isGiven ? given : copies).push(layout.belowRoot(file));
  }
  return [
    ...noteOn("Changes were ignored, since the instructor's copy of a given file is used", given),
    ...noteOn("Left out, as a backup or a compiled copy of a graded file", copies),
  ];
}

function leftOverNotes(layout: Layout, kit: Kit | undefined): string[] {
  const [replaced, sources, tests]: [string[], string[], string[]] = [[], [], []];
  const isCodeInUse = (file: CodeFile): boolean => !isJson(file.path) || layout.graph.isImported(file);
  for (const file of layout.unplaced) {
    const path = layout.belowRoot(file);
    if (isToolOutput(path) || file.text === layout.handedOutAs(file) || kit?.isAsReleased(path, file.text))
      continue;
    if (layout.isInstructors(file)) replaced.push(path);
    else if (isTest(path)) tests.push(path);
    else if (isCodeInUse(file)) sources.push(path);
  }
  return [
    ...noteOn("Ignored, since the instructor's settings and pre-tests are used", replaced),
    ...noteOn("Not graded, since only code in src/ is", sources),
    ...noteOn(
      "Not graded, since your tests belong in tests/own/",
      gradesOwnTests(layout.material.assignment) ? tests : [],
    ),
  ];
}

function neverRunNotes({ graded, graph }: Layout): string[] {
  const neverRun = [...graded].flatMap(([path, file]) => {
    const isUnusedHelper = path.startsWith(OWN_TESTS_FOLDER) && !isTestFile(path) && !graph.isImported(file);
    return isUnusedHelper && /\bexpect\(/.test(file.text) ? [path] : [];
  });
  return noteOn("Not run, since a test file's name must end in .test.ts", neverRun);
}

/** A kit is expected to hold node_modules/, .git/ and the zip of an earlier `pack`. */
function packingNotes(
  { openedZips, files, junk }: Listing,
  root: string,
  kit: Kit | undefined,
  isData: (path: string) => boolean,
): string[] {
  const junkNames = new Set([...junk.keys()].flatMap((path) => path.split("/")));
  const leftOut = JUNK_WORTH_A_NOTE.filter((name) => !kit && junkNames.has(name)).map((name) => `${name}/`);
  const archives = files
    .map(({ path }) => path)
    .filter((path) => isArchive(path) && !isData(path) && !(kit && folderOf(path) === root));
  return [
    ...noteOn("Unpacked", openedZips),
    ...noteOn("Not opened, since the work was found without it", archives),
    ...noteOn("Left out, as no part of the work", leftOut),
  ];
}

/** Notes on where the work was found, and on each file that was repaired or replaced. */
export function placingNotes(
  layout: Layout,
  listing: Listing,
  kit: Kit | undefined,
  isData: (path: string) => boolean = () => false,
): string[] {
  return [
    ...packingNotes(listing, layout.site.root, kit, isData),
    ...moveNotes(layout),
    ...new Set([...layout.graded.values()].flatMap(({ repairs }) => repairs)),
    ...replacedNotes(layout),
  ];
}

/** One sentence for each repair and for all that was left out. Work that needed neither gets none. */
export function notesOn(layout: Layout, listing: Listing, kit: Kit | undefined): string[] {
  return [...placingNotes(layout, listing, kit), ...leftOverNotes(layout, kit), ...neverRunNotes(layout)];
}
