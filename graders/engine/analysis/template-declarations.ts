import { ts } from "ts-morph";
import { SOURCE_FOLDER, type Files } from "../model/files.js";
import { declarationsOf, parse, type Declaration } from "./declarations.js";
import { isTypeScript } from "./project.js";

export interface TemplateDeclaration extends Declaration {
  file: string;
}

let last: { key: string; declarations: TemplateDeclaration[] } | undefined;

/** The values that the template's `src/` declares, with each overload. Parsed once for a whole class. */
export function templateDeclarationsOf(template: Files): readonly TemplateDeclaration[] {
  const key = JSON.stringify(template);
  if (last?.key === key) return last.declarations;
  const declarations = Object.entries(template)
    .filter(([file]) => file.startsWith(SOURCE_FOLDER) && isTypeScript(file))
    .flatMap(([file, text]) =>
      declarationsOf(parse(file, text)).map((declaration) => ({ ...declaration, file })),
    )
    .filter(({ node }) => !ts.isInterfaceDeclaration(node) && !ts.isTypeAliasDeclaration(node));
  last = { key, declarations };
  return declarations;
}
