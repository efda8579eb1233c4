// The compiler as a test framework.
import { existsSync } from "node:fs";
import path from "node:path";
import { InputError } from "../../model/errors.js";
import { isDeclarationFile } from "../../model/languages.js";
import type { Conditions } from "./attempt.js";
import { runIn, type Build } from "./build.js";
import { Copy, type Contents } from "./copy.js";
import { diagnosticsIn, importsIn, isSyntactic, type Diagnostic } from "./diagnostics.js";
import { nodeModulesOf } from "./settings.js";

const CHECK_CONFIG = "tsconfig.shipshape.json";
/** For a project that has no tsconfig.json, and no options in its script. */
const DEFAULT_OPTIONS = {
  strict: true,
  target: "es2022",
  module: "esnext",
  moduleResolution: "bundler",
  skipLibCheck: true,
};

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
 * If the compiler could not finish, each file gets that failure instead.
 */
export async function checkTypes(
  conditions: Conditions,
  files: Contents,
  tests: readonly string[],
  args: readonly string[],
): Promise<Map<string, Diagnostic[] | NonNullable<Build["failed"]>>> {
  const { settings, sandbox } = conditions;
  if (!existsSync(path.join(nodeModulesOf(settings), "typescript")))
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
