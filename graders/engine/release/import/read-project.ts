// Reads an instructor's project, and refuses one that cannot become an assignment. It runs and changes nothing.
import { statSync } from "node:fs";
import { isBuiltin } from "node:module";
import { PACKAGE_FILE, readPackageFile, type PackageFile } from "../../course/packages.js";
import { InputError } from "../../model/errors.js";
import { filterFiles, type Files } from "../../model/files.js";
import { classify } from "../../model/languages.js";
import { dependenciesOf } from "../../model/package-file.js";
import { fewOf } from "../../model/wording.js";
import { decodeText } from "../../system/decode-text.js";
import { readProjectFolder } from "../../system/project-files.js";
import { jsonFile, type Bundle } from "../bundle.js";
import { readExercise, type Exercise } from "./exercise.js";
import { commandsOf } from "./npm-scripts.js";
import { packagesImportedBy } from "./project-text.js";
import { buildOutputTest, sortFiles, type SortedFiles } from "./sort-files.js";
import { testCommandOf, type TestCommand } from "./test-command.js";

export interface InstructorProject extends SortedFiles {
  files: Bundle;
  /** Its code and its settings, decoded. */
  texts: Files;
  command: TestCommand;
  /** The packages and Node modules that the solution may use. */
  imports: string[];
  exercise: Exercise;
  notes: string[];
}

/** Other package managers' files mean nothing to npm, with which the assignment is installed. */
const NOT_FOR_NPM = /^(yarn\.lock|pnpm-lock\.yaml|bun\.lockb?|\.yarnrc.*|\.pnp\..*|\.git)$/;
const CREDENTIALS = /_auth|_password/;

function refuseLocalPackages(packageFile: PackageFile): void {
  if (packageFile.workspaces !== undefined)
    throw new InputError(
      "The project has npm workspaces. Import one of them, with a package.json that lists all that it needs.",
    );
  const local = Object.entries(dependenciesOf(packageFile)).find(([, from]) =>
    /^(file:|link:|workspace:|catalog:|\.{0,2}\/)/.test(from),
  );
  if (local) {
    throw new InputError(
      `The project gets ${local[0]} from "${local[1]}", which students cannot install. Use a published version, or move its files into the project.`,
    );
  }
}

/** Students install with npm, and `test` already holds the scripts around the test script. */
function forNpm(packageFile: PackageFile, test: string): object {
  const scripts = { ...packageFile.scripts, pretest: undefined, test, posttest: undefined };
  return { ...packageFile, scripts, packageManager: undefined };
}

/** Tests may use a program that the instructor builds by hand, which a student's submission does not hold. */
function withBuild(
  command: TestCommand,
  { scripts = {} }: PackageFile,
  tests: Files,
  isOutput: (file: string) => boolean,
): TestCommand {
  const words = [
    ...command.patterns,
    ...Object.values(tests).flatMap((text) => text.match(/(?<=["'`./])\w+(?=["'`/])/g) ?? []),
  ];
  const needsBuild =
    command.build.length === 0 &&
    words.some((word) => word !== "coverage" && isOutput(`${word.replace(/^\.\//, "")}/`));
  const isDone = Object.values(tests).some((text) => /\btsc\b|run.{1,4}build/.test(text));
  return needsBuild && !isDone
    ? { ...command, build: commandsOf(scripts, "build").map(({ text }) => text) }
    : command;
}

export async function readProject(folder: string): Promise<InstructorProject> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`There is no folder ${folder}. Name the folder in which you run "npm test".`);
  const packageFile = await readPackageFile(folder);
  refuseLocalPackages(packageFile);
  const found = readProjectFolder(folder, (name) => !NOT_FOR_NPM.test(name) && name !== "coverage");
  const exercise = await readExercise(folder);
  if (exercise.task !== undefined) found["README.md"] ??= Buffer.from(exercise.task);
  const isText = (name: string): boolean => classify(name) !== undefined || name.startsWith(".");
  const decoded = Object.fromEntries(
    Object.entries(found).flatMap(([name, bytes]) => (isText(name) ? [[name, decodeText(bytes).text]] : [])),
  );
  const isOutput = buildOutputTest(decoded);
  const isKept = (name: string): boolean =>
    !isOutput(name) && !(name === ".npmrc" && CREDENTIALS.test(decoded[name] ?? ""));
  const texts = filterFiles(decoded, isKept);
  const names = Object.keys(found).filter(isKept);

  const importedBy = (files: readonly string[]): string[] =>
    files.flatMap((file) => packagesImportedBy(file, texts));
  const command = testCommandOf(packageFile, importedBy(names).includes("node:test"), texts);
  const sorted = sortFiles(
    names,
    texts,
    command,
    Object.values(packageFile.scripts ?? {}),
    exercise.solution,
  );
  if (command.plainScript !== undefined)
    found[PACKAGE_FILE] = jsonFile(forNpm(packageFile, command.plainScript));
  if (sorted.tests.length === 0 && sorted.unusedTests.length > 0) {
    throw new InputError(
      `The only tests are ${fewOf(sorted.unusedTests)}, for a framework that Shipshape cannot drive. Move them to Vitest, Jest, Mocha, node:test or tsc.`,
    );
  }
  if (sorted.tests.length === 0) {
    throw new InputError(
      `There are no tests in ${folder}. Shipshape looks for files such as add.test.js, and for those in test/, tests/ or __tests__/.`,
    );
  }
  if (sorted.source.length === 0)
    throw new InputError(
      `There is no solution in ${folder}: every file of code is a test, a helper or configuration. Add the solution.`,
    );

  const builtIn = importedBy([...sorted.source, ...sorted.given])
    .filter(isBuiltin)
    .map((name) => name.replace(/^(node:)?/, "node:"));
  const secrets = names.filter((name) => /(^|\/)\.env/.test(name));
  return {
    ...sorted,
    files: Object.fromEntries(Object.entries(found).filter(([name]) => isKept(name))),
    texts,
    exercise,
    command: withBuild(
      command,
      packageFile,
      filterFiles(
        texts,
        (file) =>
          !sorted.source.includes(file) &&
          classify(file)?.language.syntax !== "json" &&
          classify(file)?.role !== "config" &&
          !file.startsWith("."),
      ),
      isOutput,
    ),
    imports: [...new Set([...Object.keys(packageFile.dependencies ?? {}), ...builtIn])].sort(),
    notes: [
      ...command.notes,
      ...(secrets.length > 0
        ? [`Students get ${fewOf(secrets)} too. Take any password out of the template's copy.`]
        : []),
    ],
  };
}
