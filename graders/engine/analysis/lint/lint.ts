// Runs ESLint on a submission's text. No configuration of the student's is read, in a file or in a comment.
import path from "node:path";
import type { Linter } from "eslint";
import type { ts } from "ts-morph";
import { messageOf } from "../../model/errors.js";
import type { Files } from "../../model/files.js";
import { groupBy } from "../../model/group-by.js";
import type { InspectionSetting } from "../../model/inspection.js";
import type { Problem } from "../../model/item.js";
import { isJavaScript, isScript } from "../../model/languages.js";
import type { LintReport, LintReports, LintSetting } from "../../model/lint.js";
import { shorten } from "../../model/wording.js";
import { openProject, settingsOf } from "../project.js";
import { languageOptionsFor } from "./language-options.js";
import { LintModules } from "./lint-modules.js";
import { RuleSet } from "./rule-set.js";

export interface LintWork {
  setting: InspectionSetting;
  lint: LintSetting;
  /** With the given files, which are not linted. */
  source: Files;
}

interface Linting {
  key: string;
  modules: LintModules;
  sets: Map<string, RuleSet>;
}

const MOST_PROBLEMS = 20;
const LONGEST_MESSAGE = 400;
const DIRECTIVE = /(\/\/|\/\*)\s*eslint(-disable|\s)/;

let warm: Linting | undefined;

async function open({ lint, setting: { packagesFrom } }: LintWork): Promise<Linting> {
  const key = JSON.stringify([lint, packagesFrom]);
  if (warm?.key === key) return warm;
  const modules = new LintModules(lint, packagesFrom);
  const sets = new Map<string, RuleSet>();
  for (const [id, request] of Object.entries(lint.criteria))
    sets.set(id, await RuleSet.open(id, request, lint, modules, path.resolve(packagesFrom)));
  return (warm = { key, modules, sets });
}

/** The compiler's view of the submission. JavaScript is in it even where the template's settings leave it out. */
function compile({ setting, source }: LintWork): ts.Program {
  const project = openProject(source, settingsOf(setting));
  const absent = Object.keys(source).filter(
    (file) => isJavaScript(file) && !project.getSourceFile(`/${file}`),
  );
  if (absent.length === 0) return project.getProgram().compilerObject;
  const { allowJs } = project.getCompilerOptions();
  project.compilerOptions.set({ allowJs: true });
  const added = absent.map((file) => project.createSourceFile(`/${file}`, source[file], { overwrite: true }));
  const program = project.getProgram().compilerObject;
  program.getTypeChecker();
  for (const file of added) file.forget();
  project.compilerOptions.set({ allowJs });
  return program;
}

function problemOf(
  file: string,
  { message, line, column, suggestions = [] }: Linter.LintMessage,
): Required<Problem> {
  const [advice] = suggestions.map(({ desc }) => `One way to fix it: ${desc}`);
  const sentences = [message.replace(/^Parsing error: /, ""), advice ?? []].flat();
  return {
    message: sentences.map((text) => shorten(text, LONGEST_MESSAGE).replace(/(?<![.?!…])$/, ".")).join(" "),
    location: { file, line: line || 1, column: column || undefined },
  };
}

async function lintWith(
  id: string,
  set: RuleSet,
  work: LintWork,
  modules: LintModules,
  programOf: () => ts.Program,
): Promise<LintReport> {
  const { setting, lint, source } = work;
  const cwd = path.resolve(setting.packagesFrom);
  const linter = new (modules.require("eslint") as typeof import("eslint")).Linter({ cwd });
  const globals = lint.criteria[id]?.config === undefined ? lint.globals : undefined;
  const files = Object.keys(source)
    .filter((file) => isScript(file) && !setting.assignment.given.includes(file))
    .sort();
  const linted: string[] = [];
  const found: { file: string; message: Linter.LintMessage }[] = [];
  for (const file of files) {
    const [text = "", config] = [source[file], await set.configOf(file)];
    if (!config) continue;
    linted.push(file);
    const { plugins, settings = {}, rules = {} } = config;
    const languageOptions = languageOptionsFor({ file, text, config, globals }, modules, programOf);
    const whole = {
      files: [`**/*${path.extname(file)}`],
      plugins,
      settings,
      rules,
      languageOptions,
    } as Linter.Config;
    const messages = linter.verify(text, whole, { filename: path.join(cwd, file), allowInlineConfig: false });
    for (const message of messages) found.push({ file, message });
  }
  const byRule = groupBy(found, ({ message }) => message.ruleId);
  const [unparsed] = byRule.get(null) ?? [];
  return {
    rules: [...set.on].map(([rule, meta]) => {
      const all = byRule.get(rule) ?? [];
      const problems = all.slice(0, MOST_PROBLEMS).map(({ file, message }) => problemOf(file, message));
      const { description, url } = meta?.docs ?? {};
      return { rule, description, url, problems, unlisted: all.length - problems.length };
    }),
    files: linted,
    unparsed: unparsed && problemOf(unparsed.file, unparsed.message),
    withDirectives: linted.filter((file) => DIRECTIVE.test(source[file] ?? "")),
  };
}

/** Throws an `InputError` for a mistake in the rules or a config. */
export async function lintSource(work: LintWork): Promise<LintReports> {
  const { modules, sets } = await open(work);
  let program: ts.Program | undefined;
  const programOf = (): ts.Program => (program ??= compile(work));
  const reports: LintReports = {};
  for (const [id, set] of sets) {
    reports[id] = await lintWith(id, set, work, modules, programOf).catch((error: unknown) => {
      // A stack overflow is left to end the process, since it may have come in the middle of the compiler's work.
      if (error instanceof RangeError) throw error;
      return { crash: messageOf(error) };
    });
  }
  return reports;
}
