import { posix } from "node:path";
import { isJavaScript, isScript, isTypeScript } from "../../model/languages.js";
import type { PublicMaterial } from "../../model/material.js";
import { closestWord } from "../../model/wording.js";
import type { Listing } from "../files/listing.js";
import { Hold } from "../hold.js";
import { fold, isArchive, someOf } from "../names.js";
import { expectedSources } from "./sites.js";

const OTHER_LANGUAGES = {
  Java: /\.(java|class|jar)$/i,
  Python: /\.(py|ipynb)$/i,
  "C or C++": /\.(c|cc|cpp|h|hpp)$/i,
  "C#": /\.cs$/i,
  JavaScript: { test: (path: string) => isJavaScript(fold(path)) },
};

export function refuseOtherArchives({ files }: Listing): void {
  const archive = files.find(({ path }) => isArchive(path));
  if (archive)
    throw new Hold(
      `${archive.path} cannot be opened, since only zips can. Unpack it, or pack it again as a zip.`,
    );
}

/** Says why none of the expected files was found, with the likeliest cause that the other files suggest. */
export function noWork(listing: Listing, material: PublicMaterial): Hold {
  const paths = listing.files.map(({ path }) => path);
  const expected = expectedSources(material);
  const fix = `Hand in ${expected.length > 0 ? someOf(expected) : "TypeScript files in src/"}.`;
  if (paths.length === 0) return new Hold(`The submission holds no files. ${fix}`);
  const names = expected.map((path) => posix.basename(path));
  const isInJavaScript = expected.some(isJavaScript);
  const wanted = isInJavaScript ? "JavaScript" : "TypeScript";
  const code = paths.filter((path) => (isInJavaScript ? isScript : isTypeScript)(fold(path)));
  for (const path of code.filter(
    (other) => !material.assignment.given.some((given) => other.endsWith(given)),
  )) {
    const meant = closestWord(posix.basename(path), names);
    if (meant)
      return new Hold(`None of the expected files was found. If ${path} is meant to be ${meant}, rename it.`);
  }
  for (const [language, extension] of Object.entries(OTHER_LANGUAGES)) {
    const written = paths.filter((path) => extension.test(path));
    if (written.length > 0 && code.length === 0) {
      return new Hold(`The submission holds ${language} (${someOf(written)}) and no ${wanted}. ${fix}`);
    }
  }
  return new Hold(`None of the expected files was found, only ${someOf(paths)}. ${fix}`);
}
