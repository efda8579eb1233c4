// Turns what a run or a build said into failures. A violation is shown to the student also for a hidden test, so
// where the run has seen anything secret, its words are the grader's own.
import path from "node:path";
import { fileURLToPath } from "node:url";
import { isTestPath, type Files } from "../../model/files.js";
import type { SourceLocation } from "../../model/item.js";
import type { Failure, Outcome, Violation } from "../../model/outcome.js";
import { shorten } from "../../model/wording.js";
import type { Build } from "./build.js";
import { originOf } from "./built-files.js";
import type { Contents } from "./copy.js";
import type { Diagnostic } from "./diagnostics.js";
import type { Thrown } from "./protocol.js";
import type { Outline } from "./source/outline.js";

export interface Secrecy {
  /** Whether the run had hidden tests or the reference. */
  isSecret: boolean;
  /** Whether a student may be pointed to a line of this file. */
  isOpen: (file: string) => boolean;
  /** The messages that runs with nothing secret have given, which may be repeated. */
  told: Set<string>;
}

const LONGEST_MESSAGE = 1000;
const FRAME = /^\s*at (?:.*? \(|async )?((?:file:|\/|[A-Za-z]:).*?):(\d+):(\d+)\)?$/gm;
const BUILD_ADVICE = "Run npm test in your own folder, and fix the first error that it shows.";

/** Only lines that exist are kept, since code can give its error any stack. */
export function framesIn(stack: string, root: string, files: Files, made: Contents): SourceLocation[] {
  return [...stack.matchAll(FRAME)].flatMap(([, name = "", line, column]) => {
    const place = name.replace(/\?.*/, "");
    const absolute =
      URL.canParse(place) && place.startsWith("file:///") && !/%2f|%5c/i.test(place) ? pathOf(place) : place;
    const seen = {
      file: path.relative(root, absolute).replaceAll(path.sep, "/"),
      line: Number(line),
      column: Number(column),
    };
    const frame = made.has(seen.file) ? originOf(seen, made) : seen;
    const lines = frame && Object.hasOwn(files, frame.file) ? files[frame.file]?.split("\n") : undefined;
    const text = lines?.[(frame?.line ?? 0) - 1];
    return frame && text !== undefined
      ? { ...frame, column: Math.min(frame.column ?? 1, text.length + 1) }
      : [];
  });
}

function pathOf(url: string): string {
  try {
    return fileURLToPath(url);
  } catch {
    return url;
  }
}

export function failureOf(
  { message, stack = "", expected, actual }: Thrown,
  root: string,
  files: Files,
  made: Contents,
): Failure {
  const plain = [`file://${root}/`, root + path.sep, `${root.replaceAll(path.sep, "/")}/`]
    .reduce((text, prefix) => text.replaceAll(prefix, ""), message)
    .replace(/\(0 ?, (?:__vi(?:te)?_\w+__|_\w+|\w+_\d+)\.([\w$]+)\)|__vi(?:te)?_\w+__\./g, "$1")
    .replace(" // Object.is equality", "");
  return {
    message: shorten(plain.trim(), LONGEST_MESSAGE),
    expected,
    actual,
    frames: framesIn(stack, root, files, made),
  };
}

function violationOf(
  kind: Violation["kind"],
  message: string,
  otherwise: string,
  secrecy: Secrecy,
): Violation {
  if (!secrecy.isSecret) secrecy.told.add(message);
  return {
    kind,
    message: secrecy.told.has(message) ? message : otherwise,
    advice: kind === "build-error" ? BUILD_ADVICE : undefined,
  };
}

export function failureOfDiagnostic({ file, line, code, message }: Diagnostic, secrecy: Secrecy): Failure {
  const place = file === undefined ? undefined : { file, line };
  const said = `The compiler reports an error${place && secrecy.isOpen(place.file) ? ` at ${file}:${line}` : ""}`;
  const violation = violationOf("build-error", `${said}: ${message}`, `${said}.`, secrecy);
  const location = place && secrecy.isOpen(place.file) ? place : undefined;
  return {
    message: `TS${code}: ${message}`,
    frames: place ? [place] : [],
    violation: { ...violation, location },
  };
}

export function outcomeOfFailedBuild(
  { command, output, ending }: NonNullable<Build["failed"]>,
  files: Files,
  secrecy: Secrecy,
): Outcome {
  if (ending === "deadline") return { status: "unfinished" };
  if (ending !== "exit" && ending !== "done")
    return { status: "failed", during: "load", runaway: { limit: ending } };
  const said = `The command "${command}" fails`;
  const message = shorten(output.trim(), LONGEST_MESSAGE);
  const place = [...output.matchAll(/([\w./-]+\.\w+)[:(](\d+)/g)].find(
    ([, file = ""]) => Object.hasOwn(files, file) && secrecy.isOpen(file),
  );
  const violation = violationOf(
    "build-error",
    `${said}: ${shorten(message.replace(/\s+/g, " "), 300)}`,
    `${said}.`,
    secrecy,
  );
  const location =
    place && secrecy.told.has(violation.message)
      ? { file: place[1] ?? "", line: Number(place[2]) }
      : undefined;
  return {
    status: "failed",
    during: "load",
    failure: { message, frames: [], violation: { ...violation, location } },
  };
}

/** Each framework words a syntax error in its own way, so the file is found by parsing. */
export function syntaxErrorBehind(
  failure: Failure,
  said: string,
  testFile: string,
  outlines: ReadonlyMap<string, Outline>,
): Violation | undefined {
  const broken = [...outlines].filter(([, { syntaxError }]) => syntaxError);
  const isSyntax = /syntax|pars(e|ing)|unexpected token|transform failed/i.test(failure.message);
  const [file, outline] =
    broken.find(([each]) => said.includes(each)) ??
    broken.find(([each]) => isSyntax && (each === testFile || !isTestPath(each))) ??
    [];
  const { message = "", line = 1 } = outline?.syntaxError ?? {};
  return file === undefined ? undefined : { kind: "syntax-error", message, location: { file, line } };
}

/** A module that is not there, if the text of a file that the student may see asks for it. */
export function missingModuleBehind(
  { message }: Failure,
  files: Files,
  secrecy: Secrecy,
): Violation | undefined {
  const name =
    /(?:Cannot find (?:module|package)|Failed to (?:load url|resolve import)) ["']?([^"'\s]+)/.exec(
      message,
    )?.[1];
  if (name === undefined) return undefined;
  const isPackage = !/^[./]|\.\w+$/.test(name);
  const said = isPackage
    ? `The package "${name}" is not one of this assignment's.`
    : `The file "${name.replace(/^(\.\.?\/)+/, "")}" is imported, but it is missing.`;
  if (secrecy.isSecret && !secrecy.told.has(said)) return undefined;
  const importer = Object.keys(files).find(
    (file) =>
      !isTestPath(file) && new RegExp(`["']${name.replace(/\W/g, "\\$&")}["']`).test(files[file] ?? ""),
  );
  const line = (files[importer ?? ""] ?? "").split("\n").findIndex((text) => text.includes(name)) + 1;
  return {
    ...violationOf(isPackage ? "refused" : "missing", said, said, secrecy),
    advice: isPackage ? "Use only the packages in the package.json that you were given." : undefined,
    location: importer !== undefined && secrecy.isOpen(importer) ? { file: importer, line } : undefined,
  };
}
