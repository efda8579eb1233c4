// Starts the project's Vitest, of any version from 1 to 4, with the project's configuration and our test runner.
import { readFileSync } from "node:fs";
import path from "node:path";
import type * as VitestNode from "vitest/node";
import { NO_TIME_OUT, type Job, type TypeCheck } from "../protocol.js";
import { relativeTo } from "./callers.js";
import { journalWriter, takeJob } from "./journal-writer.js";
import { awaitLaterJob } from "./later-job.js";
import { importFile, projectRequire } from "./packages.js";
import { noRawSource, standInPlugin } from "./vite-plugins.js";
import { describeThrown } from "./thrown.js";

type Config = VitestNode.ResolvedConfig & { poolOptions?: Record<string, object>; poolMatchGlobs?: unknown };

/** What a worker gets with the options of its environment, the one setting that every version passes on whole. */
export interface WorkerSettings {
  job: Job;
  vitest: { index: string; runners: string; suite: string };
}

const job = takeJob();
const write = journalWriter(job);
const exit = process.exit.bind(process);
const manifest = projectRequire(job.usesOwnVitest ? import.meta.dirname : job.root).resolve(
  "vitest/package.json",
);
const inVitest = (name: string): string => path.join(manifest, "../dist", `${name}.js`);
const major = parseInt((JSON.parse(readFileSync(manifest, "utf8")) as { version: string }).version);
const { createVitest, parseCLI } = await importFile<typeof VitestNode>(inVitest("node"));
let files = job.files.map((file) => file.path);

function typeCheckOf(typecheck: Config["typecheck"]): TypeCheck | undefined {
  if (!typecheck.enabled) return undefined;
  const matches = (file: string, globs: readonly string[]): boolean =>
    globs.some((glob) => path.posix.matchesGlob(file, glob.replace(/^\.\//, "")));
  const checked = [...files.keys()].filter((index) => matches(files[index] ?? "", typecheck.include));
  return {
    tsconfig: typecheck.tsconfig,
    checked,
    alsoRun: typecheck.only ? [] : checked.filter((index) => !/-d\.\w+$/.test(files[index] ?? "")),
    ignoresSourceErrors: typecheck.ignoreSourceErrors === true,
  };
}

function adapt(config: Config): void {
  const settings: WorkerSettings = {
    job,
    vitest: { index: inVitest("index"), runners: inVitest("runners"), suite: inVitest("suite") },
  };
  const { forks = {} } = config.poolOptions ?? {};
  Object.assign(config, {
    runner: path.join(import.meta.dirname, "vitest-runner.js").replaceAll(path.sep, "/"),
    environmentOptions: { ...config.environmentOptions, shipshape: settings },
    ...{ pool: "forks", isolate: true, fileParallelism: false, maxWorkers: 1, minWorkers: 1, bail: 0 },
    ...{ testTimeout: NO_TIME_OUT, hookTimeout: NO_TIME_OUT, allowOnly: true, passWithNoTests: true },
  });
  if (major < 4) {
    config.poolOptions = { forks: { ...forks, singleFork: false, isolate: true, maxForks: 1, minForks: 1 } };
    config.poolMatchGlobs = [];
  }
  config.snapshotOptions.updateSnapshot = "none";
  config.typecheck.enabled = false;
  if (!job.usesOwnVitest) return;
  config.globals = true;
  config.setupFiles.unshift(path.join(import.meta.dirname, "stand-in-globals.js").replaceAll(path.sep, "/"));
}

const options = job.args.length > 0 ? parseCLI(["vitest", "run", ...job.args]).options : {};
const vitest = await createVitest(
  "test",
  {
    ...options,
    run: true,
    watch: false,
    ui: false,
    api: false,
    reporters: [{}],
    coverage: { enabled: false },
  },
  // The test runner lies outside the project.
  {
    server: { fs: { strict: false } },
    plugins: [job.usesOwnVitest && standInPlugin(), job.hidesSource && noRawSource()],
  },
);
write({ type: "ready" });

const configs = new Set([vitest.config, ...vitest.projects.map(({ config }) => config)]);
const typeSettings = [...configs].map(({ typecheck }) => ({ ...typecheck }));
for (const config of configs) adapt(config);
for (const { config } of vitest.projects.length === 1 ? vitest.projects : []) {
  const asGlob = (file: string): string =>
    relativeTo(config.dir ?? config.root, path.join(job.root, file)).replace(/[()[\]{}*?!+@|]/g, "\\$&");
  Object.assign(config, {
    include: [...files, ...job.laterFiles].map(asGlob),
    exclude: [],
    includeSource: [],
  });
}

// An error outside the tests is written down at once, since a later test may have to be killed.
const catchError = vitest.state.catchError.bind(vitest.state);
vitest.state.catchError = (error, type) => {
  const known = vitest.state.errorsSet.size;
  catchError(error, type);
  if (vitest.state.errorsSet.size === known) return;
  const { VITEST_TEST_PATH: place, VITEST_TEST_NAME: name } = Object(error) as Record<
    string,
    string | undefined
  >;
  const thrown = describeThrown(error);
  console.error(thrown.message);
  if (place !== undefined && !vitest.config.dangerouslyIgnoreUnhandledErrors)
    write({
      type: "stray",
      file: files.indexOf(relativeTo(job.root, path.resolve(job.root, place))),
      name,
      thrown,
    });
};

do {
  files = job.files.map((file) => file.path);
  const check = typeSettings.map(typeCheckOf).find((each) => each?.checked.length);
  if (check) write({ type: "type-check", check });
  const toRun = files.filter(
    (_file, index) => !check?.checked.includes(index) || check.alsoRun.includes(index),
  );
  if (toRun.length > 0)
    await vitest.start(toRun.map((file) => path.join(job.root, file).replaceAll(path.sep, "/")));
  // A worker that failed before it reached our runner, such as for a missing environment, has left its error here.
  for (const { result } of vitest.state.getFiles())
    for (const error of result?.errors ?? []) console.error(error.message);
} while (awaitLaterJob(job, write));
write({ type: "end" });
exit(0);
