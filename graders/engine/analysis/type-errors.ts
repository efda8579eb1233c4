import type { Project, SourceFile } from "ts-morph";
import type { Problem } from "../model/item.js";
import { isJavaScript } from "../model/languages.js";
import { count, shorten } from "../model/wording.js";
import { ts } from "./compiler.js";
import { sourceFilesOf } from "./source-files.js";
import { locationAt } from "./symbols.js";
import { lineOfUnclosedBrace } from "./unclosed-brace.js";

const MOST_PROBLEMS = 50;
const MOST_MESSAGE_CHARACTERS = 500;

/** "Duplicate identifier" and similar errors. A student's `.d.ts` may repeat the template's declarations. */
const REDECLARATION_CODES = [2300, 2374, 2403, 2451, 2687, 2717, 6200];

/** "Cannot find name", where the compiler advises to install types or to change `lib`. Neither reaches the grader. */
const FOREIGN_GLOBAL_CODES = [2580, 2584, 2591];
const NOT_OFFERED =
  "This assignment's code runs without Node's and the browser's own names, so take out the lines that use it.";

/** Numbers such as `010` and escapes such as `\033`, which a script in JavaScript may hold. */
const OCTAL_CODES = [1121, 1487, 1488, 1489];

/** The compiler's internal lists of `@ts-` directives. Unlike a text search, they skip strings and prose. */
interface Directives {
  commentDirectives?: { range: ts.TextRange }[];
  checkJsDirective?: ts.CheckJsDirective;
}

/** Keeps the first and the last of the compiler's chain of reasons, because they are the most useful. */
function messageOfDiagnostic({ messageText, code }: ts.Diagnostic): string {
  const text = ts.flattenDiagnosticMessageText(messageText, "\n");
  if (FOREIGN_GLOBAL_CODES.includes(code) || text.endsWith(" does not exist on type 'ImportMeta'."))
    return `${shorten(text.replace(/ Do you need to .*/s, ""), MOST_MESSAGE_CHARACTERS)} ${NOT_OFFERED}`;
  const reasons = text.split("\n");
  const message = [reasons[0], ...reasons.slice(1).slice(-1)].map((reason) => reason?.trim()).join(" ");
  return shorten(
    message.replace(
      /(?<=(import\(|[Mm]odule |[Ff]ile )["']{1,2})\/(?=\w)|(?<=["'])\/(?=src\/)|(?<=["'])\/\.packages\/[^"']*\/node_modules\//g,
      "",
    ),
    MOST_MESSAGE_CHARACTERS,
  );
}

function problemOf(diagnostic: ts.Diagnostic, file: ts.SourceFile): Required<Problem> {
  return { message: messageOfDiagnostic(diagnostic), location: locationAt(file, diagnostic.start ?? 0) };
}

function capped<Found>(found: readonly Found[], describe: (one: Found) => Problem): Problem[] {
  const more = found.length - MOST_PROBLEMS;
  const rest =
    more > 0 ? [{ message: `There ${more === 1 ? "is" : "are"} ${count(more, "more problem")}.` }] : [];
  return [...found.slice(0, MOST_PROBLEMS).map(describe), ...rest];
}

/** The first syntax error in each file. Later ones are usually caused by it. */
export function syntaxErrors(
  project: Project,
  files: readonly SourceFile[] = sourceFilesOf(project),
): Required<Problem>[] {
  const program = project.getProgram().compilerObject;
  return files.flatMap(({ compilerNode: file }) => {
    const first = program
      .getSyntacticDiagnostics(file)
      .find(({ code }) => !(isJavaScript(file.fileName) && OCTAL_CODES.includes(code)));
    if (!first) return [];
    const { message, location } = problemOf(first, file);
    const line = lineOfUnclosedBrace(file);
    const clue = line === undefined ? "" : ` A "}" is missing, probably for the "{" on line ${line}.`;
    return [{ message: message + clue, location }];
  });
}

/** JavaScript is checked only if the settings ask for it, whatever a comment in the file says. */
function checkedFiles(project: Project): SourceFile[] {
  const { checkJs } = project.getCompilerOptions();
  return sourceFilesOf(project).filter((file) => checkJs !== false || !isJavaScript(file.getFilePath()));
}

/** What the type checker finds in the source. With `unusedNames: false`, settings such as `noUnusedLocals` do not count. */
export function compilerErrors(project: Project, { unusedNames = true } = {}): Problem[] {
  const program = project.getProgram().compilerObject;
  const errors = checkedFiles(project).flatMap(({ compilerNode: file }) =>
    program
      .getSemanticDiagnostics(file)
      .filter(({ category }) => category === ts.DiagnosticCategory.Error)
      .filter(({ code }) => !(file.isDeclarationFile && REDECLARATION_CODES.includes(code)))
      .filter(({ reportsUnnecessary }) => unusedNames || !reportsUnnecessary)
      .map((diagnostic) => ({ diagnostic, file })),
  );
  return capped(errors, ({ diagnostic, file }) => problemOf(diagnostic, file));
}

/** The comments in the source that switch the compiler off. */
export function suppressions(project: Project): Problem[] {
  const found = checkedFiles(project).flatMap(({ compilerNode: file }) => {
    const { commentDirectives = [], checkJsDirective } = file as Directives;
    const ranges = [
      ...(checkJsDirective?.enabled === false ? [checkJsDirective] : []),
      ...commentDirectives.map(({ range }) => range),
    ];
    // The parser scans some text twice, and notes a directive each time.
    return [...new Map(ranges.map((range) => [range.pos, range])).values()].map((range) => ({
      file,
      ...range,
    }));
  });
  return capped(found, ({ file, pos, end }) => {
    const directive = /@ts-(ignore|expect-error|nocheck)/i.exec(file.text.slice(pos, end));
    return {
      message: `${directive?.[0]} switches the compiler off, which is not allowed. Remove the comment, and fix any error that it hides.`,
      location: locationAt(file, pos + (directive?.index ?? 0)),
    };
  });
}
