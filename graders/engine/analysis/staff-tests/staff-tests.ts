// Finds staff tests that pass on the reference, but depend on parts of it that students cannot see.
import { sourceOf } from "../../model/files.js";
import type { Material } from "../../model/material.js";
import { ts } from "../compiler.js";
import { declarationsOf, nodesOf } from "../declarations.js";
import { declarationsOfTemplate } from "../parsed-template.js";
import { openProject, settingsOf } from "../project.js";
import { sourceFilesOf } from "../source-files.js";
import { locationOf, pathOf } from "../symbols.js";
import { privateUses } from "./private-uses.js";
import { stateComparisons } from "./state-comparisons.js";

/** The names of the suites and the test around a node. A helper outside them has none. */
function testNamesAround(node: ts.Node): string[] {
  const names: string[] = [];
  for (let above = node.parent; above; above = above.parent) {
    if (!ts.isCallExpression(above) || !/^(describe|suite|it|test)\b/.test(above.expression.getText()))
      continue;
    const [name] = above.arguments;
    if (name && (ts.isStringLiteralLike(name) || ts.isTemplateExpression(name)))
      names.unshift(name.getText().slice(1, -1));
  }
  return names;
}

function describeTest(node: ts.Node): string {
  const { file, line } = locationOf(node);
  const names = testNamesAround(node);
  return `${names.length > 0 ? `"${names.join(" > ")}"` : "A helper"} at ${file}:${line}`;
}

/** One message for each place where a pre-test or a hidden test depends on the reference's private design. */
export function staffTestProblems(material: Material): string[] {
  const tests = { ...material.preTests, ...material.hiddenTests };
  const project = openProject({ ...sourceOf(material.reference), ...tests }, settingsOf(material));
  const program = project.getProgram().compilerObject;
  const checker = program.getTypeChecker();
  const inTemplate = new Set(
    declarationsOfTemplate(material.template).map(({ file, symbol }) => `${file} ${symbol}`),
  );
  const leftOut = sourceFilesOf(project).flatMap(({ compilerNode: file }) =>
    declarationsOf(file).filter(({ symbol }) => !inTemplate.has(`${pathOf(file)} ${symbol}`)),
  );
  const nodes = Object.keys(tests)
    .sort()
    .flatMap((path) => program.getSourceFile(`/${path}`) ?? [])
    .flatMap(nodesOf);
  const problems = [
    ...privateUses(nodes, leftOut, checker).map(
      ({ node, symbol }) =>
        `${describeTest(node)} uses ${symbol}, which is private, protected or @internal in the reference, so the template lacks it. Make it public, add it to "template.keep", or test without it.`,
    ),
    ...stateComparisons(nodes, leftOut, checker).map(
      ({ node, matcher, className }) =>
        `${describeTest(node)} compares objects of ${className} with ${matcher}. Students choose the fields of that class, and ${matcher} cannot see #private ones, so a wrong value could pass. Compare what its methods return, or use toBe for the same object.`,
    ),
  ];
  return [...new Set(problems)];
}
