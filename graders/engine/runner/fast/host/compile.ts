import { stripVTControlCharacters } from "node:util";
import type { Node } from "estree";
import MagicString from "magic-string";
import { transformWithOxc } from "vite";
import { InputError, messageOf } from "../../../model/errors.js";
import type { SourceLocation } from "../../../model/item.js";
import { allowsJsx, isJson } from "../../../model/languages.js";
import type { Assignment } from "../../../model/rubric.js";
import { GUARD_NAME } from "../protocol.js";
import { confineGlobals, refuseReservedNames } from "./confine-globals.js";
import { confineImports, type ImportRules } from "./confine-imports.js";
import { countChecks } from "./count-checks.js";
import { countSteps } from "./count-steps.js";
import { hasDecorators, withoutDecorators } from "./decorators.js";
import { markLines } from "./mark-lines.js";
import { withMutants } from "./mutants.js";
import { labelTests } from "./label-tests.js";
import { refuseDeepNesting } from "./nesting.js";
import { Unloadable, type Rewriting } from "./rewriting.js";
import { Origins, parse, placed, positionFinder } from "./syntax.js";

export interface Compiled {
  code: string;
  /** Absent for generated code, where there is no source line to point at. */
  map?: object;
}

/** This tells Vite to make no source map in any later step either. */
export const NO_MAP: object = { mappings: "" };

export interface Source {
  /** Vite's name for the module. */
  id: string;
  file: string;
  text: string;
  mutants: { id: string; index: number; text: string }[];
}

interface ParserError {
  errors?: { message?: string; loc?: { line?: number } }[];
}

function syntaxError(error: unknown, file: string): Unloadable {
  const [first] = (error as ParserError).errors ?? [];
  const text = stripVTControlCharacters(first?.message ?? messageOf(error));
  const line = first?.loc?.line ?? Number(/:(\d+):\d+ ?\]/.exec(text)?.[1] ?? 1);
  const message = (text.split("\n")[0] ?? "").replace(/^\[\w+\] (Error: )?/, "");
  return new Unloadable({ kind: "syntax-error", message, location: { file, line } });
}

async function stripTypes({ id, file }: Source, text: string): Promise<Compiled> {
  try {
    if (isJson(file))
      return { code: `export default JSON.parse(${JSON.stringify(JSON.stringify(JSON.parse(text)))});` };
    const options = {
      lang: allowsJsx(file) ? "tsx" : "ts",
      sourceType: "module",
      sourcemap: true,
      target: "esnext",
      tsconfig: false,
    } as const;
    const { code, map } = await transformWithOxc(text, id, options);
    return hasDecorators(code) ? await withoutDecorators(text, id, allowsJsx(file)) : { code, map };
  } catch (error) {
    throw syntaxError(error, file);
  }
}

/** A file as JavaScript, with its mutants built in. */
export async function toJavaScript(source: Source): Promise<Compiled> {
  // The mutants are this same text with one small edit by staff.
  refuseDeepNesting(source.file, source.text);
  const plain = await stripTypes(source, source.text);
  if (source.mutants.length === 0) return plain;
  const mutants = source.mutants.map(async ({ id, index, text }) => {
    const { code } = await stripTypes(source, text).catch((error: unknown) => {
      throw new InputError(
        `The faulty version "${id}" does not compile: ${messageOf(error)}. Fix it in mutants.json.`,
      );
    });
    return { id, index, code };
  });
  return { code: withMutants(plain.code, await Promise.all(mutants)) };
}

export interface Confinement extends Pick<ImportRules, "role" | "resolve" | "isImported"> {
  allow: Assignment["allow"];
  forCoverage: boolean;
  /** The code that switches mutants on uses the guard's reserved name, so that check is skipped. */
  hasMutants: boolean;
  /** The code says which of its lines run. */
  marksLines?: boolean;
  skipsMap?: boolean;
}

/** Writes the guards into JavaScript that a student wrote, or that runs with a student's tests. */
export function withGuards({ code, map }: Compiled, file: string, confinement: Confinement): Compiled {
  const { role, resolve, isImported, allow, forCoverage, hasMutants, skipsMap } = confinement;
  const origins = map ? Origins.of(map) : undefined;
  const positionOf = positionFinder(code);
  const locate = (node: Node): SourceLocation => ({
    file,
    line: origins?.at(...positionOf(placed(node).start))?.line ?? 1,
  });
  try {
    const rewriting: Rewriting = { code, program: parse(code), output: new MagicString(code), locate };
    if (code.startsWith("#!")) rewriting.output.update(0, 2, "//");
    confineImports(rewriting, { role, resolve, isImported, allowed: allow.imports });
    if (!hasMutants) refuseReservedNames(rewriting);
    confineGlobals(rewriting, role, allow.globals);
    countSteps(rewriting, { forCoverage });
    if (role === "test") {
      countChecks(rewriting);
      labelTests(rewriting);
    }
    if (confinement.marksLines) markLines(rewriting);
    const { output } = rewriting;
    return { code: output.toString(), map: skipsMap ? NO_MAP : output.generateMap({ hires: "boundary" }) };
  } catch (error) {
    throw error instanceof Unloadable ? error : syntaxError(error, file);
  }
}

/** A module that throws its violation when it is loaded, so that only the tests that import it are lost. */
export function throwing({ violation }: Unloadable): Compiled {
  return { code: `${GUARD_NAME}.violation(${JSON.stringify(violation)});` };
}

/** Disables comments that would exclude lines from coverage or point to another file's source map. */
export function withoutCoverageHints(text: string): string {
  return text
    .replace(/((?:istanbul|[cv]8|node:coverage)\s+)ignore/g, "$1IGNORE")
    .replace(/([#@]\s*)source((?:Mapping)?URL)/g, "$1SOURCE$2");
}
