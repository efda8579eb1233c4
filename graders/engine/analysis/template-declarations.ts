import { ts } from "ts-morph";
import { SOURCE_FOLDER } from "../model/files.js";
import type { PublicMaterial } from "../model/material.js";
import { declarationsOf, parse, type Declaration } from "./declarations.js";
import { isTypeScript } from "./project.js";

export interface TemplateDeclaration extends Declaration {
  file: string;
}

/** What the template declares in the files that students write, each name once. */
export function templateDeclarations({ template, assignment }: PublicMaterial): TemplateDeclaration[] {
  return Object.entries(template)
    .filter(
      ([file]) => file.startsWith(SOURCE_FOLDER) && isTypeScript(file) && !assignment.given.includes(file),
    )
    .flatMap(([file, text]) =>
      declarationsOf(parse(file, text)).map((declaration) => ({ ...declaration, file })),
    )
    .filter(({ node }) => !ts.isInterfaceDeclaration(node) && !ts.isTypeAliasDeclaration(node))
    .filter(
      ({ symbol, file }, index, all) =>
        all.findIndex((each) => each.symbol === symbol && each.file === file) === index,
    );
}
