import path from "node:path";
import picomatch from "picomatch";
import { InputError } from "../../model/errors.js";
import { isScript } from "../../model/languages.js";
import { fewOf } from "../../model/wording.js";
import { decodeText } from "../../system/decode-text.js";
import { reachedFrom } from "./project-text.js";
import type { InstructorProject } from "./read-project.js";

type Parts = Pick<InstructorProject, "files" | "texts" | "tests" | "others">;

/** The tests that the globs name, with their snapshots, and the helpers and data that no pre-test needs. */
export function hiddenFilesOf({ files, texts, tests, others }: Parts, globs: readonly string[]): string[] {
  const matchers = globs.map((glob) => {
    const plain = path.posix.normalize(glob.replaceAll("\\", "/")).replace(/\/$/, "");
    const matches = picomatch([plain, `${plain}/**`], { basename: false });
    if (tests.some((file) => matches(file)) || others.some((file) => matches(file))) return matches;
    throw new InputError(
      `--hidden ${glob} matches no test. Write it from the project's folder. The tests are ${fewOf(tests, 5)}.`,
    );
  });
  const isNamed = (file: string): boolean => matchers.some((matches) => matches(file));
  const hidden = tests.filter(isNamed);
  const preTests = tests.filter((file) => !isNamed(file));
  const [secret, open] = [hidden, preTests].map((each) => reachedFrom(each, texts, files)) as [
    Set<string>,
    Set<string>,
  ];
  const snapshots = hidden.map((file) =>
    path.posix.join(file, "../__snapshots__", `${path.posix.basename(file)}.snap`),
  );
  const isMentionedOpenly = (file: string): boolean =>
    [...open].some((each) => texts[each]?.includes(path.posix.basename(file)));
  const companions = others.filter(
    (file) =>
      snapshots.includes(file) ||
      ((isNamed(file) || secret.has(file)) && !open.has(file) && !isMentionedOpenly(file)),
  );
  // Hidden files are kept as text, so data that decoding would change cannot be among them.
  const changed = companions.find(
    (file) =>
      !isScript(file) &&
      !/\.(json|snap)$/.test(file) &&
      !files[file]?.equals(Buffer.from(decodeText(files[file]).text)),
  );
  if (changed === undefined) return [...hidden, ...companions];
  throw new InputError(
    `${changed} cannot be hidden, since it is not UTF-8 text with LF line ends. Leave it out of --hidden, or convert it.`,
  );
}
