import { isSourcePath, type Files } from "../model/files.js";
import { isScript } from "../model/languages.js";
import { ts } from "./compiler.js";
import { declarationsOf, defaultValueOf, parse, valueOf, type Declaration } from "./declarations.js";

export interface TemplateDeclaration extends Declaration {
  file: string;
  /** Whether it, or its class, is the file's default export or all of its `module.exports`. */
  isDefault: boolean;
}

function declarationsInFile(file: string, text: string): TemplateDeclaration[] {
  const source = parse(file, text);
  const exported = defaultValueOf(source);
  const isDefault = ({ node, name }: Declaration): boolean =>
    exported !== undefined &&
    (valueOf(node) === exported || (ts.isIdentifier(exported) && exported.text === name));
  return declarationsOf(source).map((each) => ({ ...each, file, isDefault: isDefault(each.owner ?? each) }));
}

let parsed: { key: string; declarations: TemplateDeclaration[] } | undefined;

/** Every declaration in the template's source, each overload too. It is parsed once for a whole class. */
export function declarationsOfTemplate(template: Files): readonly TemplateDeclaration[] {
  const files = Object.entries(template).filter(([file]) => isSourcePath(file) && isScript(file));
  const key = JSON.stringify(files);
  if (parsed?.key !== key) {
    const declarations = files.flatMap(([file, text]) => declarationsInFile(file, text));
    parsed = { key, declarations };
  }
  return parsed.declarations;
}
