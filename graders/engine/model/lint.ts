import type { Files } from "./files.js";
import type { Problem } from "./item.js";

/** What Shipshape brings for linting, so that a course need install nothing. */
export const LINT_PACKAGES: readonly string[] = [
  "@eslint/js",
  "eslint",
  "globals",
  "typescript",
  "typescript-eslint",
];

/** What one criterion lints with. */
export interface LintRequest {
  rules?: Record<string, unknown>;
  config?: string;
}

export interface LintMaterial {
  /** The configs and the files that they import, by their path in the course. */
  files: Files;
  /** The versions of the course's or project's own packages that are used in place of, or beside, Shipshape's. */
  packages: Record<string, string>;
}

/** All of a course that linting reads, besides the compiler's settings. */
export interface LintSetting extends LintMaterial {
  /** By the id of the criterion. A `config` is a key of `files`. */
  criteria: Record<string, LintRequest>;
  /** The template's files that students write. They decide which rules are on, so all students get the same items. */
  templatePaths: string[];
  /** The globals that `rules` take as defined, besides Node's. */
  globals: { browser: boolean; others: readonly string[] };
}

export interface RuleReport {
  rule: string;
  description?: string;
  url?: string;
  /** The first few, in the order of the files and lines. */
  problems: Required<Problem>[];
  unlisted: number;
}

export interface LintReport {
  rules: RuleReport[];
  /** Those that the config does not ignore. */
  files: string[];
  /** The first file that does not parse. */
  unparsed?: Required<Problem>;
  /** The files with a comment that tries to configure ESLint. */
  withDirectives: string[];
}

/** By the id of the criterion. `crash` is the error of a rule that threw. */
export type LintReports = Record<string, LintReport | { crash: string }>;

/** A config is named from the assignment's own folder, or from the course's root as a custom rule is. */
export function configPathOf(assignment: string, config: string): string {
  const folder = `graders/course/${assignment}/`;
  return folder + config.replace(/^(\.\/)+/, "").replace(folder, "");
}

/** `react` for `react/jsx-key`. A core rule has none. */
export function pluginOf(rule: string): string | undefined {
  return /^(@[^/]+\/[^/]+(?=\/)|[^/]+)\//.exec(rule)?.[1];
}

/** The package that holds a plugin, by ESLint's convention. */
export function packageOfPlugin(plugin: string): string {
  const [, scope = "", name] = /^(@[^/]+)?\/?(.*)$/.exec(plugin) ?? [];
  return `${scope && `${scope}/`}eslint-plugin${name && `-${name}`}`;
}
