// Ties what a build has made to the files that it was made from.
import path from "node:path";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import type { SourceLocation } from "../../model/item.js";
import { classify, isJavaScript } from "../../model/languages.js";
import type { Contents } from "./copy.js";
import { packageFileOf, projectText, type ProjectSettings } from "./settings.js";

const TYPESCRIPT_LOADERS =
  /ts-node|ts-jest|\btsx\b|@swc|esbuild|babel\/register|preset-typescript|next\/jest|react-app|-types\b|jiti/;
const LOADER_SETTINGS = /^(\.mocharc|jest\.config|babel\.config|\.babelrc)/;

/** Whether the framework, as the project sets it up, can run a TypeScript file that has not been built. */
export function loadsTypeScript(settings: ProjectSettings): boolean {
  const { framework, args, nodeArgs, env } = settings.project;
  const { jest, mocha, babel } = packageFileOf(settings) as Record<string, unknown>;
  const configs = Object.keys(settings.projectFiles ?? {}).filter((file) => LOADER_SETTINGS.test(file));
  const texts = [
    JSON.stringify([args, nodeArgs, env, jest, mocha, babel]),
    ...configs.map((file) => projectText(settings, file)),
  ];
  return framework === "vitest" || texts.some((text) => TYPESCRIPT_LOADERS.test(text));
}

/** The built file with the same name, and with the most folders in common. */
export function twinOf(file: string, made: Contents): string | undefined {
  const partsOf = (each: string): string[] => (classify(each)?.stem ?? each).split("/").reverse();
  const parts = partsOf(file);
  const shared = (each: string): number =>
    [...partsOf(each), ""].findIndex((part, index) => part !== parts[index]);
  const twins = [...made.keys()].filter((each) => isJavaScript(each) && shared(each) !== 0);
  return twins.toSorted((a, b) => shared(b) - shared(a) || a.length - b.length)[0];
}

/** Undefined if the build made no source map for the file. */
export function originOf(
  { file, line, column = 1 }: SourceLocation,
  made: Contents,
): SourceLocation | undefined {
  const inline = /sourceMappingURL=data:[^,]*base64,(\S+)/.exec(made.get(file)?.toString() ?? "")?.[1];
  const map = inline ? Buffer.from(inline, "base64") : made.get(`${file}.map`);
  try {
    const found = originalPositionFor(new TraceMap(String(map)), { line, column: column - 1 });
    if (found.source === null) return undefined;
    return {
      file: path.posix.join(path.posix.dirname(file), found.source),
      line: found.line,
      column: found.column + 1,
    };
  } catch {
    return undefined;
  }
}
