import path from "node:path";
import { terminalLine } from "../model/safe-text.js";
import { count, fewOf } from "../model/wording.js";
import { importProject, type Imported } from "../release/import/import-project.js";
import { forOwnCode, type SandboxChoice } from "../runner/runner.js";
import { runVerify } from "./run-verify.js";

export interface ImportFlags {
  project: string;
  assignment: string;
  course?: string;
  points: number;
  hidden?: string[];
  sandbox: SandboxChoice;
}

const FRAMEWORKS = { vitest: "Vitest", jest: "Jest", mocha: "Mocha", "node:test": "node:test", tsc: "tsc" };

function decisions({ entry, project, trial, hidden, notes }: Imported, course: string): string[] {
  const { framework, usesStandIn, build } = project.command;
  const hiddenTests = trial.tests.filter(({ file }) => hidden.includes(file)).length;
  const by = usesStandIn
    ? "Shipshape's Vitest, since package.json lists no framework"
    : FRAMEWORKS[framework];
  const rows: [string, string | false][] = [
    ["Students write", fewOf(project.source)],
    ["They are given", project.given.length > 0 && fewOf(project.given)],
    [
      "Tests",
      `${count(trial.tests.length - hiddenTests, "pre-test")} and ${hiddenTests} hidden, run by ${by}`,
    ],
    ["Before them", build.length > 0 && build.join(" && ")],
    [
      "Runner",
      entry.project.runner === "fast"
        ? "the fast runner, which gives the same verdicts"
        : "the project runner",
    ],
  ];
  return [
    `Imported "${entry.id}" into ${course}.`,
    "",
    ...rows.flatMap(([label, text]) => (text ? `  ${label.padEnd(16)}${text}` : [])),
    ...entry.criteria.map(
      ({ title, points }, index) =>
        `  ${(index === 0 ? "Points" : "").padEnd(16)}${String(points).padEnd(6)} ${title}`,
    ),
    "",
    ...notes.map((note) => `Note: ${note}`),
    ...(notes.length > 0 ? [""] : []),
  ];
}

function nextSteps({ entry: { id }, isNewCourse }: Imported, course: string, isSound: boolean): string[] {
  const steps = [
    ...(isNewCourse ? ['Run "npm install", which gives the course its own copy of Shipshape.'] : []),
    ...(isSound ? [] : [`Fix what failed above, then run "npx shipshape verify -a ${id}".`]),
    `Read the stubs in student-template/${id}/, and write the task in its README.md.`,
    'Set the titles and points in rubric.json. List under "given" any file that students should get whole.',
    `Make the students' folder: npx shipshape release -a ${id} --out out/${id}-kit`,
    `Grade the class: npx shipshape batch <download> -a ${id} --out out/${id}`,
    `Read and mark the work in a browser: npx shipshape review out/${id}`,
  ];
  return ["", `Next, in ${course}:`, ...steps.map((step, index) => `  ${index + 1}. ${step}`)];
}

function print(lines: readonly string[]): void {
  console.log(lines.map(terminalLine).join("\n"));
}

/** Returns whether the new assignment passed `verify`. */
export async function runImport({
  project,
  assignment,
  course,
  points,
  hidden = [],
  sandbox,
}: ImportFlags): Promise<boolean> {
  const imported = await importProject(path.resolve(project), course, {
    id: assignment,
    points,
    hidden,
    sandbox: forOwnCode(sandbox),
  });
  const shown = course ?? imported.root;
  print(decisions(imported, shown));
  const isSound = await runVerify({ course: imported.root, assignment, sandbox });
  print(nextSteps(imported, shown, isSound));
  return isSound;
}
