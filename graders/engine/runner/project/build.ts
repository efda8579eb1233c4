// The commands that come before the tests, and the compiler as a test framework.
import { existsSync } from "node:fs";
import path from "node:path";
import { InputError } from "../../model/errors.js";
import { isDeclarationFile } from "../../model/languages.js";
import type { Conditions } from "./attempt.js";
import { Copy, type Contents } from "./copy.js";
import { diagnosticsIn, importsIn, isSyntactic, type Diagnostic } from "./diagnostics.js";
import { Launch, type Command } from "./launch.js";
import { manifestOf, megabytesInAll, packagesOf, projectText, type ProjectSettings } from "./settings.js";
import { Watchdog, type Ending } from "./watchdog.js";

export interface Build {
  /** What the commands wrote. */
  made: Contents;
  diagnostics: Diagnostic[];
  /** A command that failed for another reason than the compiler's errors. */
  failed?: { command: string; output: string; ending: Ending };
}

const BUILDING = { processorSeconds: 90, waitingSeconds: 30 };
const CHECK_CONFIG = "tsconfig.shipshape.json";
/** For a project that has no tsconfig.json, and no options in its script. */
const DEFAULT_OPTIONS = {
  strict: true,
  target: "es2022",
  module: "esnext",
  moduleResolution: "bundler",
  skipLibCheck: true,
};

async function runIn(
  copy: Copy,
  { settings, sandbox, deadline }: Conditions,
  run: Command["run"],
): Promise<{ ending: Ending; isOk: boolean; output: string }> {
  const launch = new Launch(settings, sandbox, copy, { run });
  const whole = { megabytes: 2 * megabytesInAll(settings), endsAt: deadline.endsAt };
  const ending = await new Watchdog(launch, whole, BUILDING).watch().finally(() => launch.end());
  return { ending, isOk: ending === "exit" && (await launch.exited) === 0, output: launch.output };
}

/** Writes out the scripts that a command runs, which saves starting npm, and lets a build go on after tsc's errors. */
export function commandsOf(
  line: string,
  scripts: Record<string, string>,
  above: readonly string[] = [],
): string[] {
  const parts = /["'`|;()$]|\b(cd|export|set)\s/.test(line)
    ? [line]
    : line.split("&&").map((part) => part.trim());
  return parts.flatMap((part) => {
    const name =
      /^(?:npm run(?:-script)?(?: -s| --silent)?|yarn(?: run)?|pnpm(?: run)?) ([\w:.-]+)$/.exec(part)?.[1] ??
      "";
    if (!Object.hasOwn(scripts, name) || above.includes(name)) return part.replace(/^npx (?=tsc\b)/, "");
    return [`pre${name}`, name, `post${name}`].flatMap((each) =>
      scripts[each] ? commandsOf(scripts[each], scripts, [...above, name]) : [],
    );
  });
}

/** With source maps, a stack in built code can be reported at the source's lines. */
function withSourceMaps(command: string, settings: ProjectSettings): string {
  const configs = Object.keys(settings.projectFiles ?? {}).filter((file) =>
    /tsconfig[^/]*\.json$/.test(file),
  );
  const hasInlineMaps = configs.some((file) =>
    /^[^/\n]*"inlineSourceMap"\s*:\s*true/m.test(projectText(settings, file)),
  );
  const isPlain =
    /^tsc( [\w ./-]*)?$/.test(command) && !/ (-b|--build|--noEmit|--\w*sourceMap)\b/i.test(command);
  return isPlain && !hasInlineMaps ? `${command} --sourceMap` : command;
}

export async function build(conditions: Conditions, files: Contents): Promise<Build> {
  const { settings, sandbox } = conditions;
  const commands = settings.project.build.flatMap((line) =>
    commandsOf(line, manifestOf(settings).scripts ?? {}),
  );
  if (commands.length === 0) return { made: new Map(), diagnostics: [] };
  const copy = new Copy(settings, sandbox, files, []);
  const diagnostics: Diagnostic[] = [];
  try {
    for (const command of commands) {
      const { isOk, output, ending } = await runIn(copy, conditions, withSourceMaps(command, settings));
      const found = isOk || ending !== "exit" ? [] : diagnosticsIn(output, copy.root);
      diagnostics.push(...found);
      if (!isOk && found.length === 0)
        return {
          made: new Map(),
          diagnostics,
          failed: { command, output: output.replaceAll(copy.root + path.sep, ""), ending },
        };
    }
    return { made: copy.changedSince(files), diagnostics };
  } finally {
    copy.remove();
  }
}

function checkConfig(files: Contents, tests: readonly string[], base: string, hasOptions: boolean): Buffer {
  const fixed = {
    noEmit: true,
    incremental: false,
    composite: false,
    emitDeclarationOnly: false,
    tsBuildInfoFile: null,
  };
  const config = {
    extends: files.has(base) ? `./${base}` : undefined,
    compilerOptions: { ...(files.has(base) || hasOptions ? {} : DEFAULT_OPTIONS), ...fixed, rootDir: "." },
    files: [...tests, ...[...files.keys()].filter(isDeclarationFile)],
    include: [],
  };
  return Buffer.from(JSON.stringify(config));
}

/**
 * The compiler's errors for each test file: those in it, in what it imports, and in the declarations that all share.
 * A text stands for a compiler that could not finish.
 */
export async function checkTypes(
  conditions: Conditions,
  files: Contents,
  tests: readonly string[],
  args: readonly string[],
): Promise<Map<string, Diagnostic[] | NonNullable<Build["failed"]>>> {
  const { settings, sandbox } = conditions;
  if (!existsSync(path.join(packagesOf(settings), "typescript")))
    throw new InputError(
      `The tests check types, but the package "typescript" is not installed in ${settings.packagesFrom}. Add it to the project.`,
    );
  const at = args.findIndex((each) => each === "-p" || each === "--project");
  const named = path.posix.normalize(at < 0 ? "." : (args[at + 1] ?? "."));
  const base = named.endsWith(".json") ? named : path.posix.join(named, "tsconfig.json");
  const options = args.filter(
    (each, index) => (at < 0 || (index !== at && index !== at + 1)) && !/^(-b|--build|--noEmit)$/.test(each),
  );
  const config = checkConfig(files, tests, base, options.length > 0);
  const copy = new Copy(settings, sandbox, new Map([...files, [CHECK_CONFIG, config]]), []);
  const tsc = [
    "node_modules/typescript/bin/tsc",
    ...options,
    "-p",
    CHECK_CONFIG,
    "--pretty",
    "false",
    "--explainFiles",
  ];
  const { isOk, output, ending } = await runIn(copy, conditions, tsc).finally(() => copy.remove());
  const diagnostics = diagnosticsIn(output, copy.root);
  if (!isOk && (ending !== "exit" || diagnostics.length === 0))
    return new Map(tests.map((test) => [test, { command: "tsc", output, ending }]));

  const imports = importsIn(output);
  const reachedBy = tests.map((test) => {
    const reached = new Set([test]);
    for (const file of reached) for (const each of imports.get(file) ?? []) reached.add(each);
    return reached;
  });
  const isShared = ({ file }: Diagnostic): boolean => !reachedBy.some((reached) => reached.has(file ?? ""));
  const found = new Map(
    tests.map((test, index) => [
      test,
      diagnostics.filter((each) => isShared(each) || reachedBy[index]?.has(each.file ?? "")),
    ]),
  );
  const unchecked = diagnostics.some(isSyntactic)
    ? tests.filter((test) => found.get(test)?.length === 0)
    : [];
  return unchecked.length === 0
    ? found
    : new Map([...found, ...(await checkTypes(conditions, files, unchecked, args))]);
}
