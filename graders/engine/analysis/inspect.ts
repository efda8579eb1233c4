import { filesUnder, SOURCE_FOLDER, type Files } from "../model/files.js";
import type { Inspection } from "../model/inspection.js";
import type { Item } from "../model/item.js";
import type { PublicMaterial } from "../model/material.js";
import { criteriaOfKind } from "../model/rubric.js";
import { uncheckedJavaScript } from "./javascript-files.js";
import { memberStates } from "./members.js";
import { declarationsOfTemplate } from "./parsed-template.js";
import { openProject, settingsOf } from "./project.js";
import { checkRule } from "./rules/check-rule.js";
import { compilerErrors, suppressions, syntaxErrors } from "./type-errors.js";
import { variantsOf } from "./variants.js";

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

  const declarations = declarationsOfTemplate(template).filter(
    ({ file }) => !assignment.given.includes(file),
  );
  const brokenFiles = unparsed.map(({ location }) => location.file);
  const members = memberStates(project, declarations, brokenFiles);
  return { syntaxErrors: unparsed, typeErrors, members, structure, variants: variantsOf(project, material) };
}
