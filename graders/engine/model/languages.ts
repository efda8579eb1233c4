export interface Language {
  ending: string;
  syntax: "ts" | "tsx" | "js" | "jsx" | "json";
  /** With "detect", the file's text decides between the two module systems. */
  module: "esm" | "cjs" | "detect" | "none";
}

/** Every kind of file that is graded. Where an import could mean two of them, the earlier one wins. */
export const LANGUAGES: readonly Language[] = [
  { ending: ".ts", syntax: "ts", module: "detect" },
  { ending: ".tsx", syntax: "tsx", module: "detect" },
  { ending: ".js", syntax: "js", module: "detect" },
  { ending: ".jsx", syntax: "jsx", module: "detect" },
  { ending: ".mts", syntax: "ts", module: "esm" },
  { ending: ".mjs", syntax: "js", module: "esm" },
  { ending: ".cts", syntax: "ts", module: "cjs" },
  { ending: ".cjs", syntax: "js", module: "cjs" },
  { ending: ".json", syntax: "json", module: "none" },
];

export interface FileKind {
  language: Language;
  role: "source" | "test" | "types" | "config";
  /** The path without its ending, and without the `.d` of a declaration file. */
  stem: string;
}

const CONFIG_STEM = /(^|\/)(vitest|vite|jest|eslint|prettier|babel)\.(config|workspace|setup)(\.[^/]*)?$/;
const JSON_CONFIG_STEM = /(^|\/)(package(-lock)?|npm-shrinkwrap|[jt]sconfig[^/]*)$/;

/** Undefined for a file that is not code. Letter case matters, as it does to the compiler. */
export function classify(path: string): FileKind | undefined {
  const language = LANGUAGES.find(({ ending }) => path.endsWith(ending));
  if (!language) return undefined;
  const stem = path.slice(0, -language.ending.length);
  const isData = language.syntax === "json";
  if (language.syntax === "ts" && stem.endsWith(".d"))
    return { language, role: "types", stem: stem.slice(0, -".d".length) };
  if (!isData && /\.(test|spec)$/.test(stem)) return { language, role: "test", stem };
  const isConfig = CONFIG_STEM.test(stem) || (isData && JSON_CONFIG_STEM.test(stem));
  return { language, role: isConfig ? "config" : "source", stem };
}

function hasSyntax(...syntaxes: Language["syntax"][]): (path: string) => boolean {
  return (path) => syntaxes.some((syntax) => syntax === classify(path)?.language.syntax);
}

export const isTypeScript = hasSyntax("ts", "tsx");
export const isJavaScript = hasSyntax("js", "jsx");
export const isScript = hasSyntax("ts", "tsx", "js", "jsx");
export const allowsJsx = hasSyntax("tsx", "jsx");
export const isJson = hasSyntax("json");

export function isDeclarationFile(path: string): boolean {
  return classify(path)?.role === "types";
}

/** The paths of one module in each of its languages, in the table's order: `a.cts` and `a.cjs` for either. */
export function spellingsOf(path: string): string[] {
  const kind = classify(path);
  if (!kind) return [];
  return LANGUAGES.filter(({ module }) => module === kind.language.module).map(
    ({ ending }) => kind.stem + ending,
  );
}
