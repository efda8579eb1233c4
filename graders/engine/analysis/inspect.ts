import { sourceOf, type Files } from "../model/files.js";
import type { Inspection, InspectionSetting, RuleVerdict } from "../model/inspection.js";
import { functionsIn } from "./functions.js";
import { uncheckedJavaScript } from "./javascript-files.js";
import { memberStates } from "./members.js";
import { declarationsOfTemplate } from "./parsed-template.js";
import { openProject, settingsOf } from "./project.js";
import { checkRule } from "./rules/check-rule.js";
import { sourceFilesOf } from "./source-files.js";
import { compilerErrors, suppressions, syntaxErrors } from "./type-errors.js";
import { variantsOf } from "./variants.js";

/** Uses the one warm project, so a call must end before the next starts. */
export async function inspect(setting: InspectionSetting, files: Files): Promise<Inspection> {
  const { assignment, template, customRules } = setting;
  const source = sourceOf(files);
  const project = openProject(source, settingsOf(setting));
  const unparsed = syntaxErrors(project);
  // Like tsc, say nothing about types while code does not parse: it would mostly be noise.
  const typeErrors = [
    ...(unparsed.length > 0 ? unparsed : compilerErrors(project)),
    ...suppressions(project),
    ...uncheckedJavaScript(project, source, template),
  ];

  const structure: Inspection["structure"] = {};
  for (const [id, rules] of Object.entries(setting.rules)) {
    const verdicts: RuleVerdict[] = [];
    for (const use of rules) verdicts.push(await checkRule(use, { project, template, customRules }));
    structure[id] = verdicts;
  }

  const declarations = declarationsOfTemplate(template).filter(
    ({ file }) => !assignment.given.includes(file),
  );
  const brokenFiles = unparsed.map(({ location }) => location.file);
  const members = memberStates(project, declarations, brokenFiles);
  const functions = sourceFilesOf(project).flatMap(({ compilerNode }) => functionsIn(compilerNode));
  return {
    syntaxErrors: unparsed,
    typeErrors,
    members,
    functions,
    structure,
    variants: variantsOf(project, setting),
  };
}
