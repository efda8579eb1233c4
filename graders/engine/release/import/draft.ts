// Builds an assignment from a project, in a course folder that holds nothing else.
import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { foldersOf, type Course } from "../../course/course.js";
import { loadMaterial } from "../../course/material.js";
import { ensurePackages, LOCK_FILE, markInstalled, packagesFolderOf } from "../../course/packages.js";
import type { Material } from "../../model/material.js";
import { baseAssignmentSchema, type Assignment, type Project } from "../../model/rubric.js";
import { count, fewOf } from "../../model/wording.js";
import type { SandboxChoice } from "../../runner/runner.js";
import { decodeText } from "../../system/decode-text.js";
import { findLeaks } from "../leaks/find-leaks.js";
import { secretsOf } from "../leaks/secrets.js";
import { save } from "../save.js";
import { writeTemplates } from "../template.js";
import { draftCriteria, type DraftCriterion } from "./criteria.js";
import { draftHandout } from "./handout.js";
import { hiddenFilesOf } from "./hidden-files.js";
import { excludedTests } from "./listed-tests.js";
import { filesImportedBy } from "./project-text.js";
import type { InstructorProject } from "./read-project.js";
import { maySuitFastRunner, refuseFailures, tryTests, type Trial } from "./trial.js";

export interface ImportOptions {
  id: string;
  points: number;
  /** Globs for the tests that students do not get. */
  hidden: readonly string[];
  sandbox: SandboxChoice;
}

export interface Draft {
  /** The assignment as rubric.json is to hold it, without the keys that have their default. */
  entry: { id: string; project: Partial<Project>; criteria: DraftCriterion[] };
  trial: Trial;
  hidden: string[];
  notes: string[];
}

const HANDOUT = "README.md";
/** The project's tests had no limits but time, so any work that passes them in a few seconds must fit. */
const LIMITS = { fast: { steps: 200_000_000, memoryMegabytes: 1024 }, project: { memoryMegabytes: 1024 } };
const NOTES_AND_BACKUPS = /\.(md|markdown|bak|orig|old|patch|diff)$|(^|\/)(solutions?|answers?)[^/]*(\/|$)/i;

/** One glob for all the files that are named alike, so that a test file which is added later is found too. */
function globsFor(tests: readonly string[], others: readonly string[]): string[] {
  const globs = tests.map((file) => {
    const ending = /\.(test|spec)(-d)?\.\w+$/.exec(file)?.[0];
    const isUnique = ending !== undefined && !others.some((other) => other.endsWith(ending));
    return isUnique ? `**/*${ending}` : file.replace(/[()[\]{}*?!+@|]/g, "\\$&");
  });
  return [...new Set(globs)];
}

function withoutEmpty<Keys extends object>(keys: Keys): Keys {
  const isEmpty = (value: unknown): boolean =>
    typeof value === "object" && Object.keys(value ?? {}).length === 0;
  return Object.fromEntries(Object.entries(keys).filter(([, value]) => !isEmpty(value))) as Keys;
}

async function copyInto(
  folder: string,
  { files }: InstructorProject,
  names: readonly string[],
): Promise<void> {
  for (const name of names) await save(path.join(folder, name), files[name] ?? "");
}

/** The template gets the lock file of what was installed, so that every later install has the same versions. */
async function install(template: string, packages: string): Promise<void> {
  await ensurePackages(template, packages);
  const lock = path.join(packages, LOCK_FILE);
  if (existsSync(lock)) await save(path.join(template, LOCK_FILE), await readFile(lock));
  await markInstalled(template, packages);
}

/** Notes and backups that repeat the solution or a hidden test. */
function leakingFiles({ files, others }: InstructorProject, material: Material): string[] {
  const texts = others
    .filter(
      (file) =>
        NOTES_AND_BACKUPS.test(file) && !(file in material.hiddenTests) && !(file in material.preTests),
    )
    .map((file) => ({ file, text: decodeText(files[file] ?? Buffer.of()).text, kind: "other" as const }));
  return [...new Set(findLeaks(texts, secretsOf(material), material.template).map(({ file }) => file))];
}

async function chooseRunner(
  project: InstructorProject,
  material: Material,
  trial: Trial,
  sandbox: SandboxChoice,
): Promise<Project["runner"]> {
  const isAlike =
    maySuitFastRunner(project, material) &&
    isDeepStrictEqual(await tryTests(material, "fast", sandbox), trial);
  return isAlike ? "fast" : "project";
}

/** Errors can be carried forward only from one of the students' files to another. */
function subjectFinder({ source, texts, files }: InstructorProject): (testFile: string) => string[] {
  const sourceImportedBy = (file: string): string[] =>
    filesImportedBy(file, texts, files).filter((each) => source.includes(each));
  return source.some((file) => sourceImportedBy(file).length > 0) ? sourceImportedBy : () => [];
}

export async function draftAssignment(
  root: string,
  project: InstructorProject,
  { id, points, sandbox, ...options }: ImportOptions,
): Promise<Draft> {
  const { source, given, others, command } = project;
  const hidden = hiddenFilesOf(project, options.hidden);
  const { framework, build, args, nodeArgs, env } = command;
  const settings = { framework, tests: globsFor(project.tests, others), build, args, nodeArgs, env };
  const common = { id, title: id, points, given, allow: withoutEmpty({ imports: project.imports }) };
  const assignment: Assignment = {
    ...baseAssignmentSchema.parse({
      ...common,
      limits: LIMITS.fast,
      project: { runner: "project", ...settings },
    }),
    criteria: [],
  };
  const course: Course = { root, rubric: { assignments: [assignment] } };
  const { reference, template, secrets } = foldersOf(course, assignment);
  const packages = packagesFolderOf(root, id);

  await copyInto(reference, project, [...source, ...given]);
  await copyInto(
    template,
    project,
    others.filter((file) => !hidden.includes(file)),
  );
  await install(template, packages);
  const excluded = await excludedTests(project, packages);
  const kept = (names: readonly string[]): string[] => names.filter((file) => !excluded.includes(file));
  await copyInto(
    template,
    project,
    kept(project.tests).filter((file) => !hidden.includes(file)),
  );
  await copyInto(path.join(secrets, "hidden"), project, kept(hidden));
  await writeTemplates(course, [assignment]);

  const material = await loadMaterial(course, assignment);
  const trial = await tryTests(material, "project", sandbox);
  refuseFailures(trial, project.exercise);
  const runner = await chooseRunner(project, material, trial, sandbox);

  const leaking = leakingFiles(project, material);
  for (const file of leaking) await rm(path.join(template, file));
  const own = leaking.includes(HANDOUT) ? undefined : project.files[HANDOUT];
  const hiddenTests = kept(hidden).filter((file) => project.tests.includes(file));
  await save(
    path.join(template, HANDOUT),
    draftHandout(id, source, hiddenTests.length, own && decodeText(own).text),
  );

  const unused = [...project.unusedTests, ...excluded];
  const free = trial.tests
    .filter(({ passesOnStubs }) => passesOnStubs)
    .map((test) => `"${test.path.join(" > ")}"`);
  const noteOn = (names: readonly string[], words: string): string[] =>
    names.length > 0 ? [`${words}: ${fewOf(names, 8)}.`] : [];
  return {
    entry: withoutEmpty({
      ...common,
      hiddenFiles: kept(hidden),
      limits: LIMITS[runner],
      project: withoutEmpty({ runner, ...settings }),
      criteria: draftCriteria(trial.tests, points, subjectFinder(project)),
    }),
    trial,
    hidden: hiddenTests,
    notes: [
      ...project.notes,
      ...noteOn(
        trial.skipped.map((name) => `"${name}"`),
        `Left out ${count(trial.skipped.length, "skipped test")}`,
      ),
      ...(trial.skipped.length > trial.tests.length
        ? [
            "Most tests are skipped. To grade them, take the x off each xtest or xit, or the .skip, and import the project again.",
          ]
        : []),
      ...noteOn(unused, "Left out these tests, which the test script does not run or Shipshape cannot drive"),
      ...noteOn(leaking, "Left out these files, which repeat the solution or a hidden test"),
      ...noteOn(free, "These pass on the stubs, so they earn points only once another test passes"),
    ],
  };
}
