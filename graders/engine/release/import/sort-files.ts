// Decides what each file of a project is: the solution, a test, something that tests need, or nothing to keep.
import path from "node:path";
import picomatch from "picomatch";
import { declaresTests } from "../../course/test-checks.js";
import { InputError } from "../../model/errors.js";
import { isTestFile, isTestPath, type Files } from "../../model/files.js";
import {
  classify,
  isDeclarationFile,
  isJavaScript,
  isScript,
  isTypeScript,
  spellingsOf,
} from "../../model/languages.js";
import { filesImportedBy, filesNamedIn, packagesImportedBy, reachedFrom } from "./project-text.js";
import type { TestCommand } from "./test-command.js";

export interface SortedFiles {
  /** What students write. */
  source: string[];
  /** What students get whole, though the source imports it or it starts the source. */
  given: string[];
  tests: string[];
  /** Tests that the project's script does not run. */
  unusedTests: string[];
  /** Everything else that goes to students: helpers, configuration and data. */
  others: string[];
}

const TEST_NAME = /(^|[/._-])(tests?|specs?|tst)(-d)?[/._-]|(^|\/)__tests__\//i;
const TYPE_TEST = /\.(test|spec)-d\.|\.tst\.|(^|\/)test-d\//;
const SUPPORT_FOLDER = /(^|\/)(tests?|specs?|__\w+__|test-?(utils|helpers|support))\//i;
const CONFIGURATION = /(^|\/)(\.[^/]+|[^/]*\.(config|conf|workspace|setup)(\.[^/]+)?\.\w+|gulpfile\.\w+)$/;
const TEST_PACKAGE =
  /^(vitest|@jest\/globals|@testing-library\/|chai|sinon|supertest|node:test|@playwright\/test|cypress)/;
const OTHER_FRAMEWORKS = /^(@playwright\/test|cypress|tstyche)/;
const NAMES_A_HELPER =
  /\b(setupFiles\w*|global(Setup|Teardown)|require|file|import|(testE|e)nvironment|transform|moduleNameMapper|snapshotSerializers|resolver)["']?\s*:\s*(\[[^\]]*\]|\{[^}]*\}|.*)/g;
const STARTS_PROGRAMS = /^((node:)?(child_process|worker_threads)|execa|cross-spawn|zx)$/;
const IMPORTED_DATA = /\.(json|css|scss|sass|less)$/;
const MOST_ENTRY_LINES = 30;

/** Whether the path is, or lies in, what a build or a coverage run wrote. Such files would give the solution away. */
export function buildOutputTest(texts: Files): (file: string) => boolean {
  const settings = Object.keys(texts).filter((file) => /^tsconfig.*\.json$/.test(file));
  const named = settings.flatMap((file) => /"outDir"\s*:\s*"([^"]+)"/.exec(texts[file] ?? "")?.[1] ?? []);
  const ignored = (texts[".gitignore"] ?? "").match(/(?<=^\/?)(build|out|lib)(?=\/?\*?\s*$)/gm) ?? [];
  const folders = ["dist", "coverage", ...named, ...ignored].map((folder) => path.posix.join(folder, "/"));
  const isCompiled = (file: string): boolean =>
    (isJavaScript(file) || isDeclarationFile(file)) &&
    spellingsOf(file).some((twin) => isTypeScript(twin) && twin !== file && twin in texts);
  return (file) =>
    folders.some((folder) => file.startsWith(folder)) || /\.(js|ts)\.map$/.test(file) || isCompiled(file);
}

function isTest(file: string, texts: Files, { framework }: TestCommand): boolean {
  const text = texts[file] ?? "";
  if (!TEST_NAME.test(file) || CONFIGURATION.test(file) || /(^|\/)(__mocks__|__snapshots__)\//.test(file))
    return false;
  if (isTestFile(file) || TYPE_TEST.test(file) || declaresTests(text)) return true;
  if (framework !== "tsc" || !isTypeScript(file)) return false;
  // A file of types declares no test, so only its helpers can be told apart: something imports them.
  return !Object.keys(texts).some((other) => filesImportedBy(other, texts, texts).includes(file));
}

/** Patterns that match no test, as those of built files do, say nothing about which tests run. */
function chosenBy({ patterns, framework }: TestCommand, tests: readonly string[]): string[] {
  const matchers = patterns.map((pattern) => {
    const plain = path.posix.normalize(pattern).replace(/\/$/, "");
    // Jest and Vitest take a pattern as any part of a path, and a shell turns "./*" into every folder's name.
    const isMatch = picomatch([plain, `${plain}/**`]);
    return (file: string): boolean =>
      isMatch(file) || (/jest|vitest/.test(framework) && file.includes(path.posix.normalize(pattern)));
  });
  const chosen = tests.filter((file) => matchers.some((matches) => matches(file)));
  return chosen.length > 0 ? chosen : [...tests];
}

/** A short file that declares nothing, such as one that renders the app or starts the server. */
function isEntryPoint(text: string): boolean {
  return (
    !/\b(export|exports|function|class|for|while|switch)\b/.test(text) &&
    text.trim().split("\n").length <= MOST_ENTRY_LINES
  );
}

function helpersNamedBy(
  texts: Files,
  all: object,
  command: TestCommand,
  scripts: readonly string[],
): string[] {
  const settings = Object.keys(texts).filter((file) => CONFIGURATION.test(file) || file === "package.json");
  const named = settings.flatMap((file) => texts[file]?.match(NAMES_A_HELPER) ?? []);
  const words = [...named, ...command.args, ...command.nodeArgs, ...Object.values(command.env)];
  const tools = filesNamedIn(scripts.join(" "), all).filter((file) =>
    /^(scripts|tools)\/|(^|\b)(build|test)/.test(file),
  );
  return [...filesNamedIn(words.join(" "), all), ...tools];
}

/**
 * `names` are all the project's files, `texts` those that are code or settings, and `scripts` its npm scripts.
 * `toWrite` are the files that students write, if the project says so.
 */
export function sortFiles(
  names: readonly string[],
  texts: Files,
  command: TestCommand,
  scripts: readonly string[],
  toWrite: readonly string[] = [],
): SortedFiles {
  const all = Object.fromEntries(names.map((name) => [name, true]));
  const code = names.filter((file) => isScript(file) && !isDeclarationFile(file));
  const imports = (file: string, pattern: RegExp): boolean =>
    packagesImportedBy(file, texts).some((name) => pattern.test(name));

  const everyTest = code.filter((file) => isTest(file, texts, command));
  const tests = chosenBy(
    command,
    everyTest.filter((file) => !imports(file, OTHER_FRAMEWORKS)),
  );
  const reached = reachedFrom(tests, texts, all);
  const named = helpersNamedBy(texts, all, command, scripts).filter((file) => !reached.has(file));
  const isSupport = (file: string): boolean =>
    isTestPath(file) ||
    SUPPORT_FOLDER.test(file) ||
    CONFIGURATION.test(file) ||
    classify(file)?.role === "config" ||
    named.includes(file) ||
    (TEST_NAME.test(file) && !reached.has(file) && imports(file, STARTS_PROGRAMS)) ||
    imports(file, TEST_PACKAGE);
  const solution = code.filter((file) => !everyTest.includes(file) && !isSupport(file));

  const mixed = code.find(
    (file) =>
      !everyTest.includes(file) && texts[file]?.includes("import.meta.vitest") && !CONFIGURATION.test(file),
  );
  if (mixed !== undefined)
    throw new InputError(
      `${mixed} holds tests inside the solution, which students will replace. Move them to a file of their own.`,
    );

  const startsPrograms = [...reached].some((file) => imports(file, STARTS_PROGRAMS));
  const importsSolution = solution.some((file) => reached.has(file));
  const isGivenCode = (file: string): boolean =>
    importsSolution &&
    !startsPrograms &&
    !reached.has(file) &&
    isEntryPoint(texts[file] ?? "") &&
    filesImportedBy(file, texts, all).length > 0;
  const data = solution
    .flatMap((file) => filesImportedBy(file, texts, all))
    .filter((file) => IMPORTED_DATA.test(file) && !isSupport(file));
  const isStated = solution.some((file) => toWrite.includes(file));
  const givenCode = solution.filter((file) => (isStated ? !toWrite.includes(file) : isGivenCode(file)));
  const given = [...new Set([...givenCode, ...data])].sort();
  return {
    source: solution.filter((file) => !given.includes(file)),
    given,
    tests,
    unusedTests: everyTest.filter((file) => !tests.includes(file)),
    others: names.filter((file) => ![solution, given, everyTest].some((each) => each.includes(file))),
  };
}
