// The commands that come before the tests.
import { createHash } from "node:crypto";
import path from "node:path";
import { isSourcePath } from "../../model/files.js";
import { classify } from "../../model/languages.js";
import type { Conditions } from "./attempt.js";
import { twinOf } from "./built-files.js";
import { Copy, type Contents } from "./copy.js";
import { diagnosticsIn, type Diagnostic } from "./diagnostics.js";
import { Launch, type Command } from "./launch.js";
import { packageFileOf, megabytesInAll, projectText, type ProjectSettings } from "./settings.js";
import { Watchdog, type Ending } from "./watchdog.js";

export interface Build {
  /** What the commands wrote. */
  made: Contents;
  diagnostics: Diagnostic[];
  /** A command that failed for another reason than the compiler's errors. */
  failed?: { command: string; output: string; ending: Ending };
}

const PLAIN_TSC = /^tsc( [\w ./-]*)?$/;
const BUILDING = { processorSeconds: 90, waitingSeconds: 30 };

export async function runIn(
  copy: Copy,
  { settings, sandbox, deadline }: Conditions,
  run: Command["run"],
): Promise<{ ending: Ending; isOk: boolean; output: string }> {
  const launch = new Launch(settings, sandbox, copy, { run });
  const whole = { megabytes: 2 * megabytesInAll(settings), deadline };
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

function buildCommands(settings: ProjectSettings): string[] {
  return settings.project.build.flatMap((line) => commandsOf(line, packageFileOf(settings).scripts ?? {}));
}

/** With source maps, a stack in built code can be reported at the source's lines. */
function withSourceMaps(command: string, settings: ProjectSettings): string {
  const configs = Object.keys(settings.projectFiles ?? {}).filter((file) =>
    /tsconfig[^/]*\.json$/.test(file),
  );
  const hasInlineMaps = configs.some((file) =>
    /^[^/\n]*"inlineSourceMap"\s*:\s*true/m.test(projectText(settings, file)),
  );
  const isPlain = PLAIN_TSC.test(command) && !/ (-b|--build|--noEmit|--\w*sourceMap)\b/i.test(command);
  return isPlain && !hasInlineMaps ? `${command} --sourceMap` : command;
}

async function build(conditions: Conditions, files: Contents): Promise<Build> {
  const { settings, sandbox } = conditions;
  const copy = new Copy(settings, sandbox, files, []);
  const diagnostics: Diagnostic[] = [];
  try {
    for (const command of buildCommands(settings)) {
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

/** Whether the text is a module that declares nothing for other files. */
function isSelfContained(text: string): boolean {
  return /^(import\s|export\s)/m.test(text) && !/\bdeclare\s+(global|module)\b/.test(text);
}

/**
 * What tsc would have made of `files` alone, from its build of those and the hidden ones. Undefined unless that is
 * certain: each hidden file has its own output, and no other file names it.
 */
export function withoutHidden(whole: Build, files: Contents, withHidden: Contents): Build | undefined {
  const hidden = [...withHidden.keys()].filter((file) => !files.has(file));
  const scripts = hidden.filter((file) => classify(file) && !file.endsWith(".json"));
  const twins = scripts.map((file) => twinOf(file, whole.made));
  const names = hidden.map((file) => path.posix.basename(classify(file)?.stem ?? file));
  const isNamed = [...files].some(
    ([file, bytes]) =>
      classify(file) &&
      isSourcePath(file) &&
      !file.endsWith(".json") &&
      (names.some((name) => bytes.includes(name)) ||
        /(from|import|path=)\W*["'][^"'\n]*\\/.test(String(bytes))),
  );
  const hasOwnOutputs = whole.made.size === 0 || (hidden.length === scripts.length && twins.every(Boolean));
  // An error's words could tell the type of a hidden file's global.
  const hasGlobals = scripts.some((file) => !isSelfContained(String(withHidden.get(file))));
  const isOwnError = ({ file = "" }: Diagnostic): boolean =>
    !hasGlobals && files.has(file) && isSourcePath(file);
  const errors = whole.diagnostics.filter(({ file = "" }) => !hidden.includes(file));
  const areErrorsOpen = whole.diagnostics.length === 0 || (errors[0] !== undefined && isOwnError(errors[0]));
  if (whole.failed || !areErrorsOpen || isNamed || !hasOwnOutputs) return undefined;
  const stems = twins.flatMap((twin) => classify(twin ?? "")?.stem ?? []);
  const isOpen = (file: string): boolean =>
    !file.endsWith(".tsbuildinfo") && !stems.includes(classify(file.replace(/\.map$/, ""))?.stem ?? "");
  return {
    made: new Map([...whole.made].filter(([file]) => isOpen(file))),
    diagnostics: errors.filter(isOwnError),
  };
}

/** The builds of one submission, each made once. */
export class Builds {
  readonly #known: Map<string, Promise<Build>> = new Map();

  constructor(private readonly conditions: Conditions) {}

  /** `withHidden` are the files of a run that is still to come. Where it is safe, one build serves both. */
  async of(files: Contents, withHidden?: Contents): Promise<Build> {
    const commands = buildCommands(this.conditions.settings);
    if (commands.length === 0) return { made: new Map(), diagnostics: [] };
    const canShare = withHidden && commands.every((command) => PLAIN_TSC.test(command));
    return (canShare && withoutHidden(await this.#once(withHidden), files, withHidden)) || this.#once(files);
  }

  #once(files: Contents): Promise<Build> {
    const hash = createHash("sha256");
    for (const file of [...files.keys()].sort())
      hash.update(`${file}\n${files.get(file)?.length}\n`).update(files.get(file) ?? "");
    const key = hash.digest("hex");
    const built = this.#known.get(key) ?? build(this.conditions, files);
    this.#known.set(key, built);
    return built;
  }
}
