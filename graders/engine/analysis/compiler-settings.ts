import { InputError } from "../model/errors.js";
import type { Files } from "../model/files.js";
import { ts } from "./compiler.js";

const CONFIG_FILE = "tsconfig.json";

/** For an assignment whose template has no `tsconfig.json` yet. */
const DEFAULT_CONFIG = JSON.stringify({
  compilerOptions: { strict: true, target: "ES2023", lib: ["ES2023"], allowImportingTsExtensions: true },
});

/** These override the template's options, so that all of `src/` is checked, even a student's `.d.ts`. */
const FIXED_OPTIONS: ts.CompilerOptions = { noCheck: false, skipLibCheck: false, noEmit: true, types: [] };

/** Tests load code as a bundler does, so that is how its imports are resolved. */
function moduleOptions({ module, jsx }: ts.CompilerOptions): ts.CompilerOptions {
  return {
    module: module === ts.ModuleKind.Preserve ? module : ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    // Without `jsx`, the compiler refuses to import a .tsx file even if it holds no JSX.
    jsx: jsx ?? ts.JsxEmit.Preserve,
  };
}

export function textOfDiagnostic({ messageText }: ts.Diagnostic): string {
  return ts.flattenDiagnosticMessageText(messageText, "\n");
}

function refusal(why: string): InputError {
  return new InputError(`The template's ${CONFIG_FILE} is not valid: ${why}`);
}

/** Returns the compiler options for grading, and the type packages that the template's `types` lists. */
export function readCompilerSettings(typeSettings: Files): { options: ts.CompilerOptions; types: string[] } {
  const parsed = ts.parseConfigFileTextToJson(CONFIG_FILE, typeSettings[CONFIG_FILE] ?? DEFAULT_CONFIG);
  if (parsed.error) {
    const line = (parsed.error.file?.getLineAndCharacterOfPosition(parsed.error.start ?? 0).line ?? 0) + 1;
    throw refusal(`line ${line} is not valid JSON: ${textOfDiagnostic(parsed.error)}`);
  }
  const config = parsed.config as { extends?: unknown; compilerOptions?: unknown };
  if (config.extends !== undefined) {
    throw refusal('students get only this file, so it cannot use "extends". Copy those options into it.');
  }
  if (config.compilerOptions === undefined) {
    throw refusal('it has no "compilerOptions". Add them, with "strict", "target" and "lib" at least.');
  }
  const { options, errors } = ts.convertCompilerOptionsFromJson(config.compilerOptions, "/");
  if (errors[0]) throw refusal(textOfDiagnostic(errors[0]));
  return { options: { ...options, ...moduleOptions(options), ...FIXED_OPTIONS }, types: options.types ?? [] };
}
