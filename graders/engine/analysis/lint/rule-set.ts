import path from "node:path";
import type { ESLint, Linter, Rule } from "eslint";
import { InputError, messageOf } from "../../model/errors.js";
import { classify, isScript, LANGUAGES } from "../../model/languages.js";
import { packageOfPlugin, pluginOf, type LintRequest, type LintSetting } from "../../model/lint.js";
import { didYouMean } from "../../model/wording.js";
import type { LintModules } from "./lint-modules.js";

export const TYPESCRIPT_PLUGIN = "@typescript-eslint";

/** The config of one file, once ESLint has merged all that match it. */
export interface FileConfig extends Pick<Linter.Config, "settings"> {
  plugins: Record<string, ESLint.Plugin>;
  languageOptions: Linter.LanguageOptions;
  rules?: Record<string, [number, ...unknown[]]>;
}

export function rulesOnIn(config: FileConfig | undefined): string[] {
  return Object.entries(config?.rules ?? {}).flatMap(([rule, [severity]]) => (severity > 0 ? rule : []));
}

export function metaOf(
  rule: string,
  { plugins }: Pick<FileConfig, "plugins">,
): Rule.RuleMetaData | undefined {
  const plugin = pluginOf(rule);
  const name = plugin === undefined ? rule : rule.slice(plugin.length + 1);
  return plugins[plugin ?? "@"]?.rules?.[name]?.meta;
}

function pluginNamed(name: string, modules: LintModules, { packages }: LintSetting): ESLint.Plugin {
  if (name === TYPESCRIPT_PLUGIN)
    return (modules.require("typescript-eslint") as { plugin: ESLint.Plugin }).plugin;
  const holder = packageOfPlugin(name);
  if (!Object.hasOwn(packages, holder))
    throw new Error(
      `Its "${name}/" rules need a plugin. Correct their names, or run "npm install ${holder}" in the course.`,
    );
  const plugin = modules.require(holder) as ESLint.Plugin & { default?: ESLint.Plugin };
  return plugin.rules ? plugin : (plugin.default ?? plugin);
}

/** The rubric's `rules` as a config, with the plugins that they name and that `before` does not bring. */
function configOfRules(
  rules: Record<string, unknown>,
  before: readonly Linter.Config[],
  modules: LintModules,
  setting: LintSetting,
): Linter.Config {
  const brought = Object.assign({}, ...before.map(({ plugins }) => plugins)) as FileConfig["plugins"];
  const names = new Set(Object.keys(rules).flatMap((rule) => pluginOf(rule) ?? []));
  const plugins = Object.fromEntries(
    [...names].map((name) => [name, brought[name] ?? pluginNamed(name, modules, setting)]),
  );
  const { builtinRules } = modules.require("eslint/use-at-your-own-risk") as {
    builtinRules: Map<string, unknown>;
  };
  const known = [
    ...builtinRules.keys(),
    ...Object.entries(plugins).flatMap(([name, plugin]) =>
      Object.keys(plugin.rules ?? {}).map((rule) => `${name}/${rule}`),
    ),
  ];
  const unknown = Object.keys(rules).find((rule) => !known.includes(rule));
  if (unknown !== undefined) throw new Error(`There is no rule "${unknown}".${didYouMean(unknown, known)}`);
  return { plugins, rules } as Linter.Config;
}

async function configsIn(file: string | undefined, modules: LintModules): Promise<Linter.Config[]> {
  if (file === undefined) return [];
  const exported = await modules.importConfig(file);
  if (typeof exported !== "object" || exported === null)
    throw new Error(
      'It must have an array of flat configs as its default export, such as "export default [{ rules }]".',
    );
  return [exported].flat(Infinity);
}

/** The rules of one criterion, which may differ from file to file. */
export class RuleSet {
  /** Those that are on in any file of the template, each with what it says of itself. */
  readonly on: Map<string, Rule.RuleMetaData | undefined> = new Map();

  private constructor(
    private readonly eslint: ESLint,
    private readonly folder: string,
    private readonly templatePaths: readonly string[],
  ) {}

  /** Throws an `InputError` if the config does not load, or ESLint does not accept it. */
  static async open(
    id: string,
    { rules, config }: LintRequest,
    setting: LintSetting,
    modules: LintModules,
    folder: string,
  ): Promise<RuleSet> {
    const { ESLint } = modules.require("eslint") as typeof import("eslint");
    try {
      const configs = await configsIn(config, modules);
      const everyScript = {
        files: LANGUAGES.filter(({ ending }) => isScript(ending)).map(({ ending }) => `**/*${ending}`),
      };
      const overrideConfig = [
        everyScript,
        ...configs,
        ...(rules ? [configOfRules(rules, configs, modules, setting)] : []),
      ];
      const set = new RuleSet(
        new ESLint({ cwd: folder, overrideConfigFile: true, overrideConfig }),
        folder,
        setting.templatePaths,
      );
      for (const file of setting.templatePaths) {
        const found = await set.configOf(file);
        if (found) for (const rule of rulesOnIn(found)) set.on.set(rule, metaOf(rule, found));
      }
      if (set.on.size > 0) return set;
      throw new Error('No rule is on for any source file of the template. Turn one on, or correct "files".');
    } catch (error) {
      const why = messageOf(error)
        .replace(
          /^Cannot find (?:package|module) '([^']+)'[^]*/,
          'It imports $1, which is not installed. Run "npm install $1" in the course.',
        )
        .replace(/\s+/g, " ")
        .trim();
      throw new InputError(`The lint criterion "${id}" must be fixed in ${config ?? "rubric.json"}. ${why}`);
    }
  }

  /** Undefined for a file that the config ignores. Another ending than the template's is no way out of the rules. */
  async configOf(file: string): Promise<FileConfig | undefined> {
    const own = await this.#calculate(file);
    if (!own || rulesOnIn(own).length > 0 || this.templatePaths.includes(file)) return own;
    for (const ending of new Set(this.templatePaths.map((each) => path.extname(each)))) {
      const other = await this.#calculate(`${classify(file)?.stem}${ending}`);
      if (rulesOnIn(other).length > 0) return other;
    }
    return own;
  }

  #calculate(file: string): Promise<FileConfig | undefined> {
    return this.eslint.calculateConfigForFile(path.join(this.folder, file)) as Promise<
      FileConfig | undefined
    >;
  }
}
