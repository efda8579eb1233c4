import path from "node:path";
import { foldersOf, RUBRIC_FILE, type Course } from "../../course/course.js";
import { readPolicy, type Policy } from "../../gradebook/policy.js";
import { InputError } from "../../model/errors.js";
import type { Material } from "../../model/material.js";
import { unscoredResult } from "../../model/scoring.js";
import { gradescopeReport } from "../../reports/gradescope.js";
import { readProjectFolder } from "../../system/project-files.js";
import { bundleOf, jsonFile, listFiles, readBundle, renamed, shippedFolder, type Bundle } from "../bundle.js";
import { packEngine } from "../engine-package.js";
import { allowedPackages, npmProject } from "../npm-project.js";
import { zipOf } from "../zip.js";
import { POLICY_FILE } from "./autograde.js";

export interface AutograderOptions {
  /** The policy's file. */
  policy?: string;
  /** The time limit that the assignment has in Gradescope. */
  minutes: number;
}

const SECONDS_TO_SPARE = 20;

/** A course of this one assignment, without its samples. */
function courseFiles(course: Course, { assignment, customRules, lint }: Material): Bundle {
  const { reference, template, secrets } = foldersOf(course, assignment);
  const names = [reference, template, path.join(secrets, "hidden"), path.join(secrets, "mutants.json")]
    .map((place) => path.relative(course.root, place).replaceAll(path.sep, "/"))
    .flatMap((name) => listFiles(course.root, name));
  // A project's dot files are its configuration.
  const projectFiles = assignment.project
    ? renamed(readProjectFolder(template), (name) => `student-template/${assignment.id}/${name}`)
    : {};
  return {
    ...readBundle(course.root, names),
    ...projectFiles,
    ...bundleOf({ ...customRules, ...lint?.files }),
    [RUBRIC_FILE]: jsonFile({ schemaVersion: 1, assignments: [assignment] }),
  };
}

function scripts({ assignment }: Material, minutes: number): Bundle {
  const error = "The autograder stopped before it had a result. Its output says why.";
  const fallback = gradescopeReport(unscoredResult(assignment, "submission", "grader-error", { error }));
  const filled = Object.entries(shippedFolder("scaffold/gradescope")).map(
    ([name, content]): [string, string] => [
      name,
      content
        .toString()
        .replaceAll("\r\n", "\n")
        .replace("@SECONDS@", String(minutes * 60 - SECONDS_TO_SPARE))
        .replace("@FALLBACK@", () => fallback.trim()),
    ],
  );
  return bundleOf(Object.fromEntries(filled));
}

async function readOwnPolicy(file: string): Promise<Policy> {
  const policy = await readPolicy(file);
  if (!policy.freeLateDays) return policy;
  throw new InputError(
    `${file} has "freeLateDays", which an autograder cannot count, since it sees only one assignment. Give it a policy with no penalty, and apply this one to Gradescope's export with batch --earlier.`,
  );
}

/** What Gradescope builds its image from. It holds the reference and the hidden tests. */
export async function autograderZip(
  course: Course,
  material: Material,
  { policy, minutes }: AutograderOptions,
): Promise<Uint8Array> {
  return zipOf({
    ...courseFiles(course, material),
    ...scripts(material, minutes),
    ...(policy === undefined ? {} : { [POLICY_FILE]: jsonFile(await readOwnPolicy(policy)) }),
    ...npmProject({
      packageFile: {
        name: "autograder",
        dependencies: material.assignment.project ? material.lint?.packages : await allowedPackages(material),
      },
      engine: await packEngine("autograder", { lints: material.lint !== undefined }),
      engineFolder: "vendor",
      packagesFrom: material.packagesFrom,
    }),
  });
}
