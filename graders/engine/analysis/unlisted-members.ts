import { ownTestsOf, sourceOf, type Files } from "../model/files.js";
import type { InspectionSetting, UnlistedMember } from "../model/inspection.js";
import { SyntaxKind, ts } from "./compiler.js";
import { openProject, settingsOf } from "./project.js";
import { locationOf, pathOf } from "./symbols.js";

/**
 * The first use of each member that the student's tests ask of the template's classes, but that the template lacks.
 * Such a test passes on the student's code, and fails on the reference.
 */
export function unlistedMembers(setting: InspectionSetting, files: Files): UnlistedMember[] {
  const stubs = sourceOf(setting.template);
  const project = openProject({ ...files, ...stubs }, settingsOf(setting));
  const checker = project.getTypeChecker().compilerObject;
  const isTemplateClass = (declaration: ts.Declaration): boolean =>
    ts.isClassLike(declaration) && Object.hasOwn(stubs, pathOf(declaration.getSourceFile()));

  const found = new Map<string, UnlistedMember>();
  const ownTests = ownTestsOf(files);
  const tests = project.getSourceFiles().filter((file) => Object.hasOwn(ownTests, pathOf(file.compilerNode)));
  for (const file of tests) {
    for (const { compilerNode: access } of file.getDescendantsOfKind(SyntaxKind.PropertyAccessExpression)) {
      const type = checker.getTypeAtLocation(access.expression).getNonNullableType();
      const owner = type.getSymbol();
      if (!owner?.declarations?.some(isTemplateClass) || checker.getPropertyOfType(type, access.name.text))
        continue;
      const symbol = `${owner.name}.${access.name.text}`;
      if (!found.has(symbol)) found.set(symbol, { symbol, location: locationOf(access.name) });
    }
  }
  return [...found.values()];
}
