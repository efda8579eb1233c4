import type { ts } from "ts-morph";
import { InputError } from "../../model/errors.js";
import { filterFiles, isSourcePath, sourceOf, type Files } from "../../model/files.js";
import type { Problem } from "../../model/item.js";
import { isDeclarationFile, isScript, isTypeScript } from "../../model/languages.js";
import type { Assignment } from "../../model/rubric.js";
import { didYouMean } from "../../model/wording.js";
import { declarationsOf } from "../declarations.js";
import { openProject, settingsOf, type ReferenceMaterial } from "../project.js";
import { pathOf } from "../symbols.js";
import { compilerErrors, syntaxErrors } from "../type-errors.js";
import { headerOf } from "./comments.js";
import { Draft, type Choices } from "./draft.js";
import { Layout } from "./layout.js";
import { writeProjectFile } from "./project-file.js";
import { writeStatements } from "./source-file.js";
import { writeTestStatements } from "./test-file.js";
import { typeAnswers } from "./type-answers.js";

const MOST_ERRORS_SHOWN = 5;
const MISSING_PACKAGE = /^Cannot find module '([^./'][^']*)'/;

function choicesOf(
  { id, given, template, project }: Assignment,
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
      paths.filter(
        (path) =>
          [...given, ...template.keep].includes(path) ||
          (project ? !isScript(path) : isDeclarationFile(path)),
      ),
    ),
    source: new Set(paths.filter(isSourcePath)),
    kept: nodesNamed(template.keep, "template.keep", paths),
    emptied: nodesNamed(template.empty, "template.empty", []),
  };
}

function writeFile(source: ts.SourceFile, draft: Draft): string | undefined {
  const path = pathOf(source);
  if (draft.choices.wholeFiles.has(path)) {
    // An imported project's given file may call the very code that students are to write.
    draft.copy(source, [], draft.choices.imported ? "named" : "working");
    return source.text;
  }
  if (draft.choices.imported && isSourcePath(path)) return writeProjectFile(source, draft);
  if (!isTypeScript(path) && !draft.choices.imported) return draft.needOf(source) && source.text;
  const write = isSourcePath(path) ? writeStatements : writeTestStatements;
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

/** The template's source and own tests, written from the reference's. */
export function writeStubs(material: ReferenceMaterial): Files {
  const { assignment, reference } = material;
  const project = openProject(reference, settingsOf(material));
  refuseIfAny(
    // An imported project's own tools have read it, and they may know syntax that this compiler does not.
    assignment.project ? [] : syntaxErrors(project, project.getSourceFiles()),
    `The reference of "${assignment.id}" does not parse:`,
    "Fix it first.",
  );

  const program = project.getProgram().compilerObject;
  const sources = Object.keys(reference)
    .sort()
    .flatMap((path) => program.getSourceFile(`/${path}`) ?? []);
  const choices = choicesOf(assignment, reference, sources);
  const checker = program.getTypeChecker();
  const imported = assignment.project && {
    options: program.getCompilerOptions(),
    framework: assignment.project.framework,
    answers: typeAnswers(
      sources.filter((file) => isSourcePath(pathOf(file))),
      checker,
    ),
  };
  const stubs = {
    ...writeFiles(sources, new Draft(checker, { ...choices, imported })),
    ...filterFiles(reference, (path) => choices.wholeFiles.has(path)),
  };
  // Such a project need not compile at all, and its tests are the judge of its stubs.
  if (imported) return stubs;
  const errors = compilerErrors(openProject(sourceOf(stubs), settingsOf(material)), {
    unusedNames: false,
  });
  refuseIfAny(errors, `The stubs of "${assignment.id}" would not compile:`, fixFor(errors));
  return stubs;
}
