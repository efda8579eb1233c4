// Runs ESLint on the source, beside the analysis.
import type { Analyst } from "../../analysis/analyst.js";
import type { LintWork } from "../../analysis/lint/lint.js";
import { required } from "../../criteria/kinds.js";
import { InputError } from "../../model/errors.js";
import { sourceOf, type Files } from "../../model/files.js";
import { isScript } from "../../model/languages.js";
import { configPathOf, LINT_PACKAGES, type LintReports, type LintSetting } from "../../model/lint.js";
import type { PublicMaterial } from "../../model/material.js";
import { installedVersion } from "../../system/installed-packages.js";
import { ChildDied } from "../../system/child.js";
import { PACKAGE_ROOT } from "../../system/package-root.js";
import type { StageRunner } from "../stage-runner.js";
import type { Stage } from "../stage.js";
import { inspectionSetting } from "./2-analyse.js";

const BROWSER_PACKAGE = /jsdom|happy-dom|"react-dom"/;

let ownVersions: (string | undefined)[] | undefined;

function lintSetting({ assignment, template, projectFiles, lint }: PublicMaterial): LintSetting | undefined {
  if (!lint) return undefined;
  const { id, given, allow } = assignment;
  const criteria = [...required(assignment, "lint")].map(
    ([criterion, { rules, config }]) =>
      [criterion, { rules, config: config && configPathOf(id, config) }] as const,
  );
  const packageFile = Buffer.from(projectFiles?.["package.json"] ?? "", "base64").toString();
  return {
    ...lint,
    criteria: Object.fromEntries(criteria),
    templatePaths: Object.keys(sourceOf(template))
      .filter((file) => isScript(file) && !given.includes(file))
      .sort(),
    globals: { browser: BROWSER_PACKAGE.test(packageFile), others: allow.globals },
  };
}

/** All besides the compiler's settings and the source that decides what ESLint finds. */
function keyOf(lint: LintSetting): unknown {
  return [lint, (ownVersions ??= LINT_PACKAGES.map((name) => installedVersion(name, PACKAGE_ROOT)))];
}

export function lintKey(material: PublicMaterial): unknown {
  const lint = lintSetting(material);
  return lint && keyOf(lint);
}

/** Gives no report if ESLint could not get through the code. */
const lintStage: Stage<LintWork, LintReports> = {
  name: "lint",
  key: ({ setting: { assignment, typeSettings }, lint, source }) => [
    assignment,
    typeSettings,
    keyOf(lint),
    source,
  ],
  async run(work, services) {
    try {
      return await services.analyst.lint(work);
    } catch (error) {
      if (!(error instanceof ChildDied) || error.wasClosed) throw error;
      if (error.mayBeStarved) services.markUsedClock();
      return {};
    }
  },
};

export function runLint(material: PublicMaterial, source: Files, stages: StageRunner): Promise<LintReports> {
  const lint = lintSetting(material);
  return lint
    ? stages.run(lintStage, { setting: inspectionSetting(material), lint, source })
    : Promise.resolve({});
}

/** Throws an `InputError` unless the rules load and run on the reference, before any student is graded with them. */
export async function tryLint(
  material: PublicMaterial,
  source: Files,
  analyst: Pick<Analyst, "lint">,
): Promise<void> {
  const lint = lintSetting(material);
  const reports = lint ? await analyst.lint({ setting: inspectionSetting(material), lint, source }) : {};
  for (const [id, report] of Object.entries(reports)) {
    if ("crash" in report)
      throw new InputError(
        `A rule of the lint criterion "${id}" throws on the reference. Fix it or turn it off. ${report.crash}`,
      );
  }
}
