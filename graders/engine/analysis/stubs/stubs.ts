import type { ts } from "ts-morph";
import { InputError } from "../../model/errors.js";
import { filesUnder, filterFiles, SOURCE_FOLDER, type Files } from "../../model/files.js";
import type { Problem } from "../../model/item.js";
import { isDeclarationFile, isTypeScript } from "../../model/languages.js";
import type { Assignment } from "../../model/rubric.js";
import { didYouMean } from "../../model/wording.js";
import { declarationsOf } from "../declarations.js";
import { openProject, settingsOf, type ReferenceMaterial } from "../project.js";
import { pathOf } from "../symbols.js";
import { compilerErrors, syntaxErrors } from "../type-errors.js";
import { headerOf } from "./comments.js";
import { Draft, type Choices } from "./draft.js";
import { Layout } from "./layout.js";
import { writeStatements } from "./source-file.js";
import { writeTestStatements } from "./test-file.js";

const MOST_ERRORS_SHOWN = 5;
const MISSING_PACKAGE = /^Cannot find module '([^./'][^']*)'/;

function choicesOf(
  { id, given, template }: Assignment,
  reference: Files,
  sources: readonly ts.SourceFile[],
): Choices {
  const declarations = sources.flatMap(declarationsOf);
  const nodesNamed = (names: readonly string[], key: string, files: readonly string[]): Set<ts.Node> => {
    const known = [...files, ...declarations.map(({ symbol }) => symbol)];
    const unknown = names.find((name) => !known.includes(name));
    if (unknown !== undefined) {
      throw new InputError(
        `In rubric.json, ${key} of "${id}" names "${unknown}", which the reference does not have.${didYouMean(unknown, known) || " Correct or remove it."}`,
      );
    }
    return new Set(declarations.filter(({ symbol }) => names.includes(symbol)).map(({ node }) => node));
  };
  const paths = Object.keys(reference);
  nodesNamed(given, "given", paths);
  return {
    wholeFiles: new Set(
      paths.filter((path) => [...given, ...template.keep].includes(path) || isDeclarationFile(path)),
    ),
    kept: nodesNamed(template.keep, "template.keep", paths),
    emptied: nodesNamed(template.empty, "template.empty", []),
  };
}

function writeFile(source: ts.SourceFile, draft: Draft): string | undefined {
  const path = pathOf(source);
  if (draft.choices.wholeFiles.has(path)) {
    draft.copy(source, [], "working");
    return source.text;
  }
  if (!isTypeScript(path)) return draft.needOf(source) && source.text;
  const write = path.startsWith(SOURCE_FOLDER) ? writeStatements : writeTestStatements;
  const code = write(source.statements, draft, Layout.of(source)) || (draft.needOf(source) && "export {};");
  return code && `${[headerOf(source), code].filter(Boolean).join("\n\n")}\n`;
}

/** Rewrites the files until they contain every declaration that they depend on. */
function writeFiles(sources: readonly ts.SourceFile[], draft: Draft): Files {
  const { revision } = draft;
  const files: Record<string, string> = {};
  for (const source of sources) {
    const text = writeFile(source, draft);
    if (text) files[pathOf(source)] = text;
  }
  return draft.revision === revision ? files : writeFiles(sources, draft);
}

function refuseIfAny(problems: readonly Problem[], what: string, fix: string): void {
  if (problems.length === 0) return;
  const lines = problems.slice(0, MOST_ERRORS_SHOWN).map(({ message, location }) => {
    const code = location?.excerpt?.lines[location.line - location.excerpt.firstLine]?.trim();
    return `  ${location?.file}:${location?.line}: ${message}\n    ${code}`;
  });
  throw new InputError([what, ...lines, fix].join("\n"));
}

function fixFor(errors: readonly Problem[]): string {
  const [name] = errors.flatMap(({ message }) => MISSING_PACKAGE.exec(message)?.[1] ?? []);
  return name === undefined
    ? 'Fix the reference, or add what the stubs lack to "template.keep" in rubric.json.'
    : `List "${name}" in "allow.imports" in rubric.json, and install it and its types in the course.`;
}

/** The template's `src/` and `tests/own/`, written from the reference's. */
export function writeStubs(material: ReferenceMaterial): Files {
  const { assignment, reference } = material;
  const project = openProject(reference, settingsOf(material));
  refuseIfAny(
    syntaxErrors(project, project.getSourceFiles()),
    `The reference of "${assignment.id}" does not parse:`,
    "Fix it first.",
  );

  const program = project.getProgram().compilerObject;
  const sources = Object.keys(reference)
    .sort()
    .flatMap((path) => program.getSourceFile(`/${path}`) ?? []);
  const choices = choicesOf(assignment, reference, sources);
  const stubs = {
    ...writeFiles(sources, new Draft(program.getTypeChecker(), choices)),
    ...filterFiles(reference, (path) => choices.wholeFiles.has(path)),
  };
  const errors = compilerErrors(openProject(filesUnder(stubs, SOURCE_FOLDER), settingsOf(material)), {
    unusedNames: false,
  });
  refuseIfAny(errors, `The stubs of "${assignment.id}" would not compile:`, fixFor(errors));
  return stubs;
}
