// Works out from package.json how a project is tested.
import type { PackageFile } from "../../course/packages.js";
import { InputError } from "../../model/errors.js";
import type { Files } from "../../model/files.js";
import { dependenciesOf } from "../../model/package-file.js";
import type { Project } from "../../model/rubric.js";
import { listOf } from "../../model/wording.js";
import { commandsOf, commandsStartedBy, type Command } from "./npm-scripts.js";

type Framework = Project["framework"];

export interface TestCommand extends Omit<Project, "runner" | "tests"> {
  /** The files, folders and globs that the script names. */
  patterns: string[];
  /** The project has no framework of its own, so Shipshape's Vitest stands in. */
  usesStandIn: boolean;
  /** The test script for students, if the project's own needs more than npm and the files that they get. */
  plainScript?: string;
  notes: string[];
}

interface Call {
  framework: Framework;
  options: string[];
  nodeArgs: string[];
  env: Command["env"];
}

const INSTALLED: readonly Framework[] = ["vitest", "jest", "mocha"];
const UNSUPPORTED =
  /^(ava|jasmine|tape?|uvu|qunit|karma|ng|playwright|cypress|react-scripts|bun|deno|tsd|tstyche|wtr)$/;
const STYLE_CHECKERS = /^(eslint|prettier|standard|xo|biome|oxlint|stylelint|tslint)$/;
const COVERAGE_TOOLS = ["c8", "nyc"];

/** These decide how results are shown, or when a run stops, and change no test's verdict. */
const IGNORED =
  /^(-[bRuwiO]|--(no-)?(watch.*|.*coverage.*|collectCoverage.*|(test-)?reporters?(-.*)?|outputFile.*|bail|verbose|silent|colors?|run|ci|json|cache|passWithNoTests|update(Snapshot)?|recursive|parallel|runInBand|maxWorkers|detectOpenHandles|notify|test|test-concurrency))$/;
/** What follows one of these is its value, even if it names a file of the project. */
const TAKES_VALUE =
  /^(-[crpROtgu]|--(config|require|import|(experimental-)?loader|file|root(Dir)?|dir|setupFiles\w*|env-file|project|ignore|exclude|package|(test-)?reporters?(-.*)?|grep|testNamePattern|testPath\w+|testMatch|coverageDirectory|collectCoverageFrom|outputFile|ui|extension|typecheck\.\w*(tsconfig|clude)))$/;

function frameworkNamed(word: string): Framework | undefined {
  const name = word.replace(/^.*\//, "").replace(/^_|\.[cm]?js$/g, "");
  return INSTALLED.find((each) => each === name);
}

function callOf({ words, env }: Command, usesNodeTest: boolean): Call | undefined {
  const isProgram = (word: string): boolean => /^(node|tsx|ts-mocha)$/.test(word) || !!frameworkNamed(word);
  const start = COVERAGE_TOOLS.includes(words[0] ?? "") ? words.findIndex(isProgram) : 0;
  const [program = "", ...rest] = words.slice(start);
  const direct = frameworkNamed(program);
  if (direct) return { framework: direct, options: rest, nodeArgs: [], env };
  if (program === "ts-mocha") {
    const config = rest.findIndex((word) => word === "-p" || word === "--project");
    const options = ["--require", "ts-mocha", ...(config < 0 ? rest : rest.toSpliced(config, 2))];
    const project: Command["env"] = config < 0 ? {} : { _TS_PROJECT_PATH__: rest[config + 1] ?? "" };
    return { framework: "mocha", options, nodeArgs: [], env: { ...env, ...project } };
  }
  if (program !== "node" && program !== "tsx") return undefined;
  const at = rest.findIndex((word) => word.includes("node_modules/") && frameworkNamed(word));
  const through = frameworkNamed(rest[at] ?? "");
  if (through) return { framework: through, options: rest.slice(at + 1), nodeArgs: rest.slice(0, at), env };
  if (!rest.includes("--test") && !(usesNodeTest && rest.some((word) => /test|spec/.test(word))))
    return undefined;
  return {
    framework: "node:test",
    options: rest,
    nodeArgs: program === "tsx" ? ["--import", "tsx"] : [],
    env,
  };
}

function sortOptions({ framework, options }: Call): { args: string[]; patterns: string[] } {
  const sorted: { args: string[]; patterns: string[] } = { args: [], patterns: [] };
  const words = options.filter(
    (word, index) => index > 0 || framework !== "vitest" || !/^(run|watch|dev)$/.test(word),
  );
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (!word.startsWith("-")) {
      sorted.patterns.push(word);
      continue;
    }
    const [name = "", attached] = word.split("=");
    const next = words[0] ?? "-";
    // A bare word after an unknown option, such as the 5000 of "--timeout 5000", is no path.
    const isValue = TAKES_VALUE.test(name) || !/[./*]|^(tests?|src|spec|dist|build)$/.test(next);
    const value = attached === undefined && !next.startsWith("-") && isValue ? words.splice(0, 1) : [];
    if (name === "--spec") continue;
    if (!IGNORED.test(name) || (framework === "mocha" && name === "-u")) sorted.args.push(word, ...value);
  }
  return sorted;
}

function unsupported(program: string): InputError {
  return new InputError(
    `The project's tests run with ${program}, which Shipshape cannot drive. It takes Vitest, Jest, Mocha, node:test and tsc. Move the tests to one of them.`,
  );
}

/** With no framework in the test script, the packages and the tests' imports decide. */
function guessedCall(commands: readonly Command[], packages: readonly string[], usesNodeTest: boolean): Call {
  const foreign = commands.map(({ words }) => words[0] ?? "").find((program) => UNSUPPORTED.test(program));
  if (foreign) throw unsupported(foreign);
  const onlyCompiles = commands.length > 0 && commands.every(({ words }) => words[0] === "tsc");
  const guess = INSTALLED.find((name) => packages.includes(name)) ?? (usesNodeTest ? "node:test" : "vitest");
  const options = onlyCompiles ? (commands[0]?.words.slice(1) ?? []) : [];
  return { framework: onlyCompiles ? "tsc" : guess, options, nodeArgs: [], env: {} };
}

/** A command such as "node run-tests.js" stands for the scripts that its file starts, if a framework is among them. */
function withinProgram(
  { words: [program, file = ""] }: Command,
  { scripts = {} }: PackageFile,
  texts: Files,
): Command[] | undefined {
  const started =
    program === "node" ? commandsStartedBy(texts[file.replace(/^\.\//, "")] ?? "", scripts) : [];
  // The file may start a script only under some condition. If it has tests that nothing here runs, these are reported.
  const supported = started.filter(({ words }) => !UNSUPPORTED.test(words[0] ?? ""));
  return supported.some((command) => callOf(command, false)) ? supported : undefined;
}

/** `usesNodeTest` says whether any file imports node:test, and `texts` are the project's files. */
export function testCommandOf(
  packageFile: PackageFile,
  usesNodeTest: boolean,
  texts: Files = {},
): TestCommand {
  const packages = Object.keys(dependenciesOf(packageFile));
  const written = commandsOf(packageFile.scripts ?? {}, "test");
  const all = written
    .flatMap((command) => withinProgram(command, packageFile, texts) ?? command)
    .filter(({ words }) => !/^(echo|exit)$/.test(words[0] ?? ""));
  const programs = written.filter((command) => withinProgram(command, packageFile, texts));
  const needsMoreThanNpm = programs.length > 0 || /\b(yarn|pnpm) /.test(packageFile.scripts?.test ?? "");
  const style = all.filter(({ words }) => STYLE_CHECKERS.test(words[0] ?? ""));
  const commands = all.filter((command) => !style.includes(command));
  if (commands.some(({ words }) => words[0] === "cd"))
    throw new InputError(
      'The test script changes folder with "cd". Import the folder in which the tests run.',
    );

  const found = commands.map((command) => callOf(command, usesNodeTest));
  const calls = found.filter((each) => each !== undefined);
  const frameworks = [...new Set(calls.map(({ framework }) => framework))];
  if (frameworks.length > 1) {
    throw new InputError(
      `The test script runs both ${listOf(frameworks)}, and an assignment has one framework. Keep one in the script.`,
    );
  }
  const call = calls[0] ?? guessedCall(commands, packages, usesNodeTest);
  const first = found.findIndex(Boolean);
  const others = call.framework === "tsc" ? [] : commands.filter((_command, index) => !found[index]);
  const isBuild = (command: Command): boolean =>
    command.words[0] === "tsc" || commands.indexOf(command) < first;
  const foreign = others.find(({ words }) => UNSUPPORTED.test(words[0] ?? ""));
  if (foreign) throw unsupported(foreign.words[0] ?? "");

  // The script may name a framework that is installed elsewhere, such as in the folder above a set of exercises.
  const installed = INSTALLED.includes(call.framework) && !packages.includes(call.framework);
  const isImplied = packages.some((name) => name === `ts-${call.framework}`);
  const usesStandIn = installed && !isImplied;
  const { args, patterns } = sortOptions(call);
  const isNode = call.framework === "node:test";
  return {
    framework: usesStandIn ? "vitest" : call.framework,
    usesStandIn,
    build: others.filter(isBuild).map(({ text }) => text),
    args: isNode || (usesStandIn && call.framework !== "vitest") ? [] : args,
    nodeArgs: usesStandIn ? [] : [...call.nodeArgs, ...(isNode ? args : [])],
    env: call.env,
    patterns: calls.length > 1 ? calls.flatMap((each) => sortOptions(each).patterns) : patterns,
    plainScript: needsMoreThanNpm ? all.map(({ text }) => text).join(" && ") : undefined,
    notes: [
      ...programs.map(({ text }) => `In place of "${text}", the scripts that it starts are run.`),
      ...style.map(({ text }) => `"${text}" is not run. To grade style, add a "lint" criterion.`),
      ...others
        .filter((each) => !isBuild(each))
        .map(({ text }) => `"${text}" of the test script is not run.`),
    ],
  };
}
