import { SOURCE_FOLDER, type Files } from "../model/files.js";
import { isTypeScript } from "../model/languages.js";
import { declarationsOf, parse, type Declaration } from "./declarations.js";

export interface TemplateDeclaration extends Declaration {
  file: string;
}

let parsed: { key: string; declarations: TemplateDeclaration[] } | undefined;

/** Every declaration in the template's `src/`, each overload too. It is parsed once for a whole class. */
export function declarationsOfTemplate(template: Files): readonly TemplateDeclaration[] {
  const files = Object.entries(template).filter(
    ([file]) => file.startsWith(SOURCE_FOLDER) && isTypeScript(file),
  );
  const key = JSON.stringify(files);
  if (parsed?.key !== key) {
    const declarations = files.flatMap(([file, text]) =>
      declarationsOf(parse(file, text)).map((declaration) => ({ ...declaration, file })),
    );
    parsed = { key, declarations };
  }
  return parsed.declarations;
}
