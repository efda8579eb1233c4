import type { Linter } from "eslint";
import type { ts } from "ts-morph";
import { classify, isTypeScript } from "../../model/languages.js";
import { pluginOf, type LintSetting } from "../../model/lint.js";
import type { LintModules } from "./lint-modules.js";
import { metaOf, rulesOnIn, TYPESCRIPT_PLUGIN, type FileConfig } from "./rule-set.js";

interface Parser {
  meta?: { name?: string };
  parseForESLint(text: string, options: object): unknown;
}

export interface LintedFile {
  file: string;
  text: string;
  config: FileConfig;
  /** Undefined where the course's config decides them. */
  globals: LintSetting["globals"] | undefined;
}

const MAY_HOLD_JSX = /<\/|\/>/;
const MODULE_SYNTAX = /^\s*(import\s*[\w{*"']|export\b)/m;

function needsTypes(config: FileConfig): boolean {
  const { project, projectService } = (config.languageOptions.parserOptions ?? {}) as Record<string, unknown>;
  const asksForTypes = (rule: string): boolean =>
    Boolean(Reflect.get(metaOf(rule, config)?.docs ?? {}, "requiresTypeChecking"));
  return Boolean(project || projectService) || rulesOnIn(config).some(asksForTypes);
}

/** Undefined where the config's own parser will do. */
function typeScriptParser(
  { file, text, config, globals }: LintedFile,
  modules: LintModules,
): Parser | undefined {
  const own = config.languageOptions.parser as Parser | undefined;
  if (own?.meta?.name?.includes("typescript-eslint")) return own;
  const isNeeded =
    isTypeScript(file) ||
    rulesOnIn(config).some((rule) => pluginOf(rule) === TYPESCRIPT_PLUGIN) ||
    // It knows that a tag uses a variable, which ESLint's own parser leaves to a plugin before version 10.
    (globals !== undefined && MAY_HOLD_JSX.test(text));
  return isNeeded ? (modules.require("typescript-eslint") as { parser: Parser }).parser : undefined;
}

/** What `rules` alone leave unsaid: the module system, and the globals that the code may use. */
function defaultsFor({ file, text, globals }: LintedFile, modules: LintModules): Linter.LanguageOptions {
  if (!globals) return {};
  const known = modules.require("globals") as Record<"node" | "browser", Linter.Globals>;
  const module = classify(file)?.language.module;
  const isCommonJs = module !== "esm" && !MODULE_SYNTAX.test(text) && /\b(require|exports)\b/.test(text);
  return {
    sourceType: isCommonJs ? "commonjs" : "module",
    parserOptions: { ecmaFeatures: { jsx: true, globalReturn: isCommonJs } },
    globals: {
      ...known.node,
      ...(globals.browser && known.browser),
      ...Object.fromEntries(globals.others.map((name) => [name, "readonly"])),
    },
  };
}

/** How one file is parsed. Types come from the analyst's program, so no config makes ESLint read a project from the disk. */
export function languageOptionsFor(
  linted: LintedFile,
  modules: LintModules,
  programOf: () => ts.Program,
): Linter.LanguageOptions {
  const { file, config } = linted;
  const options = { ...config.languageOptions, ...defaultsFor(linted, modules) };
  const parser = typeScriptParser(linted, modules);
  if (!parser) return options;
  const inMemory = {
    filePath: `/${file}`,
    tsconfigRootDir: process.cwd(),
    project: null,
    projectService: false,
    programs: needsTypes(config) ? [programOf()] : null,
  };
  const parseForESLint = (text: string, given: object): unknown =>
    parser.parseForESLint(text, { ...given, ...inMemory });
  return { ...options, parser: { meta: parser.meta, parseForESLint } as Linter.Parser };
}
