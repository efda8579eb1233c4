import path from "node:path";
import type { Project } from "ts-morph";
import type { Files } from "../model/files.js";
import type { Problem } from "../model/item.js";
import { pathOf, sourceFilesOf } from "./symbols.js";

function stemOf(file: string): string {
  return file.replace(/\.[cm]?[jt]sx?$/, "").replace(/\/index$/, "");
}

/** JavaScript that would run unchecked: it is imported, or stands in for a file of the template. */
export function uncheckedJavaScript(project: Project, source: Files, template: Files): Problem[] {
  const scripts = Object.keys(source).filter((file) => /\.[cm]?jsx?$/.test(file));
  if (scripts.length === 0 || project.getCompilerOptions().allowJs) return [];
  const checked = sourceFilesOf(project);
  const imported = checked.flatMap((file) =>
    file
      .getImportStringLiterals()
      .map((literal) => path.posix.join(pathOf(file.compilerNode), "..", literal.getLiteralText())),
  );
  const used = new Set([...imported, ...Object.keys(template)].map(stemOf));
  for (const { compilerNode } of checked) used.delete(stemOf(pathOf(compilerNode)));
  return scripts
    .filter((file) => used.has(stemOf(file)))
    .map((file) => ({
      message: `${file} is JavaScript, so its types cannot be checked. Write it in TypeScript, in a file that ends in .ts.`,
      location: { file, line: 1 },
    }));
}
