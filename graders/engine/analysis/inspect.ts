import { filesUnder, SOURCE_FOLDER, type Files } from "../model/files.js";
import type { Inspection } from "../model/inspection.js";
import type { Item } from "../model/item.js";
import type { PublicMaterial } from "../model/material.js";
import { criteriaOfKind } from "../model/rubric.js";
import { uncheckedJavaScript } from "./javascript-files.js";
import { memberStates } from "./members.js";
import { openProject, settingsOf } from "./project.js";
import { checkRule } from "./rules/check-rule.js";
import { templateDeclarationsOf } from "./template-declarations.js";
import { compilerErrors, suppressions, syntaxErrors } from "./type-errors.js";
import { variantOf } from "./variants.js";

/** Uses the one warm project, so a call must end before the next starts. */
export async function inspect(material: PublicMaterial, files: Files): Promise<Inspection> {
  const { assignment, template, customRules } = material;
  const source = filesUnder(files, SOURCE_FOLDER);
  const project = openProject(source, settingsOf(material));
  const unparsed = syntaxErrors(project);
  // Like tsc, say nothing about types while code does not parse: it would mostly be noise.
  const typeErrors = [
    ...(unparsed.length > 0 ? unparsed : compilerErrors(project)),
    ...suppressions(project),
    ...uncheckedJavaScript(project, source, template),
  ];

  const structure: Inspection["structure"] = {};
  for (const { id, rules } of criteriaOfKind(assignment, "structure")) {
    const items: Item[] = [];
    for (const use of rules) items.push(await checkRule(use, { project, template, customRules }));
    structure[id] = items;
  }

  const declarations = templateDeclarationsOf(template).filter(
    ({ file }) => !assignment.given.includes(file),
  );
  const variants: Inspection["variants"] = {};
  for (const { id, initialValues } of criteriaOfKind(assignment, "tests")) {
    if (initialValues) variants[id] = variantOf(project, declarations, initialValues);
  }
  const members = memberStates(
    project,
    declarations,
    unparsed.map(({ location }) => location.file),
  );
  return { syntaxErrors: unparsed, typeErrors, members, structure, variants };
}
