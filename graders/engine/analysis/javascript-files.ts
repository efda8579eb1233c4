import type { Project } from "ts-morph";
import type { Files } from "../model/files.js";
import type { Problem } from "../model/item.js";
import { classify, isJavaScript } from "../model/languages.js";
import { resolveImport } from "../system/resolve-import.js";
import { sourceFilesOf } from "./source-files.js";
import { pathOf } from "./symbols.js";

/** JavaScript that would run unchecked: a TypeScript file imports it, or it replaces a file of the template. */
export function uncheckedJavaScript(project: Project, source: Files, template: Files): Problem[] {
  const scripts = Object.keys(source).filter(isJavaScript);
  if (scripts.length === 0 || project.getCompilerOptions().allowJs) return [];
  const imported = sourceFilesOf(project).flatMap((file) =>
    file
      .getImportStringLiterals()
      .map((literal) => resolveImport(source, pathOf(file.compilerNode), literal.getLiteralText())),
  );
  // A test may import a file of the template with its ending or without.
  const tested = Object.keys(template)
    .flatMap((file) => [file, classify(file)?.stem ?? file])
    .map((file) => resolveImport(source, "", `./${file}`));
  const used = new Set([...imported, ...tested]);
  return scripts
    .filter((file) => used.has(file))
    .map((file) => ({
      message: `${file} is JavaScript, so its types cannot be checked. Write it in TypeScript, in a file that ends in .ts.`,
      location: { file, line: 1 },
    }));
}
